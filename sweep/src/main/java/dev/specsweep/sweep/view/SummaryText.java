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
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;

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
    terminal.say(terminal.paint(Terminal.Ink.DIM, row("CPU time", "user", "system", "share")));
    Map<String, CpuTime> parts = summary.cpuByName();
    long all = Math.max(1, parts.values().stream().mapToLong(time -> time.total().toNanos()).sum());
    parts.forEach(
        (name, time) ->
            terminal.say(
                row(
                    "  " + name,
                    Durations.rounded(time.user()),
                    Durations.rounded(time.system()),
                    Math.round(100.0 * (double) time.total().toNanos() / (double) all) + "%")));
    terminal.say("");
    terminal.say(headline(terminal, summary));
  }

  private static String row(String name, String user, String system, String share) {
    return String.format(Locale.ROOT, "%-11s %8s %8s %6s", name, user, system, share);
  }
}
