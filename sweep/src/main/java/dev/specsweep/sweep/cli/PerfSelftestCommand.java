package dev.specsweep.sweep.cli;

import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.gates.perf.compare.CaseComparison;
import dev.specsweep.gates.perf.compare.Comparer;
import dev.specsweep.gates.perf.compare.Comparison;
import dev.specsweep.gates.perf.compare.Grade;
import dev.specsweep.gates.perf.measure.Build;
import dev.specsweep.gates.perf.measure.PerfProject;
import dev.specsweep.gates.perf.measure.Protocol;
import dev.specsweep.gates.perf.stats.Figures;
import dev.specsweep.record.report.Json;
import dev.specsweep.sweep.engine.Context;
import dev.specsweep.sweep.view.Terminal;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "selftest",
    description =
        "Show that on this machine the gate stays quiet on noise, and fires on a slowdown.")
final class PerfSelftestCommand implements Action {
  private static final int COMPARISONS = 20;

  @Mixin PerfOptions options;
  @Mixin JsonOption json;

  @Mixin BinOption bin;

  @Override
  public int run(Context context, Terminal terminal) {
    PerfProject project = options.project(context);
    Protocol protocol = options.protocol(project.plan(), false, null);
    return options.with(
        project,
        context,
        terminal,
        (builder, sampler) -> {
          Build build = options.select(bin.build(builder, project)).get(0);
          List<Comparison> alike =
              Stream.generate(
                      () -> new Comparer(project.plan(), protocol, sampler).compare(build, build))
                  .limit(COMPARISONS)
                  .toList();
          Comparison slowed =
              new Comparer(project.plan(), protocol.slowedBy(2), sampler).compare(build, build);
          long quiet =
              alike.stream()
                  .filter(comparison -> comparison.worst().colour() != Grade.Colour.RED)
                  .count();
          boolean fired = slowed.worst() == Grade.MAJOR;
          Map<String, DoubleSummaryStatistics> spread =
              alike.stream()
                  .flatMap(comparison -> comparison.cases().stream())
                  .collect(
                      Collectors.groupingBy(
                          CaseComparison::name,
                          TreeMap::new,
                          Collectors.summarizingDouble(CaseComparison::ratio)));
          boolean passed = quiet == COMPARISONS && fired;
          json.print(
              terminal,
              () ->
                  Json.object(
                      "ok",
                      passed,
                      "comparisons",
                      COMPARISONS,
                      "quiet",
                      quiet,
                      "fired",
                      fired,
                      "spread",
                      spread.entrySet().stream()
                          .map(
                              one ->
                                  Json.object(
                                      "name",
                                      one.getKey(),
                                      "low",
                                      Figures.json(one.getValue().getMin()),
                                      "high",
                                      Figures.json(one.getValue().getMax())))
                          .toList()),
              () -> {
                spread.forEach(
                    (name, ratios) ->
                        terminal.say(
                            Escapes.printable(name)
                                + " against itself: "
                                + Figures.change(ratios.getMin())
                                + " to "
                                + Figures.change(ratios.getMax())));
                terminal.say(
                    quiet
                        + " of "
                        + COMPARISONS
                        + " comparisons of the binary with itself were not red"
                        + (quiet == COMPARISONS
                            ? "."
                            : "; mend any case that fails, or take more samples."));
                terminal.say(
                    fired
                        ? "A slowdown of 2 was MAJOR."
                        : "A slowdown of 2 was not MAJOR; a case must run, give one answer, and take longer than perf.min-delta.");
                terminal.say(
                    Comparison.VERDICT
                        + (passed
                            ? "the gate can be trusted here"
                            : "the gate cannot be trusted here"));
              });
          return Exit.of(passed);
        });
  }
}
