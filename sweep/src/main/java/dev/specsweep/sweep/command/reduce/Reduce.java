package dev.specsweep.sweep.command.reduce;

import static java.util.Objects.requireNonNull;

import dev.specsweep.classifier.Judgement;
import dev.specsweep.classifier.cause.Verdict;
import dev.specsweep.classifier.text.Lines;
import dev.specsweep.classifier.text.UserPattern;
import dev.specsweep.limits.ByteSize;
import dev.specsweep.limits.Cancelled;
import dev.specsweep.limits.Fault;
import dev.specsweep.limits.WorkFolder;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.files.RealPaths;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.record.text.TextFiles;
import dev.specsweep.sweep.command.Workspace;
import dev.specsweep.sweep.context.Context;
import dev.specsweep.sweep.exec.Result;
import dev.specsweep.sweep.project.Project;
import dev.specsweep.sweep.schedule.Engine;
import dev.specsweep.sweep.spec.Listing;
import dev.specsweep.sweep.spec.Selection;
import dev.specsweep.sweep.testbed.Testbed;
import dev.specsweep.sweep.text.Words;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** {@code reduce}: a small spec that fails as a large one does. */
public final class Reduce {
  private static final ByteSize LARGEST = ByteSize.mebibytes(4);

  /**
   * What to reduce, and where its best result so far is kept.
   *
   * @param repeat how many runs tell whether the spec fails, and how often
   * @param anyValues whether the values of a DIFF may change
   */
  public record Request(
      String spec,
      Optional<Path> out,
      Duration budget,
      int workers,
      int repeat,
      boolean anyValues,
      Optional<UserPattern> keep,
      Optional<String> test) {
    UserTests tests() {
      return new UserTests(keep, test);
    }
  }

  /** Why it ended. */
  public enum End {
    MINIMAL,
    BUDGET,
    INTERRUPTED
  }

  /**
   * What came of it.
   *
   * @param shown how many of the whole spec's {@code runs} had the failure
   * @param keptValues whether the result is a DIFF with the very values of the spec's row
   */
  public record Report(
      SpecId spec,
      String original,
      String reduced,
      Judgement judgement,
      int tries,
      End end,
      int shown,
      int runs,
      boolean keptValues) {}

  private final Request request;
  private final Goal goal;
  private final WorkFolder work;
  private final Engine engine;
  private final Consumer<String> status;

  private final Map<String, Judgement> interesting = new HashMap<>();
  private int tries;

  private Reduce(Request request, Goal goal, Workspace workspace, Consumer<String> status) {
    long deadline = System.nanoTime() + request.budget().toNanos();
    this.request = request;
    this.goal = goal;
    this.work = workspace.work();
    this.engine = workspace.engine(request.workers()).until(() -> System.nanoTime() - deadline > 0);
    this.status = status;
  }

  /** Reduces a spec, and tells {@code status} how it is going. */
  public static Report run(
      Project project, Request request, Context context, Consumer<String> status) {
    try (Workspace workspace = new Workspace(context)) {
      List<Testbed> testbeds =
          workspace.prepareOne(List.of(WithReference.project(project)), request.spec());
      Selection selection = testbeds.get(0).selection();
      request.out().ifPresent(out -> requireOutside(project, selection.suite(), out));
      Result first = workspace.engine(1).runOne(testbeds).get(0);
      SpecId row = selection.asked(request.spec(), first.cases().keySet());
      Goal goal = Goal.of(first, row, request, workspace.engine(request.workers()));
      return new Reduce(request, goal, workspace, status).reduce();
    }
  }

  private static void requireOutside(Project project, Listing suite, Path out) {

    // Where the suite is the whole project, there is no outside, and only its specs are protected.
    boolean wholeProject = project.config().file().folder().startsWith(suite.root());
    if (RealPaths.nameBelow(out, suite.root())
        .filter(name -> !wholeProject || project.config().suite().selects(name))
        .isPresent()) {
      throw new Fault(
          "--out: that file would be part of the suite, which reduce never edits; name one outside it");
    }
  }

  private Report reduce() {
    Result original = goal.original();
    String text = Candidates.textOf(original.job());
    if (text.length() > LARGEST.bytes()) {
      throw new Fault(
          original.spec() + " is over the limit of " + LARGEST + "; cut it in half by hand first");
    }

    Shrinker shrinker = new Shrinker(text, request.workers(), this::judge, this::progress);
    interesting.put(text, goal.judgement());
    End end = End.MINIMAL;
    try {
      request
          .tests()
          .objection(original, text, work, engine.stopping())
          .ifPresent(
              why -> {
                throw new Fault(why);
              });
      progress("lines", text);
      shrinker.shrink();
    } catch (Cancelled e) {
      end = engine.context().interrupt().getAsBoolean() ? End.INTERRUPTED : End.BUDGET;
    }
    progress("done", shrinker.best());
    return new Report(
        goal.row(),
        text,
        shrinker.best(),
        requireNonNull(interesting.get(shrinker.best())),
        tries,
        end,
        goal.shown(),
        goal.runs(),
        goal.detail() == Signature.Detail.VALUES && goal.verdict() == Verdict.DIFF);
  }

  /** Runs candidates until each has shown the failure often enough, or has had its chances. */
  private List<Boolean> judge(List<String> texts) {
    Map<String, Trial> trials = new HashMap<>();
    texts.forEach(text -> trials.put(text, new Trial(text)));
    for (List<String> open = texts; !open.isEmpty(); ) {
      engine
          .resultsOf(open.stream().map(text -> Candidates.of(goal.original(), text)).toList())
          .parallelStream()
          .forEach(run -> requireNonNull(trials.get(Candidates.textOf(run.job()))).add(run));
      open = open.stream().filter(text -> requireNonNull(trials.get(text)).isOpen()).toList();
    }
    tries += texts.size();
    trials.values().stream()
        .filter(Trial::counts)
        .forEach(trial -> interesting.put(trial.text, trial.rows.get(0)));
    return texts.stream().map(interesting::containsKey).toList();
  }

  /** The runs of one candidate. */
  private final class Trial {
    private final String text;
    private final List<Judgement> rows = new ArrayList<>();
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
          rows.isEmpty()
              ? request.tests().objection(run, text, work, engine.stopping()).isPresent()
              : goal.steady() && !rows.contains(row);
      rows.add(row);
    }

    boolean counts() {
      return !refused && rows.size() == goal.showings();
    }

    boolean isOpen() {
      return !refused && !counts();
    }
  }

  private void progress(String way, String best) {
    interesting.keySet().retainAll(Set.of(best));
    request.out().ifPresent(out -> TextFiles.replace(out, best));
    status.accept(way + ": " + size(best) + ", after " + tries + (tries == 1 ? " try" : " tries"));
  }

  /** As in "3 lines, 41 bytes". */
  public static String size(String text) {
    return Words.count((int) Lines.of(text).count(), "line")
        + ", "
        + Words.count(OsText.encode(text).length, "byte");
  }
}
