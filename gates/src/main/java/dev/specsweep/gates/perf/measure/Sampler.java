package dev.specsweep.gates.perf.measure;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.classifier.text.Lines;
import dev.specsweep.limits.Ending;
import dev.specsweep.limits.Fault;
import dev.specsweep.limits.Invocation;
import dev.specsweep.limits.Outcome;
import dev.specsweep.limits.RunFolders;
import dev.specsweep.limits.Runner;
import dev.specsweep.limits.Usage;
import dev.specsweep.limits.WorkFolder;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.files.Digest;
import dev.specsweep.record.host.Caller;
import dev.specsweep.record.json.JsonReader;
import java.io.ByteArrayOutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** Takes samples, each from a fresh process with an empty home and working folder. */
public final class Sampler implements AutoCloseable {
  private final Runner runner;
  private final PerfProject project;
  private final BooleanSupplier interrupted;
  private final Consumer<String> progress;

  public Sampler(
      WorkFolder work,
      PerfProject project,
      Optional<Integer> core,
      BooleanSupplier interrupted,
      Consumer<String> progress) {
    this.runner = Runner.onHost(work);
    this.project = project;
    this.interrupted = interrupted;
    this.progress = progress;
    core.ifPresent(runner::pin);
    runner.keepCpuClockFine();
  }

  /** Measures one case on its own. */
  public Series measure(Build build, PerfPlan.Case one, Protocol protocol) {
    Series series = new Series(one.name(), protocol.metric());
    for (int i = 0; i < protocol.warmup() + protocol.samples(); i++) {
      take(build, one, series, i < protocol.warmup(), protocol.slowdown().orElse(1.0));
    }
    return series;
  }

  /** Adds a sample to a series, or fails it. One that has failed takes no more. */
  public void take(
      Build build, PerfPlan.Case one, Series series, boolean isWarmup, double slowdown) {
    if (series.failure().isPresent()) {
      return;
    }
    progress.accept(
        Escapes.printable(one.name() + " on " + build.name())
            + ": sample "
            + (series.times().size() + 1));
    ByteArrayOutputStream stdout = new ByteArrayOutputStream();
    ByteArrayOutputStream stderr = new ByteArrayOutputStream();
    Outcome outcome =
        runner.run(
            invocation(build, one),
            project.plan().bounds(),
            stdout,
            stderr,
            interrupted::getAsBoolean);
    if (!outcome.ending().equals(new Ending.Exited(one.exit()))) {
      String why =
          stderr
              .toString(UTF_8)
              .lines()
              .filter(line -> !line.isBlank())
              .findFirst()
              .map(line -> ": " + Escapes.clip(line, 120))
              .orElse("");
      series.fail(outcome.ending() + ", not exit " + one.exit() + why);
      return;
    }
    Usage usage = outcome.usage();

    String answer = OsText.decode(stdout.toByteArray());
    Sample sample =
        new Sample(
            millis(usage.elapsed()),
            millis(usage.cpu()),
            usage.memory().bytes() >> 10,
            List.of(),
            Optional.empty(),
            Optional.empty());
    if (one.batches()) {
      List<JsonNode> lines =
          Lines.of(answer)
              .filter(line -> line.startsWith("{"))
              .flatMap(line -> JsonReader.tree(line).stream())
              .toList();
      Optional<Sample> batches =
          Optional.of(lines)
              .filter(it -> it.size() == 1 && it.get(0).hasNonNull("checksum"))
              .map(it -> it.get(0))
              .map(sample::withBatches)
              .filter(Sampler::isWhole);
      if (batches.isEmpty()) {
        series.fail(
            "it did not print one JSON line with ns_per_op (a list of times above 0), iterations and checksum");
        return;
      }
      sample = batches.get();
      answer = lines.get(0).get("checksum").toString();
    }
    // Where a build lies is no part of its answer.
    answer =
        answer
            .replace(OsText.of(build.binary()), "{bin}")
            .replace(OsText.of(build.folder()), "{config}");
    series.add(
        sample.slowedBy(slowdown), new Digest().add(answer).hex().substring(0, 16), isWarmup);
  }

  private static double millis(Duration time) {
    return (double) time.toNanos() / 1e6;
  }

  private static boolean isWhole(Sample batches) {
    return !batches.nsPerOp().isEmpty()
        && batches.nsPerOp().stream().allMatch(time -> time > 0)
        && batches.iterations().filter(count -> count > 0).isPresent();
  }

  private Invocation invocation(Build build, PerfPlan.Case one) {
    RunFolders folders = runner.folders();
    Caller caller = project.caller();
    List<String> words =
        one.command().stream()
            .map(
                word ->
                    word.replace("{config}", OsText.of(build.folder()))
                        .replace("{bin}", OsText.of(build.binary()))
                        .replace("{home}", folders.home())
                        .replace("{tmp}", folders.tmp()))
            .toList();
    String word = words.get(0);
    Path program =
        caller
            .program(word, build.folder(), caller.searchPath())
            .orElseThrow(
                () ->
                    new Fault(
                        "the case "
                            + one.name()
                            + " needs \""
                            + word
                            + "\", which is not on PATH; install it"));
    return new Invocation(
        OsText.of(program),
        words,
        folders.environment(caller.searchPath()),
        folders.cwd(),
        Invocation.NO_INPUT);
  }

  @Override
  public void close() {
    runner.close();
  }
}
