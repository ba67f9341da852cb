package dev.specsweep.sweep.report;

import static java.util.stream.Collectors.joining;

import dev.specsweep.classifier.Judgement;
import dev.specsweep.classifier.cause.Verdict;
import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.limits.Durations;
import dev.specsweep.record.log.SummaryFigures;
import dev.specsweep.record.store.Tally;
import dev.specsweep.sweep.config.Flaky;
import dev.specsweep.sweep.project.BySubject;
import dev.specsweep.sweep.results.Summary;
import dev.specsweep.sweep.text.Words;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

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
    return counted(terminal, summary) + cost(terminal, List.of(summary));
  }

  private static String counted(Terminal terminal, Summary summary) {
    Tally files = summary.files();
    Tally cases = summary.cases();
    SummaryFigures.Explained explained = summary.figures().explained();
    return (cases.total() == 0
            ? counted(terminal, files, "spec")
            : (files.total() == 0 ? "" : counted(terminal, files, "file") + "; ")
                + counted(terminal, cases, "case"))
        + (explained == null || explained.known() == 0 ? "" : "; " + explained.known() + " known");
  }

  private static String cost(Terminal terminal, List<Summary> subjects) {
    SummaryFigures figures = subjects.get(subjects.size() - 1).figures();
    int resumed = subjects.stream().mapToInt(one -> one.figures().resumed()).sum();
    int confirmed =
        subjects.stream()
            .mapToInt(one -> Objects.requireNonNullElse(one.figures().shortCuts(), 0))
            .sum();
    return terminal.paint(
        Terminal.Ink.DIM,
        " ("
            + Durations.rounded(figures.elapsed())
            + ", "
            + Words.count(figures.workers(), "worker")
            + (figures.isolation().contains("shared") ? " in one shared copy of the suite" : "")
            + (figures.platform() == null
                ? ""
                : ", platform " + Escapes.printable(figures.platform()))
            + (figures.timeScale() == null
                ? ""
                : ", time scale "
                    + BigDecimal.valueOf(figures.timeScale()).stripTrailingZeros().toPlainString())
            + (confirmed > 0 ? ", " + confirmed + " confirmed by short cuts" : "")
            + (resumed > 0 ? ", " + resumed + " resumed)" : ")"));
  }

  /** What there is to say of one subject's sweep, beside its counts. */
  public static void printNotes(Terminal terminal, Summary summary) {
    for (String warning : summary.figures().allWarnings()) {
      terminal.say(terminal.paint(Terminal.Ink.YELLOW, "Warning") + ": " + warning + "\n");
    }
    List<SummaryFigures.NearBound> near =
        summary.figures().nearBounds().stream()
            .sorted(Comparator.comparing(one -> -one.percent()))
            .toList();
    if (!near.isEmpty()) {
      long others = near.stream().map(SummaryFigures.NearBound::spec).distinct().count() - 1;
      SummaryFigures.NearBound nearest = near.get(0);
      terminal.say(
          terminal.paint(Terminal.Ink.YELLOW, "Near a bound")
              + ", so a row can move: the "
              + nearest.side()
              + " used "
              + nearest.percent()
              + "% of its "
              + nearest.bound()
              + " bound on "
              + Escapes.escape(nearest.spec())
              + (others == 0
                  ? "."
                  : ", and " + Words.count((int) others, "more spec") + " used over half of one."));
    }
    Optional.ofNullable(summary.figures().explained())
        .ifPresent(explained -> printExplained(terminal, explained));
  }

  private static void printExplained(Terminal terminal, SummaryFigures.Explained explained) {
    Map<Boolean, List<String>> flaky =
        explained.flaky().stream()
            .collect(
                Collectors.partitioningBy(
                    one ->
                        Flaky.outcomeOf(
                                Judgement.parse(Verdict.valueOf(one.verdict()), one.cause()))
                            == Verdict.CRASH,
                    Collectors.mapping(
                        one ->
                            Escapes.escape(one.spec())
                                + "  "
                                + terminal.paint(
                                    Judgement.parse(Verdict.valueOf(one.verdict()), one.cause())),
                        Collectors.toList())));
    Words.listed(
            terminal.paint(Terminal.Ink.RED, "Flaky, and crashed")
                + " (to record a crash, leave CRASH out of the override's `outcomes`); this time",
            flaky.getOrDefault(true, List.of()))
        .ifPresent(text -> terminal.say(text + "\n"));
    Words.listed(
            terminal.paint(Terminal.Ink.CYAN, "Flaky") + ", so recorded as SKIP; this time",
            flaky.getOrDefault(false, List.of()))
        .ifPresent(text -> terminal.say(text + "\n"));
    Words.listed(
            terminal.paint(Terminal.Ink.GREEN, "No longer gaps")
                + ", as every row that they cover matches",
            explained.closed().stream()
                .map(
                    gap ->
                        Escapes.printable(gap.place() + ": " + gap.reason())
                            + (gap.shared()
                                ? " (if other subjects need it, name them in `subjects`)"
                                : ""))
                .toList())
        .ifPresent(text -> terminal.say(text + "\n"));
  }

  /** Each subject's counts. */
  public static void printTotals(Terminal terminal, Map<String, Summary> subjects) {

    if (!BySubject.isNamed(subjects)) {
      subjects.values().forEach(summary -> terminal.say(headline(terminal, summary)));
      return;
    }
    int width = subjects.keySet().stream().mapToInt(String::length).max().orElseThrow();
    subjects.forEach(
        (name, summary) ->
            terminal.say(
                name + " ".repeat(width + 2 - name.length()) + counted(terminal, summary)));
    terminal.say(
        Words.count(subjects.size(), "subject") + cost(terminal, List.copyOf(subjects.values())));
  }
}
