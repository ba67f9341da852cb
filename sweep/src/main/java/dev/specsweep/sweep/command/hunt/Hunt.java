package dev.specsweep.sweep.command.hunt;

import static java.util.Objects.requireNonNull;

import dev.specsweep.classifier.Judgement;
import dev.specsweep.limits.Bounds;
import dev.specsweep.limits.Cancelled;
import dev.specsweep.limits.Fault;
import dev.specsweep.limits.Folders;
import dev.specsweep.limits.WorkFolder;
import dev.specsweep.record.store.Row;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.record.text.TextFiles;
import dev.specsweep.sweep.command.Target;
import dev.specsweep.sweep.command.WithReference;
import dev.specsweep.sweep.command.Workspace;
import dev.specsweep.sweep.command.reduce.UserTests;
import dev.specsweep.sweep.config.Placeholders;
import dev.specsweep.sweep.context.Context;
import dev.specsweep.sweep.exec.Job;
import dev.specsweep.sweep.exec.Result;
import dev.specsweep.sweep.project.BySubject;
import dev.specsweep.sweep.project.Project;
import dev.specsweep.sweep.schedule.Engine;
import dev.specsweep.sweep.schedule.Event;
import dev.specsweep.sweep.spec.SpecFilter;
import dev.specsweep.sweep.testbed.Testbed;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** {@code hunt}: tries new programs, and keeps a small one for each bug. */
public final class Hunt {
  /**
   * The tries run in batches of about so long. The failures of each are examined in the order of
   * their seeds, so no finding depends on the batches or the workers.
   */
  private static final Duration BATCH = Duration.ofSeconds(1);

  private static final int LARGEST_BATCH = 4096;
  private static final Duration LEAST_REDUCTION = Duration.ofSeconds(30);

  /** If the reference accepts none of so many, it never will. */
  private static final int MOST_IN_VAIN = 2000;

  /** How many specs are timed, to learn how long a mutant may take. */
  private static final int TIMED = 15;

  /**
   * What to hunt with.
   *
   * @param generator a shell command; without one, the selected specs are mutated
   */
  public record Request(
      Optional<String> generator,
      SpecFilter filter,
      long seed,
      long tries,
      Optional<Duration> budget,
      Path out,
      Optional<String> test,
      int workers) {}

  /**
   * A bug that is new.
   *
   * @param seed of the first try that showed it, and {@code count} of all that did
   */
  public record Finding(
      String subject, Path file, String program, Judgement row, long seed, long count) {}

  /**
   * How it stands.
   *
   * @param accepted the programs that the reference ran well; without one, the subject
   * @param known the failures that the record or the folder already had
   * @param unsteady those that did not repeat, the first of which had {@code unsteadySeed}
   * @param refused those that the user's test refused
   */
  public record Report(
      long tries,
      long accepted,
      boolean compared,
      List<Finding> findings,
      long known,
      long unsteady,
      long unsteadySeed,
      long refused,
      Duration elapsed) {}

  /** Shows a hunt while it goes on. */
  public interface Screen {
    void found(Finding finding);

    void status(Report report, String doing);
  }

  /**
   * What all of a hunt's examiners share.
   *
   * @param forReducing gives one that stops when a reduction has had its share of the budget.
   *     Making sure of a finding goes on after that, on {@code engine}
   */
  record Tools(
      Engine engine,
      Supplier<Engine> forReducing,
      UserTests tests,
      Vocabulary vocabulary,
      Consumer<String> doing) {}

  /** What is kept of a result until its turn comes. */
  private record Outcome(boolean accepted, Optional<Symptom> symptom) {}

  private final Request request;
  private final Screen screen;
  private final List<Testbed> testbeds;
  private final Engine engine;
  private final Engine timed;
  private final Finds finds;
  private final long started = System.nanoTime();
  private final Map<Bugs.Bug, Finding> findings = new LinkedHashMap<>();
  private long tries;
  private long accepted;
  private long failures;
  private long unsteady;
  private long unsteadySeed;
  private long refused;

  /** The tries that the reference accepted, and that gave a steady answer. */
  private long answered;

  private Hunt(Request request, Screen screen, List<Testbed> testbeds, Engine engine) {
    this.request = request;
    this.screen = screen;
    this.testbeds = testbeds;
    this.engine = engine;
    this.timed = request.budget().map(engine::within).orElse(engine);
    this.finds =
        new Finds(request.out(), extensionOf(testbeds.get(0).selection().specs().get(0).file()));
  }

  static String extensionOf(String file) {
    return file.substring(Placeholders.stem(file).length());
  }

