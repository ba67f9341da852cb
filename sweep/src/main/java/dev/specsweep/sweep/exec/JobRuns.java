package dev.specsweep.sweep.exec;

import dev.specsweep.classifier.RecordVersion;
import dev.specsweep.classifier.Transcript;
import dev.specsweep.classifier.text.Traces;
import dev.specsweep.sweep.config.Interpreter;
import dev.specsweep.sweep.format.Answers;
import dev.specsweep.sweep.format.Launch;
import dev.specsweep.sweep.format.Scenario;
import dev.specsweep.sweep.testbed.Testbed;
import dev.specsweep.sweep.testbed.cache.Answer;
import dev.specsweep.sweep.testbed.sandbox.Sandbox;
import dev.specsweep.sweep.testbed.tree.SharedTree;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The runs of one attempt. Each interpreter runs at most once in a scenario, however often its
 * answer is asked for, so one run of the reference serves every judgement that needs it.
 */
final class JobRuns {

  private static final int LARGE = 256 << 10;

  /** Something wrote to the shared tree while this attempt was in it with others. */
  static final class Overlap extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  private final Worker worker;
  private final Testbed testbed;
  private final Sandbox sandbox;
  private final Job job;
  private final CachedAnswers cached;
  private final SharedRuns shared;
  private final HeapShare room;
  private final Headstart headstart;
  private final List<Run> all = new ArrayList<>();
  private final IdentityHashMap<Scenario, List<Run>> byScenario = new IdentityHashMap<>(2);
  private final Map<String, Answer> fresh = new HashMap<>();
  private boolean wrote;

  JobRuns(
      Worker worker,
      Job job,
      CachedAnswers cached,
      SharedRuns shared,
      HeapShare room,
      Headstart headstart) {
    this.headstart = headstart;
    this.shared = shared;
    this.room = room;
    this.worker = worker;
    this.testbed = worker.testbed();
    this.sandbox = worker.sandbox();
    this.job = job;
    this.cached = cached;
  }

  List<Run> all() {
    return all;
  }

  List<Run> of(Scenario scenario) {
    return byScenario.computeIfAbsent(scenario, absent -> new ArrayList<>(2));
  }

  boolean wroteToTree() {
    return wrote;
  }

  Map<String, Answer> freshAnswers() {
    return fresh;
  }

  Answers answers(Scenario scenario) {
    return new Answers() {
      @Override
      public Transcript subject() {
        return answer(testbed.config().subject(), scenario);
      }

      @Override
      public Transcript reference() {
        return answer(testbed.config().requireReference(), scenario);
      }

      @Override
      public Transcript referenceAgain() {
        try (Execution run = execute(testbed.config().requireReference(), scenario)) {
          refuseOverlap();
          all.add(run.read(scenario, Run.Origin.THIS_ATTEMPT, false));
          return all.get(all.size() - 1).transcript();
        }
      }
    };
  }

  private Transcript answer(Interpreter by, Scenario scenario) {
    for (Run run : of(scenario)) {
      if (run.by().name().equals(by.name())) {
        return run.transcript();
      }
    }
    if (!by.isReference() || (cached.cache().isEmpty() && !shared.isWanted())) {
      try (Execution run = execute(by, scenario)) {
        return read(run, by, scenario, Run.Origin.THIS_ATTEMPT).transcript();
      }
    }
    ReadyPlan.Start start = ReadyPlan.start(job, scenario, by, worker);
    Launch launch = start.launch();
    String key = CachedAnswers.key(job, start.steps(), launch, sandbox.places());
    Optional<Execution> made = shared.get(key);
    if (made.isPresent()) {
      return read(made.get(), by, scenario, Run.Origin.ANOTHER_SUBJECT).transcript();
    }
    Optional<Answer> known = cached.get(job, key);
    if (known.isPresent()) {
      Transcript transcript = known.get().transcript();
      Run.Step step =
          new Run.Step(
              transcript.endedEarly() ? transcript.failedStep() : by.last().name(),
              known.get().outcome());
      return add(
              scenario,
              new Run(
                  by,
                  scenario.name(),
                  launch,
                  List.of(step),
                  transcript,
                  System.nanoTime(),
                  Run.Origin.EARLIER_SWEEP))
          .transcript();
    }
    Execution execution = execute(by, scenario);
    shared.offer(key, execution);
    Run run = read(execution, by, scenario, Run.Origin.THIS_ATTEMPT);
    fresh.put(key, new Answer(run.outcome(), run.transcript()));
    return run.transcript();
  }

  private Run read(Execution first, Interpreter by, Scenario scenario, Run.Origin origin) {
    try (Execution next = by.isReference() && first.size() > LARGE ? subjectToo(scenario) : null) {
      boolean spoilt = isOverlapped();
      room.take(spoilt ? 0 : first.size() + (next == null ? 0 : next.size()));
      Run run = add(scenario, first.read(scenario, origin, spoilt));
      if (next != null) {
        add(scenario, next.read(scenario, Run.Origin.THIS_ATTEMPT, spoilt));
      }
      if (spoilt) {
        throw new Overlap();
      }
      return run;
    }
  }

  /**
   * A large answer stays on disk while the subject runs, so that no worker holds room and waits.
   */
  private @Nullable Execution subjectToo(Scenario scenario) {
    Interpreter subject = testbed.config().subject();
    boolean isNext =
        of(scenario).isEmpty()
            && testbed.project().format().interpreters().contains(subject)
            && !isOverlapped();
    return isNext ? execute(subject, scenario) : null;
  }

  private Execution execute(Interpreter by, Scenario scenario) {
    Execution made = headstart.take(by, scenario);
    if (made == null && headstart.overlapped) {
      throw new Overlap();
    }
    Execution execution = made != null ? made : Execution.of(worker, job, by, scenario);
    wrote |= execution.wroteToTree();
    return execution;
  }

  private Run add(Scenario scenario, Run given) {
    Run run =
        testbed.project().version() == RecordVersion.V1 && sandbox.guard().isPresent()
            ? given.showing(given.transcript().map(Traces::withPidsOfAView))
            : given;
    all.add(run);
    of(scenario).add(run);
    return run;
  }

  private boolean isOverlapped() {
    return headstart.overlapped || worker.withOthers().filter(SharedTree::isWritten).isPresent();
  }

  void refuseOverlap() {
    if (isOverlapped()) {
      throw new Overlap();
    }
  }
}
