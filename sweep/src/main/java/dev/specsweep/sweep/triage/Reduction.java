package dev.specsweep.sweep.triage;

import static java.util.Objects.requireNonNull;

import dev.specsweep.classifier.Judgement;
import dev.specsweep.classifier.Side;
import dev.specsweep.classifier.Verdict;
import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.classifier.text.Lines;
import dev.specsweep.limits.ByteSize;
import dev.specsweep.limits.Cancelled;
import dev.specsweep.limits.Ending;
import dev.specsweep.limits.Fault;
import dev.specsweep.limits.WorkFolder;
import dev.specsweep.limits.os.Folders;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.causes.CauseShape;
import dev.specsweep.record.store.TextFiles;
import dev.specsweep.sweep.discovery.Listing;
import dev.specsweep.sweep.discovery.Selection;
import dev.specsweep.sweep.engine.Context;
import dev.specsweep.sweep.engine.Project;
import dev.specsweep.sweep.engine.Stopwatch;
import dev.specsweep.sweep.engine.Sweep;
import dev.specsweep.sweep.fixture.FixtureTree;
import dev.specsweep.sweep.format.SuiteFiles;
import dev.specsweep.sweep.pool.Result;
import dev.specsweep.sweep.pool.StandIns;
import dev.specsweep.sweep.view.Terminal;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** {@code reduce}: a small spec that fails as a large one does. */
public final class Reduction {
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
      String spec, String original, String reduced, Judgement judgement, int tries, End end) {}

  /** What a candidate must have in common with the spec. */
  private record Signature(Verdict verdict, String kind, Optional<Ending> reference) {
    static Signature of(Result result) {
      return new Signature(
          result.judgement().verdict(),
          CauseShape.kindOf(result.judgement().cause()),
          result.last(Side.REFERENCE).map(run -> run.outcome().ending()));
    }
  }

  private final Request request;
  private final Context context;
  private final Consumer<String> status;
  private final long deadline;
  private final Map<String, Judgement> interesting = new HashMap<>();
  private int tries;

  private Reduction(Request request, Context context, Consumer<String> status) {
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
    try (WorkFolder work = WorkFolder.open(context.caller().environment())) {
      Sweep sweep = new Sweep(work, project, selection.suite(), context, new Stopwatch());
      Result original = sweep.runOne(selection.specs().get(0));
      requireReducible(project, original);
      try (StandIns standIns =
          new StandIns(sweep.rig(), work, original.spec(), request.workers())) {
        return new Reduction(request, context, status)
            .reduce(original, sweep.rig().tree(), standIns);
      }
    }
  }

  private static void requireOutside(Project project, Listing suite, Path out) {
    Path folder =
        Stream.iterate(
                requireNonNull(out.normalize().getParent()), Objects::nonNull, Path::getParent)
            .filter(above -> Folders.isSame(above, suite.root()))
            .findFirst()
            .orElse(null);
    // Where the suite is the whole project, there is no outside, and only its specs are protected.
    boolean wholeProject = project.config().file().folder().startsWith(suite.root());
    if (folder != null
        && (!wholeProject
            || project.config().suite().selects(OsText.of(folder.relativize(out.normalize()))))) {
      throw new Fault(
          "--out: that file would be part of the suite, which reduce never edits; name one outside it");
    }
  }

  private static void requireReducible(Project project, Result original) {
    Verdict verdict = original.judgement().verdict();
    if (verdict != Verdict.DIFF && verdict != Verdict.CRASH) {
      throw new Fault(
          Escapes.escape(original.spec())
              + " is "
              + original.judgement()
              + "; reduce takes a DIFF or a CRASH");
    }
    if (verdict == Verdict.DIFF && !project.sides().contains(Side.REFERENCE)) {
      throw new Fault(
          "without a reference, any cut that breaks the spec would look like this DIFF; reduce it under a config that runs one");
    }
  }

  private Report reduce(Result original, FixtureTree tree, StandIns standIns) {
    Path file = tree.path(original.spec());
    if (file.toFile().length() > LARGEST.bytes()) {
      throw new Fault(
          Escapes.escape(original.spec())
              + " is over the limit of "
              + LARGEST
              + "; cut it in half by hand first");
    }
    String text = new SuiteFiles(tree.root(), Map.of()).require(original.spec());
    Duration took =
        original.runs().stream()
            .map(run -> run.outcome().usage().elapsed())
            .reduce(Duration.ZERO, Duration::plus);
    Duration patience = took.multipliedBy(PATIENCE).plus(LEAST_PATIENCE);
    Function<List<String>, List<Boolean>> judge =
        texts -> judge(texts, Signature.of(original), standIns, patience);
    Shrinker shrinker = new Shrinker(text, request.workers(), judge, this::progress);
    interesting.put(text, original.judgement());
    End end = End.MINIMAL;
    try {
      if (!judge.apply(List.of(text)).get(0)) {
        throw new Fault(
            Escapes.escape(original.spec())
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

  private List<Boolean> judge(
      List<String> texts, Signature wanted, StandIns standIns, Duration patience) {
    BooleanSupplier over =
        () -> context.interrupt().getAsBoolean() || System.nanoTime() - deadline > 0;
    long giveUp = System.nanoTime() + patience.toNanos();
    List<Optional<Result>> results =
        standIns.run(texts, () -> over.getAsBoolean() || System.nanoTime() - giveUp > 0);
    if (over.getAsBoolean()) {
      throw new Cancelled();
    }
    tries += texts.size();
    List<Boolean> verdicts = new ArrayList<>();
    for (int i = 0; i < texts.size(); i++) {
      Optional<Result> same = results.get(i).filter(result -> Signature.of(result).equals(wanted));
      if (same.isPresent()) {
        interesting.put(texts.get(i), same.get().judgement());
      }
      verdicts.add(same.isPresent());
    }
    return verdicts;
  }

  private void progress(String way, String best) {
    interesting.keySet().retainAll(Set.of(best));
    request.out().ifPresent(out -> TextFiles.replace(out, best));
    status.accept(way + ": " + size(best) + ", after " + tries + " tries");
  }

  /** As in "3 lines, 41 bytes". */
  public static String size(String text) {
    return Terminal.count((int) Lines.of(text).count(), "line")
        + ", "
        + Terminal.count(OsText.encode(text).length, "byte");
  }
}
