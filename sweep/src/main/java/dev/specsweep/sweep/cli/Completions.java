package dev.specsweep.sweep.cli;

import static java.util.stream.Collectors.joining;

import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Completion for zsh and fish, from the commands' own definitions. picocli writes only bash's. */
final class Completions {
  private Completions() {}

  static String zsh(CommandLine root) {
    return "#compdef specsweep\n" + zshFunction(root.getCommandSpec()) + "_specsweep_ \"$@\"\n";
  }

  /** A command's function, and those of the commands below it. */
  private static String zshFunction(CommandSpec command) {
    String name = "_" + command.qualifiedName("_") + "_";
    String options =
        command.options().stream()
            .flatMap(
                option ->
                    Stream.of(option.names())
                        .map(
                            flag ->
                                quote(
                                    (option.isMultiValue() ? "*" : "")
                                        + flag
                                        + "["
                                        + help(option.description())
                                            .replaceAll("[\\[\\]:\\\\]", "\\\\$0")
                                        + "]"
                                        + (option.arity().max() == 0
                                            ? ""
                                            : ":"
                                                + option.paramLabel().replace(":", "")
                                                + ":"
                                                + (takesFile(option) ? "_files" : " ")))))
            .collect(joining(" \\\n    "));
    if (command.subcommands().isEmpty()) {
      return name + "() {\n  _arguments " + options + " '*:argument:_files'\n}\n";
    }
    return command.subcommands().values().stream()
            .map(below -> zshFunction(below.getCommandSpec()))
            .collect(joining())
        + name
        + "() {\n  local state line\n  local -a commands_below=(\n"
        + command.subcommands().values().stream()
            .map(CommandLine::getCommandSpec)
            .map(
                below ->
                    "    "
                        + quote(below.name() + ":" + help(below.usageMessage().description()))
                        + "\n")
            .collect(joining())
        + "  )\n  _arguments -C "
        + options
        + " '1:command:->command' '*::argument:->below'\n  case $state in\n    command) _describe command commands_below ;;\n"
        + "    below) (( $+functions["
        + name
        + "$words[1]_] )) && "
        + name
        + "$words[1]_ ;;\n  esac\n}\n";
  }

  static String fish(CommandLine root) {
    return fishLines(root.getCommandSpec(), "");
  }

  private static String fishLines(CommandSpec command, String seen) {
    String when =
        Stream.of(
                seen,
                command.subcommands().isEmpty()
                    ? ""
                    : "not __fish_seen_subcommand_from "
                        + String.join(" ", command.subcommands().keySet()))
            .filter(part -> !part.isEmpty())
            .collect(joining("; and "));
    String start = "complete -c specsweep -n " + fishQuote(when);
    StringBuilder lines = new StringBuilder();
    for (OptionSpec option : command.options()) {
      lines
          .append(start)
          .append(
              Stream.of(option.names())
                  .map(
                      flag ->
                          flag.startsWith("--")
                              ? " -l " + flag.substring(2)
                              : " -s " + flag.substring(1))
                  .collect(joining()))
          .append(option.arity().max() == 0 ? "" : takesFile(option) ? " -r" : " -x")
          .append(" -d ")
          .append(fishQuote(help(option.description())))
          .append('\n');
    }
    for (CommandLine below : command.subcommands().values()) {
      CommandSpec spec = below.getCommandSpec();
      lines
          .append(start)
          .append(" -f -a ")
          .append(spec.name())
          .append(" -d ")
          .append(fishQuote(help(spec.usageMessage().description())))
          .append('\n');
      // `run` is a command of its own, and one of `perf`.
      String rivals =
          seen.isEmpty()
              ? command.subcommands().entrySet().stream()
                  .filter(other -> other.getValue().getSubcommands().containsKey(spec.name()))
                  .map(other -> "; and not __fish_seen_subcommand_from " + other.getKey())
                  .collect(joining())
              : "";
      lines.append(
          fishLines(
              spec,
              (seen.isEmpty() ? "" : seen + "; and ")
                  + "__fish_seen_subcommand_from "
                  + spec.name()
                  + rivals));
    }
    return lines.toString();
  }

  private static boolean takesFile(OptionSpec option) {
    return option.paramLabel().matches("FILE|DIR|CMD");
  }

  /** The first sentence. */
  private static String help(String[] description) {
    return String.join(" ", description).replace("%%", "%").replaceFirst("\\.( .*)?$", "");
  }

  private static String quote(String text) {
    return "'" + text.replace("'", "'\\''") + "'";
  }

  private static String fishQuote(String text) {
    return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'";
  }
}
