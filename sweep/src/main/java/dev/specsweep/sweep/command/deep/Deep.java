package dev.specsweep.sweep.command.deep;

import static java.util.Objects.requireNonNull;

import dev.specsweep.limits.Cancelled;
import dev.specsweep.limits.Fault;
import dev.specsweep.record.causes.CauseShapes;
import dev.specsweep.record.causes.Survey;
import dev.specsweep.record.files.Digest;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.record.store.SweepRecord;
import dev.specsweep.sweep.command.WithReference;
import dev.specsweep.sweep.command.Workspace;
import dev.specsweep.sweep.command.ledger.RecordSource;
import dev.specsweep.sweep.command.stack.Debugger;
import dev.specsweep.sweep.config.KnownGaps;
import dev.specsweep.sweep.context.Context;
import dev.specsweep.sweep.context.Progress;
import dev.specsweep.sweep.exec.Job;
import dev.specsweep.sweep.project.BySubject;
import dev.specsweep.sweep.project.Project;
import dev.specsweep.sweep.schedule.Engine;
import dev.specsweep.sweep.schedule.Event;
import dev.specsweep.sweep.spec.Selection;
import dev.specsweep.sweep.spec.SpecFilter;
import dev.specsweep.sweep.testbed.Testbed;
import dev.specsweep.sweep.testbed.inputs.InputKind;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * {@code causes --deep}: probes each failing spec, and ranks what it finds. It never writes the
 * record.
 */
public final class Deep {
  private static final Duration SAVE_EVERY = Duration.ofSeconds(20);

  /** So many probes for each worker keep it busy, and few are lost to an interrupt. */
  private static final int OPEN_PROBES = 16;

  /**
   * What came of it for one subject.
   *
   * @param specs how many failing specs were probed, and {@code left} how many the budget left out
   * @param passing how many of those that the record has as failing now pass
   */
  public record Report(List<DeepCause> causes, int specs, int left, int passing) {}

  private final Testbed testbed;
  private final Optional<Debugger> debugger;
  private final Survey survey;
  private long lastSave = System.nanoTime();

  private Deep(Testbed testbed) {
    this.testbed = testbed;
    this.debugger = Debugger.find(testbed.context().caller());
    String inputs =
        new Digest()
            .add(testbed.inputs().digests().toString())
            .add(testbed.inputs().digest(InputKind.UNCERTAIN))
            .add(debugger.toString())
            .add(testbed.project().reference().isPresent() ? "cut" : "")
            .hex();
    this.survey =
        Survey.read(testbed.project().state())
            .filter(old -> old.inputs().equals(inputs))
            .orElseGet(
                () ->
                    new Survey(
                        inputs,
                        testbed.project().reference().isEmpty()
                            || testbed.config().cases().isPresent(),
                        new TreeMap<>()));
  }

  public static Map<String, Report> run(
      List<Project> given, SpecFilter filter, Duration budget, Context context) {
    List<Project> projects = given.stream().map(WithReference::project).toList();
    Project any = projects.get(0);
    if (any.reference().isEmpty() && !any.config().hasCases()) {
      throw new Fault(
          "--deep: without a reference, nothing says what a part of a spec should print; add a [reference] that this machine has, or use plain `specsweep causes`, which ranks the first errors");
    } else if (any.reference().isEmpty()) {
      context
          .warn()
          .accept(
              "without a reference, no case is cut, so an error that lies behind another in one case stays hidden");
    }
    Map<String, SweepRecord> records =
        BySubject.map(
            BySubject.index(projects, Project::name), project -> project.record().require());
    try (Workspace workspace = new Workspace(context)) {
      List<Testbed> testbeds = workspace.prepare(projects, filter);
      Engine engine = workspace.engine().within(budget);
      return BySubject.map(
          BySubject.index(testbeds, Testbed::name),
          testbed -> new Deep(testbed).report(requireNonNull(records.get(testbed.name())), engine));
    }
  }

  private Report report(SweepRecord record, Engine engine) {
    Selection selection = testbed.selection();
    List<SpecId> failing =
        record.leaves().stream()
            .filter(row -> Probe.fails(row.judgement()))
            .map(row -> selection.jobOf(row.spec()))
            .filter(selection::has)
            .distinct()
            .toList();
    List<SpecId> missing =
        failing.stream().filter(spec -> !survey.answers().containsKey(spec)).toList();
    if (!missing.isEmpty()) {
      testbed.sandboxes().requireProtection();
      try {
        probe(missing, engine);
      } catch (Cancelled e) {
        if (testbed.context().interrupt().getAsBoolean()) {
          save();
          throw e;
        }
      }
      save();
    }
    List<Survey.Answer> answers =
        failing.stream().map(survey.answers()::get).filter(Objects::nonNull).toList();
    if (answers.isEmpty() && !failing.isEmpty()) {
      throw new Fault("the budget ended before the first spec did; raise --budget");
    }
    int passing =
        (int) answers.stream().filter(answer -> answer.row().judgement().isMatch()).count();
    KnownGaps known =
        new RecordSource.Found(record, Optional.of(testbed.config().file()))
            .known(testbed.context());
    return new Report(
        DeepCause.rank(survey, Set.copyOf(failing)::contains, testbed.header(), known::reasonFor),
        answers.size() - passing,
        failing.size() - answers.size(),
        passing);
  }

  private void probe(List<SpecId> specs, Engine engine) {
    engine.prove(testbed);
    CauseShapes shapes = new CauseShapes(testbed.header());
    Deque<SpecId> waiting = new ArrayDeque<>(specs);
    Map<SpecId, Probe> open = new HashMap<>();
    Deque<Job> due = new ArrayDeque<>();
    Iterator<Job> jobs =
        new Iterator<>() {
          @Override
          public boolean hasNext() {
            while (!waiting.isEmpty() && open.size() < OPEN_PROBES * engine.workers()) {
              Job job = Job.of(waiting.remove(), testbed);
              open.put(job.id(), new Probe(job, !survey.byFile(), shapes, debugger));
              due.add(job);
            }
            return !due.isEmpty();
          }

          @Override
          public Job next() {
            return due.remove();
          }
        };
    try (Progress.Display display =
        testbed
            .context()
            .progress()
            .begin(
                BySubject.label(testbed.name(), "looking past first errors"),
                specs.size(),
                List.of(),
                Duration.ZERO)) {
      engine.run(
          jobs,
          event -> {
            if (event instanceof Event.Finished finished) {
              SpecId spec = finished.result().spec();
              Probe probe = requireNonNull(open.get(spec));
              probe.take(finished.result());
              probe
                  .next()
                  .ifPresentOrElse(
                      due::add,
                      () -> {
                        open.remove(spec);
                        survey
                            .answers()
                            .put(spec, new Survey.Answer(probe.row(), probe.obstacles()));
                        display.decided(probe.row().verdict(), Optional.empty());
                      });
            } else if (event instanceof Event.Tick) {
              display.show(List.of());
              if (System.nanoTime() - lastSave > SAVE_EVERY.toNanos()) {
                save();
              }
            }
          });
    }
  }

  private void save() {
    testbed.inputs().files().requireHeld(testbed.context().warn());
    survey.write(testbed.project().state());
    lastSave = System.nanoTime();
  }
}
