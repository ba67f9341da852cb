package dev.specsweep.sweep.cli;

import dev.specsweep.limits.Cancelled;
import dev.specsweep.limits.Fault;
import dev.specsweep.record.host.Caller;
import dev.specsweep.sweep.config.Setting;
import dev.specsweep.sweep.config.Spelling;
import dev.specsweep.sweep.context.Context;
import dev.specsweep.sweep.context.Interrupt;
import dev.specsweep.sweep.report.LiveProgress;
import dev.specsweep.sweep.report.Terminal;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Finds the command that the arguments name, runs it, and prints its fault if it has one. */
@Command(
    name = "specsweep",
    description =
        "Runs a conformance suite under your interpreter and a reference, and records each file's verdict.",
    synopsisSubcommandLabel = "COMMAND",
    footer = {
      "",
      "Exit codes: 0 done, 1 a finding, 2 no answer, 128+N interrupted by signal N.",
      "`specsweep COMMAND --help` tells more."
    })
public final class Cli {
  private static final Map<String, Supplier<Object>> COMMANDS = new LinkedHashMap<>();

  /** The heading in the help that stands above some commands. */
  private static final Map<String, String> HEADINGS =
      Map.of(
          "init",
          "Start here",
          "watch",
          "While you work",
          "causes",
          "Find and fix bugs",
          "gate",
          "In CI and in a team",
          "report",
          "See where you stand",
          "doctor",
          "Other tools");

  static {
    COMMANDS.put("init", InitCommand::new);
    COMMANDS.put("run", RunCommand::new);
    COMMANDS.put("check", CheckCommand::new);
    COMMANDS.put("show", ShowCommand::new);
    COMMANDS.put("watch", WatchCommand::new);
    COMMANDS.put("accept", AcceptCommand::new);
    COMMANDS.put("bless", BlessCommand::new);
    COMMANDS.put("causes", CausesCommand::new);
    COMMANDS.put("reduce", ReduceCommand::new);
    COMMANDS.put("bisect", BisectCommand::new);
    COMMANDS.put("cover", CoverCommand::new);
    COMMANDS.put("hunt", HuntCommand::new);
    COMMANDS.put("gate", GateCommand::new);
    COMMANDS.put("verify", VerifyCommand::new);
    COMMANDS.put("diff", DiffCommand::new);
    COMMANDS.put("merge", MergeCommand::new);
    COMMANDS.put("merge-record", MergeRecordCommand::new);
    COMMANDS.put("report", ReportCommand::new);
    COMMANDS.put("matrix", MatrixCommand::new);
    COMMANDS.put("perf", PerfCommand::new);
    COMMANDS.put("doctor", DoctorCommand::new);
    COMMANDS.put("exec", ExecCommand::new);
    COMMANDS.put("profile", ProfileCommand::new);
  }