  /** Hunts until the tries or the budget are used up, or it is interrupted. */
  public static Report run(
      List<Project> projects, Request request, Context context, Screen screen) {
    try (Workspace workspace = new Workspace(context)) {
      List<Testbed> testbeds =
          workspace.prepare(
              projects.stream().map(WithReference::project).toList(), request.filter());
      if (request.generator().isEmpty()) {
        testbeds = workspace.seal("give --generate CMD");
      }
      testbeds.get(0).sandboxes().requireProtection();
      return new Hunt(request, screen, testbeds, workspace.engine(request.workers()))
          .run(workspace.work());
    }
  }

  private Report run(WorkFolder work) {
    Testbed first = testbeds.get(0);
    testbeds.forEach(testbed -> finds.requireOutside(testbed.project(), isMutating()));
    testbeds.forEach(engine::prove);
    List<List<Row>> rows = testbeds.stream().map(this::rowsOf).toList();
    try (Programs programs =
        request
            .generator()
            .<Programs>map(
                script ->
                    new Generator(
                            script,
                            request.seed(),
                            guestOf(first).settings().bounds(),
                            work,
                            engine)
                        .primed(request.tries()))
            .orElseGet(() -> new Mutants(matching(rows), first, request.seed()))) {
      Tools tools =
          new Tools(
              engine,
              this::forReducing,
              new UserTests(Optional.empty(), request.test()),
              new Vocabulary(programs.samples()),
              doing -> screen.status(report(), doing));
      Optional<Duration> patience =
          isMutating() ? Optional.of(patience(programs.samples())) : Optional.empty();
      List<Bugs> subjects =
          IntStream.range(0, testbeds.size())
              .mapToObj(i -> bugsOf(testbeds.get(i), rows.get(i), patience, tools))
              .toList();
      hunt(programs, subjects);
      if (!engine.stopping().getAsBoolean()) {
        programs.requireVaried();
        requireAnAnswer();
      }
    }
    return report();
  }

  /** A large program could take the whole budget, so a reduction gets half of what is left. */
  private Engine forReducing() {
    return request
        .budget()
        .map(budget -> budget.minusNanos(System.nanoTime() - started).dividedBy(2))
        .map(half -> timed.within(Collections.max(List.of(half, LEAST_REDUCTION))))
        .orElse(engine);
  }

  private boolean isMutating() {
    return request.generator().isEmpty();
  }

  private Job guestOf(Testbed testbed) {
    Job job = Job.ofGuest("program" + finds.extension(), testbed);
    return job.by(job.plan().lenient());
  }

