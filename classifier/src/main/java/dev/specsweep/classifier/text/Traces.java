package dev.specsweep.classifier.text;

import static java.util.stream.Collectors.joining;

import dev.specsweep.limits.PrivateView;
import java.util.List;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * What the harness and the moment leave in output: pieces of a run's paths, pids, and the names of
 * temp files. A mask on compared text could hide a difference, so those take only shapes that one
 * program is known to print.
 */
public final class Traces {
  /** Stands for the folder that macOS's mktemp takes, whatever {@code TMPDIR} says. */
  public static final String SYSTEM_TMP = "{system-tmp}";

  /** A shape, and a text that any output with that shape holds. */
  private record Shape(String sign, Pattern pattern, String with) {
    Shape(String sign, String pattern, String with) {
      this(sign, Pattern.compile(pattern), with);
    }
  }

  private static final String LUAJIT_FRAME = "[C]: at 0x";
  private static final String MALLOC = ") malloc: ";
  private static final String STACK_LOGGING = ") MallocStackLogging: ";
  private static final String DOTS = "(?:\\.\\.\\.|…)";
  private static final String NAME = "[^/\\s'\"`:,;()<>]";

  /** Compiled when a sign is first seen. */
  private static final class Shapes {
    static final List<Shape> PATHS = paths(true);

    static final List<Shape> DOUBTFUL_PATHS = paths(false);

    /** The group is the text before the pid. */
    static final List<Shape> PIDS =
        List.of(
            new Shape("(node:", "(\\(node:)\\d++(?=\\))", ""),
            new Shape(
                ": line ",
                "(: line \\d++: ) *+\\d++(?= (?:Segmentation fault|Aborted|Killed|Terminated|Bus error|Illegal instruction|Floating point exception|Hangup|Quit|Trace/breakpoint trap|Alarm clock|User defined signal|Bad system call|CPU time limit|File size limit|Broken pipe|Abort trap: 6|Trace/BPT trap: 5|Cputime limit exceeded: 24|Filesize limit exceeded: 25|Done|Exit \\d))",
                ""),
            new Shape("kill", "(kill: \\()\\d++(?=\\) - )", ""),
            new Shape(
                "pid ", "(\\bpid )\\d++(?= (?:exit \\d|SIG[A-Z]|stopped SIG|is not a child))", ""),
            new Shape(" panic: ", "(thread )\\d++(?= panic: )", ""),
            new Shape("ResourceWarning", "(ResourceWarning: subprocess )\\d++", ""),
            new Shape("pid", "(\\bhs_err_pid|, pid=(?=\\d++, tid=))\\d++", ""),
            new Shape(", tid=", "(, tid=)\\d++(?=\\n)", ""));

    static final List<Shape> REPORT_PIDS =
        List.of(
            new Shape("Sanitizer", "(==|\\(pid=|\\(tid=)\\d++(?===[A-Z ]|\\)|, running)", ""),
            new Shape("==    at 0x", "(?m)(^==)\\d++(?===)", ""),
            new Shape("a memory error detector", "(?m)(^==)\\d++(?===)", ""),
            new Shape("panicked", "(' \\()\\d++(?=\\) panicked)", ""));

    /** What macOS's allocator and loader print. Its pids go from 100 to 99999. */
    static final List<Shape> MACOS =
        List.of(
            // A sanitizer's build starts so. Further down, the name may be joined to other output.
            new Shape(
                MALLOC,
                "\\A[^\\s(]++\\(\\d{3,5},0x\\p{XDigit}++\\) malloc: nano zone abandoned due to inability to (?:reserve|preallocate reserved) vm space\\.\\n",
                ""),
            new Shape(MALLOC, "\\(\\d{3,5},0x\\p{XDigit}++(?=\\) malloc: )", "({pid},0x{address}"),
            new Shape(
                MALLOC,
                "(\\{address}\\) malloc: .{0,60}? (?:object|ptr|damaged at) 0x)\\p{XDigit}++",
                "$1{address}"),
            new Shape(STACK_LOGGING, "\\(\\d{3,5}(?=\\) MallocStackLogging: )", "({pid}"),
            new Shape("dyld[", "dyld\\[\\d{3,5}(?=]: )", "dyld[{pid}"));

