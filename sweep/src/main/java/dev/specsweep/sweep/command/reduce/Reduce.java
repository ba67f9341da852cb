package dev.specsweep.sweep.command.reduce;

import static java.util.Objects.requireNonNull;

import dev.specsweep.classifier.Classifier;
import dev.specsweep.classifier.Judgement;
import dev.specsweep.classifier.cause.Verdict;
import dev.specsweep.classifier.text.Lines;
import dev.specsweep.classifier.text.UserPattern;
import dev.specsweep.limits.Bounds;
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
import dev.specsweep.sweep.exec.Job;
import dev.specsweep.sweep.exec.Result;
import dev.specsweep.sweep.format.Plan;
import dev.specsweep.sweep.format.Scenario;
import dev.specsweep.sweep.project.Project;
import dev.specsweep.sweep.schedule.Engine;
import dev.specsweep.sweep.spec.Listing;
import dev.specsweep.sweep.spec.Selection;
import dev.specsweep.sweep.spec.SplitCase;
import dev.specsweep.sweep.testbed.Testbed;
import dev.specsweep.sweep.text.Words;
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
  public record Request(
      String spec,
      Optional<Path> out,
      Duration budget,
      int workers,
      Optional<UserPattern> keep,
      Optional<String> test) {
    private UserTests tests() {
      return new UserTests(keep, test);
    }
  }

  /** Why it ended. */
  public enum End {
    MINIMAL,
    BUDGET,
    INTERRUPTED
  }

  /** What came of it. */
  public record Report(
      SpecId spec, String original, String reduced, Judgement judgement, int tries, End end) {}

  private final Request request;
  private final SpecId row;
  private final WorkFolder work;
  private final Engine engine;
  private final Consumer<String> status;

  private final Map<String, Judgement> interesting = new HashMap<>();
  private int tries;
  private boolean rowIsSteady;

  private Reduce(Request request, SpecId row, Workspace workspace, Consumer<String> status) {
    long deadline = System.nanoTime() + request.budget().toNanos();
    this.request = request;
    this.row = row;
    this.work = workspace.work();
    this.engine = workspace.engine(request.workers()).until(() -> System.nanoTime() - deadline > 0);
    this.status = status;
  }

  /** Reduces a spec, and tells {@code status} how it is going. */
  public static Report run(
      Project project, Request request, Context context, Consumer<String> status) {
    try (Workspace workspace = new Workspace(context)) {
      List<Testbed> testbeds = workspace.prepareOne(List.of(project), request.spec());
      Selection selection = testbeds.get(0).selection();
      request.out().ifPresent(out -> requireOutside(project, selection.suite(), out));
      Result original = workspace.engine(1).runOne(testbeds).get(0);
      SpecId row = selection.asked(request.spec(), original.cases().keySet());
      requireReducible(original, row, request.tests());
      return new Reduce(request, row, workspace, status).reduce(original);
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

  private static void requireReducible(Result original, SpecId row, UserTests tests) {
    Verdict verdict = original.rowOf(row).verdict();
    if (verdict != Verdict.DIFF && verdict != Verdict.CRASH) {
      throw new Fault(row + " is " + original.rowOf(row) + "; reduce takes a DIFF or a CRASH");
    }
    if (verdict == Verdict.DIFF && original.reference().isEmpty() && tests.isEmpty()) {
      throw new Fault(
          "without a reference, any cut that breaks the spec would look like this DIFF; say what shows the bug with --keep PATTERN or --test CMD");
    }
  }

  private Report reduce(Result original) {
    String text =
        isInput(original.job())
            ? original.job().input().stdin().orElseThrow()
            : original.job().testbed().files(Map.of()).require(original.spec());
    if (text.length() > LARGEST.bytes()) {
      throw new Fault(
          original.spec() + " is over the limit of " + LARGEST + "; cut it in half by hand first");
    }

    Function<List<String>, List<Boolean>> judge = texts -> judge(texts, original);
    Shrinker shrinker = new Shrinker(text, request.workers(), judge, this::progress);
    interesting.put(text, original.rowOf(row));
    End end = End.MINIMAL;
    try {
      request
          .tests()
          .objection(original, text, work, engine.stopping())
          .ifPresent(
              why -> {
                throw new Fault(why);
              });
      if (!judge.apply(List.of(text)).get(0)) {
        throw new Fault(
            original.spec()
                + " does not fail the same way twice; see what varies with `specsweep verify`");
      }
      rowIsSteady = original.rowOf(row).equals(interesting.get(text));
      progress("lines", text);
      shrinker.shrink();
    } catch (Cancelled e) {
      end = engine.context().interrupt().getAsBoolean() ? End.INTERRUPTED : End.BUDGET;
    }
    progress("done", shrinker.best());
    return new Report(
        row, text, shrinker.best(), requireNonNull(interesting.get(shrinker.best())), tries, end);
  }

  private List<Boolean> judge(List<String> texts, Result original) {
    Classifier classifier = original.job().testbed().classifierFor(original.spec());
    boolean byCause = original.reference().isPresent() || request.tests().isEmpty();
    Signature wanted = Signature.of(original, row, classifier, byCause);
    Map<String, Judgement> same = new ConcurrentHashMap<>();
    engine
        .resultsOf(texts.stream().map(text -> candidate(original, text)).toList())
        .parallelStream()
        .forEach(
            result -> {
              String text = textOf(result.job());
              if (wanted.admits(Signature.of(result, row, classifier, byCause))
                  && request.tests().objection(result, text, work, engine.stopping()).isEmpty()) {
                same.put(text, result.rowOf(row));
              }
            });
    if (rowIsSteady) {
      // A candidate whose row varies, where the spec's does not, prints garbage that a cut brought
      // in.
      engine
          .resultsOf(same.keySet().stream().map(text -> candidate(original, text)).toList())
          .forEach(
              again ->
                  same.computeIfPresent(
                      textOf(again.job()),
                      (text, first) -> first.equals(again.rowOf(row)) ? first : null));
    }
    tries += texts.size();
    interesting.putAll(same);
    return texts.stream().map(same::containsKey).toList();
  }

  private String textOf(Job candidate) {
    return isInput(candidate)
        ? candidate.input().stdin().orElseThrow()
        : requireNonNull(candidate.files().get(row.file()));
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
    Map<String, String> files = new HashMap<>(job.files());
    SplitCase.Input input = job.input();
    if (isInput(job)) {
      input = new SplitCase.Input(Optional.of(text), input.args(), input.env());
    } else {
      files.put(job.id().file(), text);
    }
    return new Job(
        job.testbed(),
        job.id(),
        lenient,
        job.settings().within(atMost(job.settings().bounds(), patience)),
        files,
        input,
        job.cache());
  }

  /** Of a case that has an input and no text, it is the input that shrinks. */
  private static boolean isInput(Job job) {
    return job.input().stdin().isPresent() && !job.files().containsKey(job.id().file());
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
    status.accept(way + ": " + size(best) + ", after " + tries + (tries == 1 ? " try" : " tries"));
  }

  /** As in "3 lines, 41 bytes". */
  public static String size(String text) {
    return Words.count((int) Lines.of(text).count(), "line")
        + ", "
        + Words.count(OsText.encode(text).length, "byte");
  }
}
