package dev.specsweep.sweep.command.hunt;

import static java.util.Objects.requireNonNull;

import dev.specsweep.classifier.Judgement;
import dev.specsweep.limits.Cancelled;
import dev.specsweep.limits.WorkFolder;
import dev.specsweep.record.store.Row;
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
import java.util.Collections;
import java.util.HashMap;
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
      Optional<String> test) {
    boolean isMutating() {
      return generator.isEmpty();
    }
  }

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
   * @param fixed the folder's earlier findings that now pass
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
      List<Path> fixed,
      Duration elapsed) {}

  /** Shows a hunt while it goes on. */
  public interface Screen {
    void found(Finding finding);

    void status(Report report, String doing);
  }

  /**
   * What all of a hunt's confirmers share.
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

  private final Request request;
  private final Screen screen;
  private final List<Testbed> testbeds;
  private final Engine engine;
  private final Engine timed;
  private final FindingsFolder findingsFolder;
  private final HuntTally tally;

  private Hunt(Request request, Screen screen, List<Testbed> testbeds, Engine engine) {
    this.request = request;
    this.screen = screen;
    this.testbeds = testbeds;
    this.engine = engine;
    this.timed = request.budget().map(engine::within).orElse(engine);
    this.findingsFolder =
        new FindingsFolder(
            request.out(), extensionOf(testbeds.get(0).selection().specs().get(0).file()));
    this.tally =
        new HuntTally(
            request, screen, findingsFolder, testbeds.get(0).project().reference().isPresent());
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
      return new Hunt(request, screen, testbeds, workspace.engine()).run(workspace.work());
    }
  }

  private Report run(WorkFolder work) {
    Testbed first = testbeds.get(0);
    testbeds.forEach(
        testbed -> findingsFolder.requireOutside(testbed.project(), request.isMutating()));
    testbeds.forEach(engine::prove);
    HuntSetup setup = new HuntSetup(testbeds, engine, findingsFolder, request.isMutating());
    List<List<Row>> rows = testbeds.stream().map(setup::rowsOf).toList();
    try (Programs programs =
        request
            .generator()
            .<Programs>map(
                script ->
                    new Generator(
                            script,
                            request.seed(),
                            setup.guestOf(first).settings().bounds(),
                            work,
                            engine)
                        .primed(request.tries()))
            .orElseGet(() -> new Mutants(setup.matching(rows), first, request.seed()))) {
      Tools tools =
          new Tools(
              engine,
              this::forReducing,
              new UserTests(Optional.empty(), request.test()),
              new Vocabulary(programs.samples()),
              doing -> screen.status(tally.report(), doing));
      Optional<Duration> patience =
          request.isMutating() ? Optional.of(setup.patience(programs.samples())) : Optional.empty();
      List<Bugs> subjects =
          IntStream.range(0, testbeds.size())
              .mapToObj(i -> setup.bugsOf(testbeds.get(i), rows.get(i), patience, tools))
              .toList();
      tally.fixed.addAll(subjects.get(0).fixed);
      subjects.forEach(bugs -> tally.fixed.retainAll(bugs.fixed));
      hunt(programs, subjects);
      if (!engine.stopping().getAsBoolean()) {
        programs.requireVaried();
        tally.requireAnAnswer();
      }
    }
    return tally.report();
  }

  /** A large program could take the whole budget, so a reduction gets half of what is left. */
  private Engine forReducing() {
    return request
        .budget()
        .map(budget -> budget.minusNanos(System.nanoTime() - tally.started).dividedBy(2))
        .map(half -> timed.within(Collections.max(List.of(half, LEAST_REDUCTION))))
        .orElse(engine);
  }

  private void hunt(Programs programs, List<Bugs> subjects) {
    try {
      for (int size = 2 * engine.workers();
          tally.tries() < request.tries() && !timed.stopping().getAsBoolean(); ) {
        long start = System.nanoTime();
        List<String> batch =
            programs.from(
                request.seed() + tally.tries(),
                (int) Math.min(size, request.tries() - tally.tries()));
        Map<List<String>, HuntTally.Outcome> outcomes = tryAll(batch, subjects);
        size =
            System.nanoTime() - start < BATCH.toNanos()
                ? Math.min(2 * size, LARGEST_BATCH)
                : Math.max(2 * engine.workers(), size * 3 / 4);
        for (String program : batch) {
          List<HuntTally.Outcome> own =
              testbeds.stream()
                  .map(testbed -> outcomes.get(List.of(testbed.name(), program)))
                  .filter(Objects::nonNull)
                  .toList();
          // Once the budget has ended, a failure is examined only if the hunt would otherwise pass.
          if (own.size() < subjects.size()
              || (tally.hasFindings() && timed.stopping().getAsBoolean())) {
            return;
          }
          tally.take(program, own, programs, subjects);
        }
        if (tally.tries() >= MOST_IN_VAIN) {
          tally.requireAnAnswer();
        }
      }
    } catch (Cancelled e) {
      // What was found has been written.
    }
  }

  /** The outcomes by subject and program. Some are missing if the budget ends. */
  private Map<List<String>, HuntTally.Outcome> tryAll(List<String> batch, List<Bugs> subjects) {
    Map<String, FailureConfirmer> confirmers =
        BySubject.index(
            subjects.stream().map(Bugs::confirmer).toList(),
            confirmer -> confirmer.testbed().name());
    Map<List<String>, HuntTally.Outcome> outcomes = new HashMap<>();
    try {
      timed.run(
          batch.stream()
              .flatMap(
                  program ->
                      confirmers.values().stream().map(confirmer -> confirmer.jobOf(program)))
              .iterator(),
          event -> {
            if (event instanceof Event.Finished finished) {
              Result result = finished.result();
              Job job = result.job();
              outcomes.merge(
                  List.of(job.subject(), job.text()),
                  new HuntTally.Outcome(
                      result
                          .reference()
                          .or(result::subject)
                          .filter(run -> run.transcript().succeeded())
                          .isPresent(),
                      requireNonNull(confirmers.get(job.subject())).symptomOf(result)),
                  (one, other) -> one.symptom().isPresent() ? one : other);
            } else if (event instanceof Event.Tick) {
              screen.status(tally.report(), "");
            }
          });
    } catch (Cancelled e) {
      // The loop stops at the first program that has no outcome.
    }
    return outcomes;
  }
}