    /** Those of Python, Ruby, mktemp and Lua. */
    static final List<Shape> TEMP_NAMES =
        List.of(
            new Shape("{tmp}/tmp", "(\\{tmp}/tmp)[a-z0-9_]{8}(?!\\w)", "$1{random}"),
            new Shape(
                "{tmp}/",
                "(\\{tmp}/" + NAME + "{0,80}?)20\\d{6}-\\d++-[0-9a-z]{1,7}",
                "$1{random}"),
            new Shape("{tmp}/tmp.", "(\\{tmp}/tmp\\.)[A-Za-z0-9]{10}(?![A-Za-z0-9])", "$1{random}"),
            new Shape(
                "/T/tmp.",
                "/var/folders/\\w\\w/\\w{30}/T/tmp\\.(?:[A-Za-z0-9]{2}){4,5}(?![A-Za-z0-9])",
                SYSTEM_TMP + "/tmp.{random}"),
            new Shape("/tmp/lua_", "(/tmp/lua_)[A-Za-z0-9]{6}(?!\\w)", "$1{random}"));

    static final List<Shape> ADDRESSES =
        List.of(new Shape(LUAJIT_FRAME, "(\\[C]: at 0x)\\p{XDigit}++", "$1{address}"));

    static final List<Shape> DOUBTFUL =
        List.of(
            new Shape(
                "{tmp}/",
                "\\{tmp}/(?=" + NAME + "{0,255}?(?:\\d|\\w{6}))" + NAME + "++",
                "{tmp}/{random}"),
            new Shape("tmp.", "\\btmp\\.[A-Za-z0-9]{10}\\b", "tmp.{random}"),
            new Shape("objc[", "\\bobjc\\[\\d{3,5}(?=]: )", "objc[{pid}"),
            // NSLog's prefix.
            new Shape(
                "] ",
                "\\d{4}-\\d\\d-\\d\\d \\d\\d:\\d\\d:\\d\\d\\.\\d{3}(?:\\d{3}[+-]\\d{4})? ([^\\s\\[]++)\\[\\d{3,5}:\\p{XDigit}++] ",
                "{time} $1[{pid}] "),
            new Shape(
                "",
                "((?i:\\b(?:pid|tid|(?:sub)?process)\\b[ =:#(]{1,3})|/proc/|\\[(?=\\d++:0x)|zsh: )\\d++",
                "$1{pid}"));
  }

  /** Each shape that is masked in compared text holds one of these. */
  private static final Signs SIGNS =
      Signs.of(
          "...",
          "…",
          "views",
          "/tmp/",
          "{tmp}/",
          "(node:",
          ": line ",
          "pid",
          "kill: (",
          "ResourceWarning",
          "==",
          "panic",
          LUAJIT_FRAME,
          MALLOC,
          STACK_LOGGING,
          "dyld[",
          RefusedWrite.IN_A_VIEW,
          "/T/tmp.");

  private static final Signs PATH_SIGNS = Signs.of("...", "…", "views", "/tmp/spec");

  private static final Signs DOUBTFUL_SIGNS =
      Signs.inAnyCase(List.of("tmp", "pid", "tid", "proc", ":0x", "zsh: ", "objc[", "] "));

  private Traces() {}

  /**
   * The pieces of a run's paths. A short one is sure only if it begins a word and a path goes on
   * after it.
   */
  private static List<Shape> paths(boolean sure) {
    String alone = sure ? "(?<![\\w-])" : "";
    String beforeAFile = sure ? "(?=/[^\\s:'\"]*\\.\\w)" : "(?=/)";
    String root =
        IntStream.rangeClosed("/tmp/".length(), PrivateView.ROOT.indexOf("-views"))
            .mapToObj(PrivateView.ROOT::substring)
            .map(tail -> tailOfRoot(tail, sure))
            .collect(joining("|"));
    return List.of(
        tail(PrivateView.TREE, alone, beforeAFile, "{suite}"),
        tail(PrivateView.FOLDERS.tmp(), alone, beforeAFile, "{tmp}"),
        tail(PrivateView.FOLDERS.home(), alone, beforeAFile, "{home}"),
        tail(PrivateView.FOLDERS.staged(), alone, beforeAFile, "{staged}"),
        tail(PrivateView.FOLDERS.cwd(), alone, beforeAFile, "{run}/cwd"),
        new Shape(
            "/tmp/spec",
            "(?:"
                + heads((sure ? "/tmp/specsw" : "/tmp/spec").length())
                + ")(?="
                + DOTS
                + ")|(?:"
                + heads("/tmp/specsweep-p".length())
                + ")(?![\\w/-])",
            "{work}"),
        new Shape("views", root, "...{work}"));
  }

