package dev.specsweep.sweep.command.perf;

import dev.specsweep.gates.perf.compare.Comparer;
import dev.specsweep.gates.perf.compare.Comparison;
import dev.specsweep.gates.perf.compare.Grade;
import dev.specsweep.gates.perf.compare.SelfComparison;
import dev.specsweep.gates.perf.measure.Build;
import dev.specsweep.gates.perf.measure.Builder;
import dev.specsweep.gates.perf.measure.PerfPlan;
import dev.specsweep.gates.perf.measure.PerfProject;
import dev.specsweep.gates.perf.measure.PerfResult;
import dev.specsweep.gates.perf.measure.Protocol;
import dev.specsweep.gates.perf.measure.Sampler;
import dev.specsweep.gates.perf.receipt.Receipt;
import dev.specsweep.limits.Fault;
import dev.specsweep.limits.WorkFolder;
import dev.specsweep.record.text.TextFiles;
import dev.specsweep.sweep.config.PerfTables;
import dev.specsweep.sweep.context.Context;
import dev.specsweep.sweep.text.Glob;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;

/** The {@code perf} commands that take samples. */
public record Perf(
    PerfProject project, Request request, Context context, Consumer<String> progress) {
  /**
   * How to depart from the config's plan.
   *
   * @param cases globs of the cases' names; none selects them all
   */
  public record Request(
      List<Glob> cases,
      Optional<Integer> samples,
      Optional<Integer> warmup,
      Optional<Integer> core,
      boolean smoke,
      Optional<Double> slowdown) {}

  /**
   * What came of a comparison.
   *
   * @param receipt the file that was written, if one was
   */
  public record Compared(Comparison comparison, Optional<Path> receipt) {}

  /** Measures an executable, or else the working tree. */
  public PerfResult run(Optional<String> executable) {
    Protocol protocol = protocol();
    return sampling(
        (builder, sampler) -> PerfResult.measure(oneBuild(executable, builder), protocol, sampler));
  }

  public SelfComparison selftest(Optional<String> executable) {
    Protocol protocol = protocol();
    return sampling(
        (builder, sampler) ->
            SelfComparison.of(project.plan(), protocol, sampler, oneBuild(executable, builder)));
  }

  /** Compares two executables or revisions. The head is the working tree by default. */
  public Compared compare(String base, Optional<String> head) {
    Comparison comparison =
        compare(
            builder ->
                List.of(
                    Build.named(base, project, builder),
                    head.map(name -> Build.named(name, project, builder))
                        .orElseGet(builder::workingTree)));
    return new Compared(comparison, Optional.empty());
  }

  /**
   * Compares two commits, and writes the receipt unless a case failed. The working tree's measured
   * files must be HEAD's.
   */
  public Compared record(String base, Optional<String> head) {
    if (request.smoke()
        || request.slowdown().isPresent()
        || !request.cases().isEmpty()
        || protocol().samples() < project.plan().samples()) {
      throw new Fault(
          "--record: a receipt stands for a whole, real comparison; leave out --smoke, --case, --inject-slowdown and a lower --samples");
    }
    Receipt.requireCommitted(project);
    Comparison comparison =
        compare(builder -> List.of(builder.revision(base), builder.revision(head.orElse("HEAD"))));
    if (comparison.worst() == Grade.FAILED) {
      return new Compared(comparison, Optional.empty());
    }
    Path receipt = project.folder().resolve(Receipt.NAME);
    context
        .interrupt()
        .commit(() -> TextFiles.replace(receipt, Receipt.render(project, comparison)));
    return new Compared(comparison, Optional.of(receipt));
  }

  private Comparison compare(Function<Builder, List<Build>> sides) {
    Protocol protocol = protocol();
    return sampling(
        (builder, sampler) -> {
          List<Build> builds = select(sides.apply(builder));
          return new Comparer(project.plan(), protocol, sampler)
              .compare(builds.get(0), builds.get(1));
        });
  }

  private Build oneBuild(Optional<String> executable, Builder builder) {
    return select(
            List.of(
                executable
                    .map(name -> Build.ofFile(name, project))
                    .orElseGet(builder::workingTree)))
        .get(0);
  }

  private Protocol protocol() {
    int measured = request.samples().orElse(project.plan().samples());
    int before = request.warmup().orElse(project.plan().warmup());
    if (measured < 2 || before < 0 || Math.max(measured, before) > PerfTables.MOST_SAMPLES) {
      throw new Fault(
          "--samples and --warmup: too few or too many; give from 2, and from 0, to "
              + PerfTables.MOST_SAMPLES);
    }
    if (request.slowdown().filter(factor -> !(factor > 0 && factor <= 1000)).isPresent()) {
      throw new Fault(
          "--inject-slowdown: "
              + request.slowdown().get()
              + " is no factor; give one above 0, such as 2");
    }
    boolean smoke = request.smoke();
    return new Protocol(
        project.plan().metric(),
        smoke ? 0 : before,
        smoke ? 1 : measured,
        smoke,
        request.slowdown(),
        request.core());
  }

  /** Each build with only the selected cases. Every glob must select something. */
  private List<Build> select(List<Build> builds) {
    List<Glob> globs = request.cases();
    List<String> names =
        builds.stream().flatMap(build -> build.cases().stream()).map(PerfPlan.Case::name).toList();
    if (names.isEmpty()
        || !globs.stream().allMatch(glob -> names.stream().anyMatch(glob::matches))) {
      throw new Fault(
          names.isEmpty()
              ? "there is no case, so nothing could fail; add a [[perf.case]]"
              : "--case selects nothing; the cases are " + String.join(", ", new TreeSet<>(names)));
    }
    return builds.stream()
        .map(build -> build.only(name -> globs.isEmpty() || Glob.anyMatches(globs, name)))
        .toList();
  }

  /** Does some work with a builder and a sampler. What was built is gone when it returns. */
  private <T> T sampling(BiFunction<Builder, Sampler, T> work) {
    try (WorkFolder folder = context.openWorkFolder();
        Sampler sampler =
            new Sampler(folder, project, request.core(), context.interrupt(), progress)) {
      return work.apply(new Builder(project, folder, context.interrupt()), sampler);
    }
  }
}
