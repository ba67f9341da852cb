package dev.specsweep.classifier.error;

import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Finds what an interpreter or a compiler says when a module, a header or a script is missing. */
public final class LoadFailure {
  /** How much of a stream is read at each end. */
  private static final int REACH = 16 << 10;

  /** Bash and zsh go on without the script, and may still exit 0. */
  private static final String GOES_ON =
      "(?:: line \\d+: @: No such file or directory|:\\.:\\d+: no such file or directory: @)\\n.*: command not found";

  /** In each, {@code @} stands for the name. */
  private static final class Forms {
    static final Pattern SURVIVED = of(GOES_ON);
    static final Pattern FATAL =
        of(
            GOES_ON,
            // Shells.
            ": \\.: (?:cannot open @: No such file|@: (?:file )?not found|line \\d+: can't open '@')",
            ": line \\d+: @(?<=\\.sh|\\.bash|\\.inc): No such file or directory",
            // Python, Ruby, Lua, JavaScript, Perl, PHP, Tcl, Guile and Wren.
            "^(?:ModuleNotFound|Import)Error: [Nn]o module named '?@",
            "cannot load such file -- @ \\(LoadError\\)",
            ": module '@' not found:",
            ": cannot open @: No such file or directory\\nstack traceback:",
            "^Error.{0,30}: Cannot find (?:module|package) '@'",
            "could not load module filename '@'",
            "^Error: cannot open file '@'.*\\n\\tat (?:load|require) ",
            "Can't locate @ (?:in .INC|at )",
            "^Base class package \"([\\w:]{1,200})\" is empty",
            "Could not find '@' .*\\(Gem::MissingSpecError\\)",
            "No such built-in module: (\\S{1,200})",
            "Uncaught Error: Class \"(\\w{1,100}\\\\[\\w\\\\]{1,200})\" not found",
            "Failed opening (?:required '@'|'@' for inclusion)",
            "^(?:can't find package @|couldn't read file \"@\")",
            "no code for module (\\([^)\\n]{1,200}\\))",
            "^Could not load module '@'",
            // Compilers, linkers and loaders.
            "fatal error: (?:@: No such file or directory|'@' file not found)",
            ": cannot find (-l[\\w.+-]{1,200})",
            "error while loading shared libraries: @: cannot open",
            "can't find crate for `@`",
            ": package @ (?:is not in (?:std|GOROOT)|does not exist)",
            "Could not find or load main class @");

    private static Pattern of(String... forms) {
      return Pattern.compile(
          String.join("|", forms).replace("@", "([^\\s'\"`:]{1,200})"), Pattern.MULTILINE);
    }
  }

  private LoadFailure() {}

  /** The name of what a run could not load. Some interpreters print their errors on stdout. */
  public static Optional<String> in(String stdout, String stderr, boolean failed) {
    if (!failed && !stderr.contains(": command not found")) {
      return Optional.empty();
    }
    Matcher found =
        failed
            ? Forms.FATAL.matcher(ends(stderr) + "\n" + ends(stdout))
            : Forms.SURVIVED.matcher(ends(stderr));
    return found.find()
        ? IntStream.rangeClosed(1, found.groupCount())
            .mapToObj(found::group)
            .filter(Objects::nonNull)
            .findFirst()
        : Optional.empty();
  }

  private static String ends(String text) {
    return Colours.without(
        text.length() <= 2 * REACH
            ? text
            : text.substring(0, REACH) + "\n" + text.substring(text.length() - REACH));
  }
}
