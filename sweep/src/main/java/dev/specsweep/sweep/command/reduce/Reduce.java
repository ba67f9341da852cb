package dev.specsweep.sweep.command.reduce;

import dev.specsweep.classifier.Judgement;
import dev.specsweep.classifier.cause.Verdict;
import dev.specsweep.classifier.text.Lines;
import dev.specsweep.classifier.text.UserPattern;
import dev.specsweep.limits.Cancelled;
import dev.specsweep.limits.Fault;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.record.text.TextFiles;
import dev.specsweep.sweep.command.Target;
import dev.specsweep.sweep.command.WithReference;
import dev.specsweep.sweep.command.Workspace;
import dev.specsweep.sweep.context.Context;
import dev.specsweep.sweep.exec.Result;
import dev.specsweep.sweep.project.Project;
import dev.specsweep.sweep.schedule.Engine;
import dev.specsweep.sweep.testbed.Testbed;
import dev.specsweep.sweep.text.Words;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** {@code reduce}: a small spec that fails as a large one does. */
public final class Reduce {

  /**
   * What to reduce, and where its best result so far is kept.
   *
   * @param repeat how many runs tell whether the spec fails, and how often
   * @param anyValues whether the values of a DIFF may change
   */
  public record Request(
      Target target,
      Optional<Path> out,
      Duration budget,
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

  private Reduce() {}

  /** Reduces a spec, and tells {@code status} how it is going. */
  public static Report run(
      Project project, Request request, Context context, Consumer<String> status) {
    try (Workspace workspace = new Workspace(context)) {
      List<Testbed> testbeds =
          request.target().prepare(workspace, List.of(WithReference.project(project)));
      if (request.out().filter(project::wouldTakeIn).isPresent()) {
        throw new Fault(
            "--out: that file would be part of the suite, which reduce never edits; name one outside it");
      }
      testbeds.get(0).sandboxes().requireProtection();
      Result first = request.target().run(testbeds, workspace.engine().withWorkers(1)).get(0);
      Engine engine = workspace.engine();
      return reduce(
          Goal.of(first, request.target().rowIn(first), request, engine), request, engine, status);
    }
  }

  private static Report reduce(Goal goal, Request request, Engine engine, Consumer<String> status) {
    Result original = goal.original();
    String text = Candidates.textOf(original.job());
    if (text.length() > Target.LARGEST.bytes()) {
      throw new Fault(
          original.spec()
              + " is over the limit of "
              + Target.LARGEST
              + "; cut it in half by hand first");
    }
    Engine timed = engine.within(request.budget());
    Reduction reduction = new Reduction(goal, original.job(), request.tests(), timed);
    Consumer<String> progress =
        way -> {
          request.out().ifPresent(out -> TextFiles.replace(out, reduction.best()));
          status.accept(
              way + ": " + size(reduction.best()) + ", after " + Words.tries(reduction.tries()));
        };
    End end = End.MINIMAL;
    try {
      request
          .tests()
          .objection(original, text, timed.stopping())
          .ifPresent(
              why -> {
                throw new Fault(why);
              });
      progress.accept("lines");
      reduction.shrink(progress);
    } catch (Cancelled e) {
      end = engine.context().interrupt().getAsBoolean() ? End.INTERRUPTED : End.BUDGET;
    }
    progress.accept("done");
    return new Report(
        goal.row(),
        text,
        reduction.best(),
        reduction.row(),
        reduction.tries(),
        end,
        goal.shown(),
        goal.runs(),
        goal.detail() == Signature.Detail.VALUES && goal.verdict() == Verdict.DIFF);
  }

  /** As in "3 lines, 41 bytes". */
  public static String size(String text) {
    return Words.count((int) Lines.of(text).count(), "line")
        + ", "
        + Words.count(OsText.encode(text).length, "byte");
  }
}
