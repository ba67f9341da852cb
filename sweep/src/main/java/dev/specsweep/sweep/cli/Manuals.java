package dev.specsweep.sweep.cli;

import dev.specsweep.limits.Folders;
import dev.specsweep.record.text.TextFiles;
import java.nio.file.Path;
import java.util.Locale;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/**
 * Writes a release's man pages and shell completion from the commands' own definitions. picocli's
 * generator gives AsciiDoc, which would take a Ruby toolchain to turn into roff.
 */
public final class Manuals {
  private Manuals() {}

  /** Writes below the {@code share} folder that the argument names. */
  public static void main(String[] args) {
    Path share = Path.of(args[0]);
    CommandLine root = Cli.parser();
    Folders.delete(share);
    TextFiles.write(
        Folders.create(share.resolve("bash-completion/completions")).resolve("specsweep"),
        AutoComplete.bash("specsweep", root));
    TextFiles.write(
        Folders.create(share.resolve("zsh/site-functions")).resolve("_specsweep"),
        Completions.zsh(root));
    TextFiles.write(
        Folders.create(share.resolve("fish/vendor_completions.d")).resolve("specsweep.fish"),
        Completions.fish(root));
    write(root, Folders.create(share.resolve("man/man1")));
  }

  private static void write(CommandLine command, Path folder) {
    CommandSpec spec = command.getCommandSpec();
    String name = spec.qualifiedName("-");
    StringBuilder page =
        new StringBuilder(".TH " + name.toUpperCase(Locale.ROOT) + " 1 \"\" specsweep\n.SH NAME\n");
    page.append(roff(name + " - " + description(spec))).append(".SH SYNOPSIS\n");
    page.append(roff(command.getHelp().synopsis(0).strip().replaceAll("\\s+", " ")))
        .append(".SH OPTIONS\n");
    for (ArgSpec argument : spec.args()) {
      String term =
          argument instanceof OptionSpec option
              ? String.join(", ", option.names())
                  + (option.arity().max() > 0 ? " " + option.paramLabel() : "")
              : argument.paramLabel();
      page.append(".TP\n.B ")
          .append(roff(term))
          .append(roff(String.join(" ", argument.description()).replace("%%", "%")));
    }
    page.append(spec.subcommands().isEmpty() ? "" : ".SH COMMANDS\n");
    for (CommandLine below : spec.subcommands().values()) {
      page.append(".TP\n.BR ")
          .append(roff(below.getCommandSpec().qualifiedName("-") + " (1)"))
          .append(roff(description(below.getCommandSpec())));
      write(below, folder);
    }
    page.append(
        command.getParent() == null ? "" : ".SH EXAMPLE\n" + roff(spec.usageMessage().footer()[0]));
    page.append(".SH SEE ALSO\n")
        .append(
            roff(
                "The manual, in share/doc/specsweep, defines every config key, file and exit code."));
    TextFiles.write(folder.resolve(name + ".1"), page.toString());
  }

  private static String description(CommandSpec spec) {
    return String.join(" ", spec.usageMessage().description());
  }

  private static String roff(String line) {
    return (line.startsWith(".") || line.startsWith("'") ? "\\&" : "")
        + line.replace("\\", "\\e").replace("-", "\\-")
        + "\n";
  }
}
