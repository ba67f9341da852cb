package dev.specsweep.sweep.command.reduce;

import static java.util.Objects.requireNonNull;

import dev.specsweep.classifier.Judgement;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.sweep.exec.Job;
import dev.specsweep.sweep.exec.Result;
import dev.specsweep.sweep.schedule.Engine;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** The search for a small text that still shows a goal's failure. */
public final class Reduction {
  /**
   * Starting the workers costs as much as several quick runs, so more of those are tried at once.
   */
  private static final Duration QUICK = Duration.ofMillis(30);

  private final Goal goal;
  private final Job job;
  private final UserTests tests;
  private final Engine engine;
  private final Map<String, Result> interesting = new HashMap<>();
  private String best;
  private int tries;

  Reduction(Goal goal, Job job, UserTests tests, Engine engine) {
    this.goal = goal;
    this.job = job;
    this.tests = tests;
    this.engine = engine;
    this.best = Candidates.textOf(job);
    interesting.put(best, goal.original());
  }

  /**
   * One that keeps the kind of a failure which is known to repeat, and lets its values change.
   *
   * @param job stands for the original's own in making candidates
   */
  public static Reduction ofKind(
      Result original, Job job, SpecId row, UserTests tests, Engine engine) {
    Signature kind = Signature.of(original, row, Signature.Detail.KIND);
    return new Reduction(
        new Goal(original, row, Signature.Detail.KIND, kind, 1, 1, false), job, tests, engine);
  }

  /**
   * Goes on until no cut helps, and tells the way of cutting after each step.
   *
   * @throws Cancelled if the engine stops first
   */
  public void shrink(Consumer<String> progress) {
    int atOnce =
        engine.workers()
            * (goal.original().elapsed().compareTo(QUICK) < 0 && tests.command().isEmpty() ? 3 : 1);
    new Shrinker(
            best,
            atOnce,
            this::judge,
            (way, text) -> {
              best = text;
              interesting.keySet().retainAll(Set.of(text));
              progress.accept(way);
            })
        .shrink();
  }

  public String best() {
    return best;
  }

  /** The row of the best text. */
  public Judgement row() {
    return bestRun().unmasked(goal.row());
  }

  public Result bestRun() {
    return requireNonNull(interesting.get(best));
  }

  int tries() {
    return tries;
  }

  /** Runs candidates until each has shown the failure often enough, or has had its chances. */
  public List<Boolean> judge(List<String> texts) {
    Map<String, Trial> trials = new HashMap<>();
    texts.forEach(text -> trials.put(text, new Trial(text)));
    for (List<String> open = texts; !open.isEmpty(); ) {
      engine
          .resultsOf(
              open.stream()
                  .map(text -> Candidates.of(job, goal.original().elapsed(), text))
                  .toList())
          .parallelStream()
          .forEach(run -> requireNonNull(trials.get(Candidates.textOf(run.job()))).add(run));
      open = open.stream().filter(text -> requireNonNull(trials.get(text)).isOpen()).toList();
    }
    tries += texts.size();
    trials.values().stream()
        .filter(Trial::counts)
        .forEach(trial -> interesting.put(trial.text, trial.runs.get(0)));
    return texts.stream().map(interesting::containsKey).toList();
  }

  /** The runs of one candidate. */
  private final class Trial {
    private final String text;
    private final List<Result> runs = new ArrayList<>();
    private int misses;
    private boolean refused;

    Trial(String text) {
      this.text = text;
    }

    void add(Result run) {
      if (!goal.isShownBy(run)) {
        refused = ++misses > goal.misses();
        return;
      }
      misses = 0;
      Judgement row = run.unmasked(goal.row());
      // A row that varies, where the spec's does not, has garbage that a cut brought in.
      refused =
          runs.isEmpty()
              ? tests.objection(run, text, engine.stopping()).isPresent()
              : goal.steady() && !runs.get(0).unmasked(goal.row()).equals(row);
      runs.add(run);
    }

    boolean counts() {
      return !refused && runs.size() == goal.showings();
    }

    boolean isOpen() {
      return !refused && !counts();
    }
  }
}
