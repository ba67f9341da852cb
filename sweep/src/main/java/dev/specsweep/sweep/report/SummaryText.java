package dev.specsweep.sweep.report;

import static java.util.stream.Collectors.joining;

import dev.specsweep.classifier.cause.Verdict;
import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.limits.Durations;
import dev.specsweep.record.log.SweepFigures;
import dev.specsweep.record.store.Tally;
import dev.specsweep.sweep.Words;
import dev.specsweep.sweep.results.Summary;
import java.time.Duration;
import java.util.Arrays;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** The closing summary of a sweep. */
public final class SummaryText {
  private SummaryText() {}

  /** As in "3 MATCH, 1 DIFF": the verdicts that occur. */
  static String counts(Tally tally, Function<Verdict, String> name) {
    return Arrays.stream(Verdict.values())
        .filter(verdict -> tally.count(verdict) > 0)
        .map(verdict -> tally.count(verdict) + " " + name.apply(verdict))
        .collect(joining(", "));
  }

  private static String counted(Terminal terminal, Tally tally, String noun) {
    return terminal.paint(Terminal.Ink.BOLD, Words.count(tally.total(), noun))
        + (tally.total() == 0 ? "" : ": " + counts(tally, terminal::paint));
  }

  /** The counts, and how long they took. */
  public static String headline(Terminal terminal, Summary summary) {
    SweepFigures figures = summary.figures();
    Tally files = summary.files();
    Tally cases = summary.cases();
    return (cases.total() == 0
            ? counted(terminal, files, "spec")
            : (files.total() == 0 ? "" : counted(terminal, files, "file") + "; ")
                + counted(terminal, cases, "case"))
        + terminal.paint(
            Terminal.Ink.DIM,
            " ("
                + Durations.rounded(figures.elapsed())
                + ", "
                + Words.count(figures.workers(), "worker")
                + ", "
                + figures.isolation()
                + (figures.resumed() > 0 ? ", " + figures.resumed() + " resumed)" : ")"));
  }

  /** The specs near a bound, where the CPU time went, and the counts. */
  public static void print(Terminal terminal, Summary summary) {
    for (String warning : summary.figures().allWarnings()) {
      terminal.say(terminal.paint(Terminal.Ink.YELLOW, "Warning") + ": " + warning + "\n");
    }
    if (!summary.figures().nearBounds().isEmpty()) {
      terminal.say(
          terminal.paint(Terminal.Ink.YELLOW, "Near a bound") + ", so these rows can move:");
      for (SweepFigures.NearBound near : summary.figures().nearBounds()) {
        terminal.say(
            "  "
                + Escapes.escape(near.spec())
                + "  "
                + near.side()
                + " at "
                + near.percent()
                + "% of "
                + near.bound());
      }
      terminal.say("");
    }
    printCpu(terminal, summary.figures().cpu());
    terminal.say("");
    terminal.say(headline(terminal, summary));
  }

  static void printCpu(Terminal terminal, Map<String, SweepFigures.Cpu> parts) {
    terminal.say(terminal.paint(Terminal.Ink.DIM, row("CPU time", "user", "system", "share")));
    Duration all =
        Duration.ofMillis(parts.values().stream().mapToLong(SweepFigures.Cpu::totalMs).sum());
    parts.forEach(
        (name, time) ->
            terminal.say(
                row(
                    "  " + name,
                    Durations.rounded(Duration.ofMillis(time.userMs())),
                    Durations.rounded(Duration.ofMillis(time.systemMs())),
                    share(Duration.ofMillis(time.totalMs()), all))));
  }

  static String share(Duration part, Duration whole) {
    return Math.round(100.0 * (double) part.toNanos() / (double) Math.max(1, whole.toNanos()))
        + "%";
  }

  /** A name, and columns of figures. */
  static String row(String name, String... columns) {
    return name
        + " ".repeat(Math.max(0, 11 - name.length()))
        + Stream.of(columns)
            .map(text -> " ".repeat(Math.max(1, 9 - text.length())) + text)
            .collect(joining());
  }
}