  private static String tailOfRoot(String tail, boolean sure) {
    String goesOn = tail + "(?=/suite|/000)";
    if (sure) {
      return tail.startsWith("specsweep") ? tail : "(?<![\\w-])" + goesOn;
    }
    return tail.length() > 9 ? "(?<![\\w-])" + tail + "|" + goesOn : "(?<!\\w)" + goesOn;
  }

  /**
   * The end of a folder's path, after dots. Without those it may be a path that lost its start by
   * mistake.
   */
  private static Shape tail(String folder, String beforeShort, String afterShort, String name) {
    int firstShort = folder.indexOf("views/") + 1;
    Function<IntStream, String> from =
        starts ->
            starts
                .mapToObj(start -> Pattern.quote(folder.substring(start)))
                .collect(joining("|", DOTS + "(?:", ")"));
    return new Shape(
        "",
        from.apply(IntStream.range(1, firstShort))
            + "(?![\\w-])|"
            + beforeShort
            + from.apply(IntStream.range(firstShort, folder.length()))
            + afterShort,
        name);
  }

  private static String heads(int shortest) {
    return IntStream.iterate(PrivateView.ROOT.length(), end -> end >= shortest, end -> end - 1)
        .mapToObj(end -> Pattern.quote(PrivateView.ROOT.substring(0, end)))
        .collect(joining("|"));
  }

  private static boolean hasNone(String text) {
    return text.isEmpty() || !SIGNS.areIn(text);
  }

  private static String apply(List<Shape> shapes, String text, Function<Shape, String> with) {
    for (Shape shape : shapes) {
      text =
          text.contains(shape.sign)
              ? shape.pattern.matcher(text).replaceAll(with.apply(shape))
              : text;
    }
    return text;
  }

  /** Masks the known shapes. Paths must be as a private view has them. */
  public static String mask(String text) {
    if (hasNone(text)) {
      return text;
    }
    if (PATH_SIGNS.areIn(text)) {
      text = apply(Shapes.PATHS, text, Shape::with);
    }
    text = apply(Shapes.PIDS, text, shape -> "$1{pid}");
    text = RefusedWrite.inOneWording(text);
    text = apply(Shapes.ADDRESSES, text, Shape::with);
    text = apply(Shapes.MACOS, text, Shape::with);
    return maskTempNames(apply(Shapes.REPORT_PIDS, text, shape -> "$1{pid}"));
  }

  private static String maskTempNames(String text) {
    return text.contains("tmp") ? apply(Shapes.TEMP_NAMES, text, Shape::with) : text;
  }

  /**
   * Also masks what only may be a piece of a path, a pid or a temp name. That is safe in a cause,
   * which decides nothing.
   */
  public static String maskDoubtful(String text) {
    text = RefusedWrite.reworded(text);
    if (PATH_SIGNS.areIn(text)) {
      text = apply(Shapes.DOUBTFUL_PATHS, text, Shape::with);
    }
    return DOUBTFUL_SIGNS.areIn(text)
        ? apply(Shapes.DOUBTFUL, mask(text), Shape::with)
        : mask(text);
  }

  /** The names in a text that {@link #mask} takes for random. */
  public static List<String> tempNames(String text) {
    return hasNone(text)
        ? List.of()
        : Shapes.TEMP_NAMES.stream()
            .flatMap(shape -> shape.pattern.matcher(text).results())
            .map(MatchResult::group)
            .toList();
  }
}
