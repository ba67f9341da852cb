package dev.specsweep.sweep.command.hunt;

import dev.specsweep.limits.Bounds;
import dev.specsweep.record.store.Row;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.sweep.command.Target;
import dev.specsweep.sweep.exec.Job;
import dev.specsweep.sweep.exec.Result;
import dev.specsweep.sweep.schedule.Engine;
import dev.specsweep.sweep.testbed.Testbed;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** What a hunt learns before its first try: which specs to mutate, and which bugs are known. */
record HuntSetup(
    List<Testbed> testbeds, Engine engine, FindingsFolder findingsFolder, boolean isMutating) {
  /** How many specs are timed, to learn how long a mutant may take. */
  private static final int TIMED = 15;

  Job guestOf(Testbed testbed) {
    Job job = Job.ofGuest(findingsFolder.guest(), testbed);
    return job.by(job.plan().lenient());
  }

  /** The record's rows. Without a record, only a sweep can tell which specs to mutate. */
  List<Row> rowsOf(Testbed testbed) {
    List<Row> rows = new ArrayList<>();
    testbed
        .project()
        .record()
        .read()
        .ifPresentOrElse(
            record -> rows.addAll(record.rows()),
            () -> {
              if (isMutating()) {
                engine.run(
                    "sweeping",
                    Job.of(testbed.selection().specs(), testbed),
                    result -> result.forEachRow((spec, row) -> rows.add(new Row(spec, row))));
              }
            });
    rows.sort(Comparator.comparing(Row::spec));
    return rows;
  }

  List<SpecId> matching(List<List<Row>> rows) {
    return rows.stream()
        .flatMap(List::stream)
        .filter(row -> row.judgement().isMatch())
        .map(Row::spec)
        .filter(testbeds.get(0).selection()::has)
        .distinct()
        .sorted()
        .toList();
  }

  /** Many mutants never end, so one may take only some times as long as a usual spec does. */
  Duration patience(List<String> specs) {
    List<Duration> times = new ArrayList<>();
    for (Testbed testbed : testbeds) {
      Job guest = guestOf(testbed);
      List<Duration> own =
          engine
              .resultsOf(
                  IntStream.range(0, TIMED)
                      .mapToObj(i -> guest.withText(specs.get(i * specs.size() / TIMED)))
                      .toList())
              .stream()
              .map(Result::elapsed)
              .sorted()
              .toList();
      times.add(own.get(TIMED / 2));
    }
    return Duration.ofMillis(
        2 * Long.highestOneBit(Math.max(128, 8 * Collections.max(times).toMillis())));
  }

  /** What the folder has is known. Its mutants are run only where they can do no harm. */
  Bugs bugsOf(Testbed testbed, List<Row> rows, Optional<Duration> patience, Hunt.Tools tools) {
    Job job = guestOf(testbed);
    Bounds bounds =
        patience.map(job.settings().bounds()::withTimeAtMost).orElse(job.settings().bounds());
    Bugs bugs = new Bugs(new FailureConfirmer(job, bounds, tools), rows);
    Optional<FailureConfirmer> forMutants =
        isMutating()
            ? Optional.of(bugs.confirmer())
            : Optional.of(testbed.sandboxes())
                .filter(
                    usual ->
                        findingsFolder.files().stream().anyMatch(Target::isMutant)
                            && usual.whyNotSealed().isEmpty())
                .map(
                    usual ->
                        new FailureConfirmer(guestOf(testbed.in(usual.sealed())), bounds, tools));
    for (Path file : findingsFolder.files()) {
      (Target.isMutant(file) ? forMutants : Optional.of(bugs.confirmer()))
          .ifPresent(
              confirmer -> {
                String program = Target.read(file, testbed.context().caller());
                Optional<ReducedFailure> failure = confirmer.describe(program);
                failure.ifPresent(bugs::add);
                if (failure.isEmpty() && confirmer.passes(program)) {
                  bugs.fixed.add(file);
                }
              });
    }
    return bugs;
  }
}
