package dev.specsweep.sweep.report;

import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.gates.perf.compare.Comparison;
import dev.specsweep.gates.perf.compare.Grade;
import dev.specsweep.gates.perf.compare.SelfComparison;
import dev.specsweep.gates.perf.measure.PerfResult;
import dev.specsweep.gates.perf.measure.Series;
import dev.specsweep.gates.perf.stats.Figures;
import dev.specsweep.gates.perf.stats.Stats;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The results of the performance gates, as tables. */
public final class PerfText {
  private PerfText() {}

  public static void print(Terminal terminal, PerfResult result) {
    List<List<String>> rows =
        new ArrayList<>(List.of(List.of("", "case", "median", "p95", "peak", "n", "")));
    for (Series series : result.cases()) {
      rows.add(
          List.of(
              series.failure().isPresent() ? Grade.FAILED.label() : "ok",
              series.name(),
              Figures.time(Stats.median(series.times())),
              Figures.time(Stats.percentile(series.times(), 95)),
              series.peak().rounded(),
              Integer.toString(series.times().size()),
              series.failure().orElse("")));
    }
    table(terminal, rows);
    terminal.say(
        "\n"
            + result.protocol().metric().label()
            + " time on "
            + result.host()
            + result
                .protocol()
                .slowdown()
                .map(factor -> ", with an injected slowdown of " + Figures.number(factor))
                .orElse(""));
  }

  public static void print(Terminal terminal, Comparison comparison, String repeat) {
    table(terminal, comparison.table());
    terminal.say("");
    comparison
        .facts()
        .forEach((label, text) -> MoveText.detail(terminal, label, Escapes.printable(text)));
    MoveText.detail(terminal, "Repeat", repeat);
    terminal.say("\n" + terminal.paint(ink(comparison.colour()), comparison.verdictLine()));
  }

  private static Terminal.Ink ink(Grade.Colour colour) {
    return switch (colour) {
      case RED -> Terminal.Ink.RED;
      case YELLOW -> Terminal.Ink.YELLOW;
      case GREEN -> Terminal.Ink.GREEN;
    };
  }

  /** A verdict, a name, figures and a note. */
  private static void table(Terminal terminal, List<List<String>> raw) {
    List<List<String>> rows =
        raw.stream().map(row -> row.stream().map(Escapes::printable).toList()).toList();
    int last = rows.get(0).size() - 1;
    for (int i = 0; i < rows.size(); i++) {
      List<String> row = rows.get(i);
      StringBuilder line = new StringBuilder();
      for (int column = 0; column < last; column++) {
        int at = column;
        String cell = row.get(column);
        String padding =
            " "
                .repeat(
                    rows.stream().mapToInt(other -> other.get(at).length()).max().orElse(0)
                        - cell.length());
        Optional<Grade> grade =
            Arrays.stream(Grade.values())
                .filter(it -> at == 0 && it.label().equals(cell))
                .findFirst();
        line.append(
                column < 2
                    ? grade.map(it -> terminal.paint(ink(it.colour()), cell)).orElse(cell) + padding
                    : padding + cell)
            .append("  ");
      }
      String text = (line + row.get(last)).stripTrailing();
      terminal.say(i == 0 ? terminal.paint(Terminal.Ink.DIM, text) : text);
    }
  }

  public static void print(Terminal terminal, SelfComparison result) {
    Function<@Nullable Double, String> change =
        ratio -> Figures.change(ratio == null ? Double.NaN : ratio);
    result
        .spread()
        .forEach(
            one ->
                terminal.say(
                    Escapes.printable(one.name())
                        + " against itself: "
                        + change.apply(one.low())
                        + " to "
                        + change.apply(one.high())));
    terminal.say(
        result.quiet()
            + " of "
            + result.comparisons()
            + " comparisons of the binary with itself were not red"
            + (result.quiet() == result.comparisons()
                ? "."
                : "; fix any case that fails, or take more samples."));
    terminal.say(
        result.fired()
            ? "A slowdown of 2 was MAJOR."
            : "A slowdown of 2 was not MAJOR; a case must run, give one answer, and take longer than perf.min-delta.");
    terminal.say(
        Comparison.VERDICT
            + (result.ok() ? "the gate can be trusted here" : "the gate cannot be trusted here"));
  }

  /** A comparison as Markdown, for a pull request. */
  public static String markdown(Comparison comparison, String repeat) {
    return "## Performance comparison\n\n"
        + comparison.markdown()
        + "\nTo repeat it:\n\n    "
        + repeat
        + "\n\n"
        + comparison.verdictLine()
        + "\n";
  }
}
