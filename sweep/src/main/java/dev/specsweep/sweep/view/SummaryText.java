package dev.specsweep.sweep.view;

import static java.util.stream.Collectors.joining;

import dev.specsweep.classifier.Verdict;
import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.limits.CpuTime;
import dev.specsweep.limits.Durations;
import dev.specsweep.record.store.Tally;
import dev.specsweep.sweep.config.Spelling;
import dev.specsweep.sweep.engine.NearBound;
import dev.specsweep.sweep.engine.Summary;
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

  /** The counts, and how long they took. */
  public static String headline(Terminal terminal, Summary summary) {
    return terminal.paint(Terminal.Ink.BOLD, Terminal.count(summary.rows().size(), "spec"))
        + (summary.rows().isEmpty() ? "" : ": " + counts(summary.tally(), terminal::paint))
        + terminal.paint(
            Terminal.Ink.DIM,
            " ("
                + Durations.rounded(summary.elapsed())
                + ", "
                + Terminal.count(summary.workers(), "worker")
                + ", "
                + Spelling.of(summary.isolation())
                + (summary.resumed() > 0 ? ", " + summary.resumed() + " resumed)" : ")"));
  }

  /** The specs near a bound, where the CPU time went, and the counts. */
  public static void print(Terminal terminal, Summary summary) {
    if (!summary.near().isEmpty()) {
      terminal.say(
          terminal.paint(Terminal.Ink.YELLOW, "Near a bound") + ", so these rows can move:");
      for (NearBound near : summary.near()) {
        terminal.say(
            "  "
                + Escapes.escape(near.spec())
                + "  "
                + near.side().label()
                + " at "
                + near.percent()
                + "% of "
                + near.bound().label());
      }
      terminal.say("");
    }
    printCpu(terminal, summary.cpuByName());
    terminal.say("");
    terminal.say(headline(terminal, summary));
  }

  static void printCpu(Terminal terminal, Map<String, CpuTime> parts) {
    terminal.say(terminal.paint(Terminal.Ink.DIM, row("CPU time", "user", "system", "share")));
    Duration all = parts.values().stream().reduce(CpuTime.ZERO, CpuTime::plus).total();
    parts.forEach(
        (name, time) ->
            terminal.say(
                row(
                    "  " + name,
                    Durations.rounded(time.user()),
                    Durations.rounded(time.system()),
                    share(time.total(), all))));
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
