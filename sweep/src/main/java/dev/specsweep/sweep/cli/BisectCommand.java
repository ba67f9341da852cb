package dev.specsweep.sweep.cli;

import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.record.diff.Move;
import dev.specsweep.record.report.Json;
import dev.specsweep.sweep.engine.Context;
import dev.specsweep.sweep.triage.Bisection;
import dev.specsweep.sweep.view.MoveText;
import dev.specsweep.sweep.view.Terminal;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description =
        "Find the first commit at which a spec's row moved, building each with subject.build.")
final class BisectCommand implements Action {
  @Mixin ConfigOption config;
  @Mixin JsonOption json;

  @Option(
      names = "--good",
      required = true,
      paramLabel = "REV",
      description = "A revision with the old row.")
  String good = "";

  @Option(
      names = "--bad",
      paramLabel = "REV",
      description = "A later one, with another. Default: HEAD.")
  String bad = "HEAD";

  @Option(names = "--incremental", description = "Keep build products between revisions.")
  boolean incremental;

  @Parameters(paramLabel = "SPEC", description = "The spec's path.")
  String spec = "";

  @Override
  public int run(Context context, Terminal terminal) {
    Bisection.Report report =
        Bisection.run(
            config.project(context),
            new Bisection.Request(spec, good, bad, incremental),
            context,
            terminal::tell);
    Move move = new Move(report.spec(), Optional.of(report.before()), Optional.of(report.after()));
    boolean found = report.suspects().size() == 1;
    Function<List<Bisection.Commit>, Object> ids =
        commits -> commits.stream().map(Bisection.Commit::id).toList();
    json.print(
        terminal,
        () ->
            Json.object(
                "commit",
                found ? report.suspects().get(0).id() : null,
                "move",
                move.json(),
                "suspects",
                ids.apply(report.suspects()),
                "skipped",
                ids.apply(report.skipped())),
        () -> {
          MoveText.print(terminal, move);
          terminal.say(
              found
                  ? "The row first moved at:"
                  : "Some commits do not build. The row first moved at one of:");
          report
              .suspects()
              .forEach(
                  commit ->
                      terminal.say(
                          "  "
                              + terminal.paint(Terminal.Ink.BOLD, commit.id())
                              + " "
                              + Escapes.printable(commit.subject())));
        });
    return Exit.of(found);
  }
}
