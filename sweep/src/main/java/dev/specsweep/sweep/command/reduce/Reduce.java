package dev.specsweep.sweep.command.reduce;

import static java.util.Objects.requireNonNull;

import dev.specsweep.classifier.Judgement;
import dev.specsweep.classifier.cause.Verdict;
import dev.specsweep.classifier.text.Lines;
import dev.specsweep.limits.Bounds;
import dev.specsweep.limits.ByteSize;
import dev.specsweep.limits.Cancelled;
import dev.specsweep.limits.Ending;
import dev.specsweep.limits.Fault;
import dev.specsweep.limits.Folders;
import dev.specsweep.limits.WorkFolder;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.causes.CauseShape;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.record.text.TextFiles;
import dev.specsweep.sweep.Context;
import dev.specsweep.sweep.Words;
import dev.specsweep.sweep.exec.CachedAnswers;
import dev.specsweep.sweep.exec.Job;
import dev.specsweep.sweep.exec.Result;
import dev.specsweep.sweep.format.Plan;
import dev.specsweep.sweep.format.Scenario;
import dev.specsweep.sweep.project.Project;
import dev.specsweep.sweep.schedule.Scheduler;
import dev.specsweep.sweep.spec.Listing;
import dev.specsweep.sweep.spec.Selection;
import dev.specsweep.sweep.testbed.Testbed;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;

/** {@code reduce}: a small spec that fails as a large one does. */
public final class Reduce {
  /** A candidate that takes this many times as long as the spec did has lost the end of a loop. */
  private static final int PATIENCE = 10;

  private static final Duration LEAST_PATIENCE = Duration.ofSeconds(1);
  private static final ByteSize LARGEST = ByteSize.mebibytes(4);

  /** What to reduce, and where its best result so far is kept. */
  public record Request(String spec, Optional<Path> out, Duration budget, int workers) {}

  /** Why it ended. */
  public enum End {
    MINIMAL,
    BUDGET,
    INTERRUPTED
  }

  /** What came of it. */
  public record Report(
      SpecId spec, String original, String reduced, Judgement judgement, int tries, End end) {}

  /** What a candidate must have in common with the spec. */
  private record Signature(Verdict verdict, String kind, Optional<Ending> reference) {
    static Signature of(Result result) {
      return new Signature(
          result.judgement().verdict(),
          CauseShape.kindOf(result.judgement().cause()),
          result.reference().map(run -> run.outcome().ending()));
    }
  }

  private final Request request;
  private final Context context;
  private final Consumer<String> status;
  private final long deadline;
  private final Map<String, Judgement> interesting = new HashMap<>();
  private int tries;

  private Reduce(Request request, Context context, Consumer<String> status) {
    this.request = request;
    this.context = context;
    this.status = status;
    this.deadline = System.nanoTime() + request.budget().toNanos();
  }

  /** Reduces a spec, and tells {@code status} how it is going. */
  public static Report run(
      Project project, Request request, Context context, Consumer<String> status) {
    Selection selection = project.selectOne(request.spec());
    request.out().ifPresent(out -> requireOutside(project, selection.suite(), out));
    try (WorkFolder work = context.openWorkFolder()) {
      Testbed testbed = Testbed.open(work, project, selection.suite(), context);
      Result original = new Scheduler(testbed, 1).runOne(selection.specs().get(0));
      requireReducible(project, original);
      return new Reduce(request, context, status).reduce(original, testbed);
    }
  }

  private static void requireOutside(Project project, Listing suite, Path out) {

    // Where the suite is the whole project, there is no outside, and only its specs are protected.
    boolean wholeProject = project.config().file().folder().startsWith(suite.root());
    if (Folders.nameBelow(out, suite.root())
        .filter(name -> !wholeProject || project.config().suite().selects(name))
        .isPresent()) {
      throw new Fault(
          "--out: that file would be part of the suite, which reduce never edits; name one outside it");
    }
  }

