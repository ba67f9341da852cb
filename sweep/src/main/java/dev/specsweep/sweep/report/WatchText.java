package dev.specsweep.sweep.report;

import static java.util.stream.Collectors.joining;

import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.limits.Fault;
import dev.specsweep.sweep.command.check.Accept;
import dev.specsweep.sweep.command.check.Check;
import dev.specsweep.sweep.command.watch.WatchLoop;
import dev.specsweep.sweep.context.Progress;
import dev.specsweep.sweep.exec.Result;
import dev.specsweep.sweep.project.BySubject;
import java.util.List;
import java.util.Map;

/** The rounds of {@code watch}, one below the other. */
public final class WatchText implements WatchLoop.Screen {
  private static final int FILES_NAMED = 3;

  private final Terminal terminal;
  private final boolean hasKeys;
  private final LiveProgress progress;
  private int round;

  public WatchText(Terminal terminal, boolean hasKeys) {
    this.terminal = terminal;
    this.hasKeys = hasKeys;
    this.progress = LiveProgress.asTheResult(terminal);
  }

  public Progress progress() {
    return progress;
  }

  @Override
  public void began(List<String> changed) {
    progress.reset();
    String why =
        changed.stream().limit(FILES_NAMED).map(Escapes::escape).collect(joining(", "))
            + (changed.size() > FILES_NAMED
                ? " and " + (changed.size() - FILES_NAMED) + " more"
                : "");
    terminal.say(
        (round++ == 0 ? "" : "\n")
            + terminal.paint(Terminal.Ink.BOLD, "-- round " + round)
            + (why.isEmpty() ? "" : ": " + why + " changed"));
  }

  @Override
  public void unmoved(String subject, Result result) {
    terminal.say(
        terminal.paint(Terminal.Ink.DIM, "unmoved    ")
            + BySubject.label(subject, result.spec().toString())
            + "  "
            + terminal.paint(result.judgement()));
  }

  @Override
  public void ended(Map<String, Check.Report> reports) {
    terminal.sections(
        reports,
        report -> {
          CheckText.printUnstable(terminal, report);
          SummaryText.printNotes(terminal, report.summary());
        });
    reports.forEach(
        (subject, report) ->
            terminal.say(
                BySubject.label(subject, SummaryText.headline(terminal, report.summary()))));
    CheckText.printVerdict(terminal, reports);
  }

  @Override
  public void accepted(Map<String, Accept.Report> reports) {
    terminal.sections(reports, report -> RunText.print(terminal, report));
  }

  @Override
  public void recorded(Map<String, Check.Report> reports) {
    CheckText.printVerdict(terminal, reports);
  }

  @Override
  public void failed(Fault fault) {
    terminal.tell("specsweep: " + fault.getMessage());
  }

  @Override
  public void waiting() {
    terminal.say(
        terminal.paint(
            Terminal.Ink.DIM,
            "Waiting for a change."
                + (hasKeys
                    ? " Press r to record the moves, a to check all again, or q to quit."
                    : "")));
  }
}