  /** The record's rows. Without a record, only a sweep can tell which specs to mutate. */
  private List<Row> rowsOf(Testbed testbed) {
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

  private List<SpecId> matching(List<List<Row>> rows) {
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
  private Duration patience(List<String> specs) {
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
  private Bugs bugsOf(Testbed testbed, List<Row> rows, Optional<Duration> patience, Tools tools) {
    Job job = guestOf(testbed);
    Bounds bounds =
        patience.map(job.settings().bounds()::withTimeAtMost).orElse(job.settings().bounds());
    Bugs bugs = new Bugs(new Examiner(job, bounds, tools), rows);
    Optional<Examiner> forMutants =
        isMutating()
            ? Optional.of(bugs.examiner())
            : Optional.of(testbed.sandboxes())
                .filter(
                    usual ->
                        finds.files().stream().anyMatch(Target::isMutant)
                            && usual.whyNotSealed().isEmpty())
                .map(usual -> new Examiner(guestOf(testbed.in(usual.sealed())), bounds, tools));
    for (Path file : finds.files()) {
      (Target.isMutant(file) ? forMutants : Optional.of(bugs.examiner()))
          .flatMap(examiner -> examiner.describe(Target.read(file, testbed.context().caller())))
          .ifPresent(bugs::add);
    }
    return bugs;
  }

  private void hunt(Programs programs, List<Bugs> subjects) {
    try {
      for (int size = 2 * request.workers();
          tries < request.tries() && !timed.stopping().getAsBoolean(); ) {
        long start = System.nanoTime();
        List<String> batch =
            programs.from(request.seed() + tries, (int) Math.min(size, request.tries() - tries));
        Map<List<String>, Outcome> outcomes = tryAll(batch, subjects);
        size =
            System.nanoTime() - start < BATCH.toNanos()
                ? Math.min(2 * size, LARGEST_BATCH)
                : Math.max(2 * request.workers(), size * 3 / 4);
        for (String program : batch) {
          List<Outcome> own =
              testbeds.stream()
                  .map(testbed -> outcomes.get(List.of(testbed.name(), program)))
                  .filter(Objects::nonNull)
                  .toList();
          // Once the budget has ended, a failure is examined only if the hunt would otherwise pass.
          if (own.size() < subjects.size()
              || (!findings.isEmpty() && timed.stopping().getAsBoolean())) {
            return;
          }
          take(program, own, programs, subjects);
        }
        if (tries >= MOST_IN_VAIN) {
          requireAnAnswer();
        }
      }
    } catch (Cancelled e) {
      // What was found has been written.
    }
  }

  /** The outcomes by subject and program. Some are missing if the budget ends. */
  private Map<List<String>, Outcome> tryAll(List<String> batch, List<Bugs> subjects) {
    Map<String, Examiner> examiners =
        BySubject.index(
            subjects.stream().map(Bugs::examiner).toList(), examiner -> examiner.testbed().name());
    Map<List<String>, Outcome> outcomes = new HashMap<>();
    try {
      timed.run(
          batch.stream()
              .flatMap(
                  program -> examiners.values().stream().map(examiner -> examiner.jobOf(program)))
              .iterator(),
          event -> {
            if (event instanceof Event.Finished finished) {
              Result result = finished.result();
              Job job = result.job();
              outcomes.merge(
                  List.of(job.subject(), job.text()),
                  new Outcome(
                      result
                          .reference()
                          .or(result::subject)
                          .filter(run -> run.transcript().succeeded())
                          .isPresent(),
                      requireNonNull(examiners.get(job.subject())).symptomOf(result)),
                  (one, other) -> one.symptom.isPresent() ? one : other);
            } else if (event instanceof Event.Tick) {
              screen.status(report(), "");
            }
          });
    } catch (Cancelled e) {
      // The loop stops at the first program that has no outcome.
    }
    return outcomes;
  }

  private void take(
      String program, List<Outcome> outcomes, Programs programs, List<Bugs> subjects) {
    long seed = request.seed() + tries++;
    if (outcomes.get(0).accepted) {
      accepted++;
      if (outcomes.stream().allMatch(outcome -> outcome.symptom.isEmpty())) {
        programs.accepted(seed, program);
      }
    }
    long unsteadyBefore = unsteady;
    for (int i = 0; i < subjects.size(); i++) {
      Bugs bugs = subjects.get(i);
      outcomes.get(i).symptom.ifPresent(symptom -> take(program, seed, symptom, bugs));
    }
    answered += outcomes.get(0).accepted && unsteady == unsteadyBefore ? 1 : 0;
  }

  private void take(String program, long seed, Symptom symptom, Bugs bugs) {
    Examiner examiner = bugs.examiner();
    long refusedBefore = examiner.refused;
    Optional<Bugs.Bug> bug =
        bugs.take(
            program,
            symptom,
            (found, specimen) -> keep(examiner.testbed().name(), found, specimen, seed));
    if (bug.isPresent()) {
      bug.get().count++;
      failures++;
    } else if (examiner.refused > refusedBefore) {
      refused++;
    } else if (unsteady++ == 0) {
      unsteadySeed = seed;
    }
  }

  private void keep(String subject, Bugs.Bug bug, Specimen specimen, long seed) {
    Judgement row = specimen.symptom().judgement();
    Path file = finds.fileOf(specimen.program(), row.verdict(), isMutating());
    Folders.create(finds.folder());
    TextFiles.replace(file, specimen.program());
    Finding finding = new Finding(subject, file, specimen.program(), row, seed, 1);
    findings.put(bug, finding);
    screen.found(finding);
  }

  /** To find nothing proves nothing, if no program was any good. */
  private void requireAnAnswer() {
    if (findings.isEmpty() && tries == 0) {
      throw new Fault("the budget ended before the first try did; raise --budget");
    }
    if (findings.isEmpty() && accepted == 0) {
      throw new Fault(
          "the "
              + (testbeds.get(0).project().reference().isPresent() ? "reference" : "subject")
              + " accepted none of "
              + tries
              + " programs, so nothing was tested; "
              + (isMutating()
                  ? "if the specs import files beside them, give the PATH of one folder"
                  : "see why with `specsweep show --file`, on one that the generator prints"));
    }
    if (findings.isEmpty() && answered == 0) {
      throw new Fault(
          "none of "
              + tries
              + " programs gave the same answers twice, so nothing was tested; find what varies with `specsweep verify`, and add it to compare.masks");
    }
  }

  private Report report() {
    List<Finding> counted =
        findings.entrySet().stream()
            .map(
                one -> {
                  Finding it = one.getValue();
                  return new Finding(
                      it.subject,
                      it.file,
                      it.program,
                      it.row,
                      it.seed,
                      Math.max(1, one.getKey().count));
                })
            .toList();
    return new Report(
        tries,
        accepted,
        testbeds.get(0).project().reference().isPresent(),
        counted,
        failures - findings.keySet().stream().mapToLong(bug -> bug.count).sum(),
        unsteady,
        unsteadySeed,
        refused,
        Duration.ofNanos(System.nanoTime() - started));
  }
}