  private static void requireReducible(Project project, Result original) {
    Verdict verdict = original.judgement().verdict();
    if (verdict != Verdict.DIFF && verdict != Verdict.CRASH) {
      throw new Fault(
          original.spec() + " is " + original.judgement() + "; reduce takes a DIFF or a CRASH");
    }
    if (verdict == Verdict.DIFF && project.reference().isEmpty()) {
      throw new Fault(
          "without a reference, any cut that breaks the spec would look like this DIFF; reduce it under a config that runs one");
    }
  }

  private Report reduce(Result original, Testbed testbed) {
    Path file = testbed.tree().path(original.spec().file());
    if (file.toFile().length() > LARGEST.bytes()) {
      throw new Fault(
          original.spec() + " is over the limit of " + LARGEST + "; cut it in half by hand first");
    }
    String text = testbed.files(Map.of()).require(original.spec());
    Scheduler scheduler =
        new Scheduler(
            testbed,
            request.workers(),
            CachedAnswers.NONE,
            () -> context.interrupt().getAsBoolean() || System.nanoTime() - deadline > 0);
    Function<List<String>, List<Boolean>> judge = texts -> judge(texts, original, scheduler);
    Shrinker shrinker = new Shrinker(text, request.workers(), judge, this::progress);
    interesting.put(text, original.judgement());
    End end = End.MINIMAL;
    try {
      if (!judge.apply(List.of(text)).get(0)) {
        throw new Fault(
            original.spec()
                + " does not fail the same way twice; see what varies with `specsweep verify`");
      }
      progress("lines", text);
      shrinker.shrink();
    } catch (Cancelled e) {
      end = context.interrupt().getAsBoolean() ? End.INTERRUPTED : End.BUDGET;
    }
    progress("done", shrinker.best());
    return new Report(
        original.spec(),
        text,
        shrinker.best(),
        requireNonNull(interesting.get(shrinker.best())),
        tries,
        end);
  }

  private List<Boolean> judge(List<String> texts, Result original, Scheduler scheduler) {
    Signature wanted = Signature.of(original);
    Map<String, Judgement> same = new ConcurrentHashMap<>();
    scheduler.run(
        texts.stream().map(text -> candidate(original, text)).toList(),
        result -> {
          if (Signature.of(result).equals(wanted)) {
            same.put(
                requireNonNull(result.job().files().get(original.spec().file())),
                result.judgement());
          }
        });
    tries += texts.size();
    interesting.putAll(same);
    return texts.stream().map(same::containsKey).toList();
  }

  /** The spec's job with another text. A text that the format refuses is skipped. */
  private static Job candidate(Result original, String text) {
    Job job = original.job();
    Plan lenient =
        (spec, files) -> {
          try {
            return job.plan().scenarios(spec, files);
          } catch (Fault e) {
            return List.of(Scenario.skipped("unreadable"));
          }
        };
    Duration patience = original.elapsed().multipliedBy(PATIENCE).plus(LEAST_PATIENCE);
    return new Job(
        job.id(),
        lenient,
        job.settings().within(atMost(job.settings().bounds(), patience)),
        Map.of(job.id().file(), text));
  }

  private static Bounds atMost(Bounds bounds, Duration time) {
    Duration cpu = Collections.min(List.of(bounds.cpu(), time));
    Duration wall = Collections.min(List.of(bounds.wall(), time));
    return new Bounds(
        cpu,
        wall.toMillis() / (double) cpu.toMillis(),
        bounds.memory(),
        bounds.output(),
        bounds.scratch(),
        bounds.processes());
  }

  private void progress(String way, String best) {
    interesting.keySet().retainAll(Set.of(best));
    request.out().ifPresent(out -> TextFiles.replace(out, best));
    status.accept(way + ": " + size(best) + ", after " + tries + " tries");
  }

  /** As in "3 lines, 41 bytes". */
  public static String size(String text) {
    return Words.count((int) Lines.of(text).count(), "line")
        + ", "
        + Words.count(OsText.encode(text).length, "byte");
  }
}