  @Option(
      names = {"-V", "--version"},
      versionHelp = true,
      description = "Print the version.")
  boolean version;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = CommandLine.ScopeType.INHERIT,
      description = "Print this help.")
  boolean help;

  @Option(
      names = "--debug",
      scope = CommandLine.ScopeType.INHERIT,
      description = "Print the stack trace of a fault.")
  boolean debug;

  private Cli() {}

  /** Runs a command line, and gives its exit code. */
  public static int run(
      List<String> arguments, Caller caller, Terminal terminal, Interrupt interrupt) {
    int code = dispatch(arguments, caller, terminal, interrupt);
    if (terminal.lostOutput() && code != Exit.INTERRUPTED) {
      terminal.tell(
          "specsweep: stdout did not take the whole result, though the work is done; check where it leads");
      return failureOf(arguments);
    }
    return code;
  }

  private static int failureOf(List<String> arguments) {
    return isOf("exec", arguments) ? Exit.EXEC_FAULT : Exit.NO_ANSWER;
  }

  private static boolean isOf(String command, List<String> arguments) {
    return arguments.stream().dropWhile("--debug"::equals).limit(1).anyMatch(command::equals);
  }

  private static int dispatch(
      List<String> arguments, Caller caller, Terminal terminal, Interrupt interrupt) {
    if (arguments.equals(List.of("--version"))) {
      return printVersion(terminal);
    }
    Cli root = new Cli();

    try {
      List<CommandLine> chain =
          parser(root, arguments).parseArgs(arguments.toArray(String[]::new)).asCommandLineList();
      CommandLine chosen = chain.get(chain.size() - 1);
      if (root.version) {
        return printVersion(terminal);
      }
      if (!root.help && chosen.getCommand() instanceof Action action) {
        return action.run(
            new Context(
                withSettings(caller, chosen.getParseResult()),
                interrupt,
                terminal::warn,
                LiveProgress.beforeTheResult(terminal),
                JobsOption.in(chosen.getParseResult())),
            terminal);
      }
      String usage =
          chosen.getUsageMessage(CommandLine.Help.Ansi.valueOf(root.help && terminal.hasColour()));
      (root.help ? terminal.out() : terminal.err()).print(usage);
      return root.help ? Exit.DONE : Exit.NO_ANSWER;
    } catch (CommandLine.ParameterException e) {
      fail(e.getMessage() + "; " + advice(e), arguments, terminal);
    } catch (Cancelled e) {
      fail(
          "interrupted"
              + (isOf("cover", arguments)
                      || (isOf("causes", arguments) && arguments.contains("--deep"))
                  ? "; the same command goes on from here"
                  : "")
              + (isOf("run", arguments)
                      && arguments.stream().noneMatch(word -> word.matches("--(shard|slurm).*"))
                  ? "; the record is untouched, and `run --resume` goes on from here"
                  : ""),
          arguments,
          terminal);
      return Exit.INTERRUPTED;
    } catch (RuntimeException | Error e) {
      fail(describe(e), arguments, terminal);
      if (root.debug) {
        e.printStackTrace(terminal.err());
      }
    }
    return failureOf(arguments);
  }

  /**
   * A program that asked for JSON gets the message in that form too, even if the options could not
   * be parsed.
   */
  private static void fail(String message, List<String> arguments, Terminal terminal) {
    terminal.tell("specsweep: " + message);
    List<String> options =
        arguments.stream()
            .takeWhile(word -> !word.equals("--"))
            .flatMap(word -> Stream.of(word.split("=", 2)))
            .toList();
    if (!terminal.hasPrinted()
        && (options.contains("--json")
            || Collections.indexOfSubList(options, List.of("--format", "json")) >= 0)) {
      terminal.json(Map.of("error", message));
    }
  }

  /** The parser of every command. */
  static CommandLine parser() {
    return parser(new Cli(), List.of());
  }

  /** Building a command's model takes time, so only the one that is named is built. */
  private static CommandLine parser(Cli root, List<String> arguments) {
    // No option has such a type, and loading their converters slows every start.
    System.setProperty("picocli.converters.excludes", "java\\.(time|sql)\\..*");
    CommandLine parser = new CommandLine(root);
    boolean named = !arguments.isEmpty() && COMMANDS.containsKey(arguments.get(0));
    COMMANDS.forEach(
        (name, command) -> {
          if (!named || name.equals(arguments.get(0))) {
            parser.addSubcommand(name, command.get());
          }
        });
    parser.getSubcommands().values().forEach(Cli::headExamples);
    parser
        .getCommandSpec()
        .usageMessage()
        .commandListHeading("")
        .sectionMap()
        .put(CommandLine.Model.UsageMessageSpec.SECTION_KEY_COMMAND_LIST, new CommandsByTask());
    parser.setExpandAtFiles(false).setOverwrittenOptionsAllowed(true);

    Optional.ofNullable(parser.getSubcommands().get("exec"))
        .ifPresent(exec -> exec.setStopAtPositional(true));
    return parser;
  }

  /** A command's footer is its example. */
  private static void headExamples(CommandLine command) {
    command.getCommandSpec().usageMessage().footerHeading("%nExample:%n  ");
    command.getSubcommands().values().forEach(Cli::headExamples);
  }

  /**
   * It is no lambda, since one of picocli's interfaces crashes Java 17 as it archives the classes.
   */
  private static final class CommandsByTask implements CommandLine.IHelpSectionRenderer {
    @Override
    public String render(CommandLine.Help help) {
      return Pattern.compile("(?m)^  (?:\\e\\[\\d+m)*([a-z-]+)")
          .matcher(help.commandList())
          .replaceAll(
              name ->
                  HEADINGS.containsKey(name.group(1))
                      ? "\n" + HEADINGS.get(name.group(1)) + ":\n$0"
                      : "$0");
    }
  }

  private static Caller withSettings(Caller caller, CommandLine.ParseResult given) {
    Map<String, String> environment = new HashMap<>(caller.environment());
    for (Setting setting : Setting.values()) {
      if (given.hasMatchedOption(setting.flag())) {
        environment.put(setting.variable(), given.matchedOptionValue(setting.flag(), ""));
      }
    }
    return new Caller(caller.folder(), environment);
  }

  private static int printVersion(Terminal terminal) {
    String version = Cli.class.getPackage().getImplementationVersion();
    terminal.emit("specsweep ".concat(version == null ? "(not packaged)" : version).concat("\n"));
    return Exit.DONE;
  }

  private static String advice(CommandLine.ParameterException e) {
    CommandLine.Model.CommandSpec command = e.getCommandLine().getCommandSpec();
    Set<String> known = new HashSet<>(command.optionsMap().keySet());
    known.addAll(command.subcommands().keySet());
    List<String> unknown =
        e instanceof CommandLine.UnmatchedArgumentException unmatched
            ? unmatched.getUnmatched()
            : List.of();
    return unknown.stream()
        .findFirst()
        .filter(word -> word.length() > 2)
        .flatMap(word -> Spelling.nearest(word, known))
        .map(near -> "did you mean \"" + near + "\"?")
        .orElse("see `" + command.qualifiedName() + " --help`");
  }

  private static String describe(Throwable thrown) {
    if (thrown instanceof Fault) {
      return String.valueOf(thrown.getMessage());
    }
    return thrown instanceof OutOfMemoryError
        ? "out of memory ("
            + thrown.getMessage()
            + "); lower limits.output, or give Java more heap, as with JAVA_TOOL_OPTIONS=-Xmx2g"
        : "internal error: " + thrown + "; please report it, with the output of --debug";
  }
}
