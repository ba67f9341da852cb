package dev.specsweep.sweep.command.deep;

import static java.util.Objects.requireNonNull;

import dev.specsweep.classifier.Classifier;
import dev.specsweep.classifier.Judgement;
import dev.specsweep.classifier.Transcript;
import dev.specsweep.classifier.cause.Reason;
import dev.specsweep.classifier.cause.Verdict;
import dev.specsweep.classifier.where.Where;
import dev.specsweep.limits.Ending;
import dev.specsweep.record.causes.CauseShapes;
import dev.specsweep.record.causes.Obstacle;
import dev.specsweep.record.store.Row;
import dev.specsweep.sweep.command.reduce.Candidates;
import dev.specsweep.sweep.command.stack.Debugger;
import dev.specsweep.sweep.command.stack.NativeStack;
import dev.specsweep.sweep.config.Interpreter;
import dev.specsweep.sweep.exec.Job;
import dev.specsweep.sweep.exec.Result;
import dev.specsweep.sweep.exec.RunResult;
import dev.specsweep.sweep.format.Plan;
import dev.specsweep.sweep.format.Scenario;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The search for one spec's obstacles. It adds the spec's pieces one by one, and where the subject
 * then differs from the reference, it notes the cause and leaves that piece out. It asks for one
 * job at a time, so that the probes of many specs share the engine.
 */
final class Probe {
  private static final int MOST_JOBS = 300;

  /** Each crash or hang costs a debugger's run, or a whole bound. */
  private static final int MOST_DEATHS = 3;

  private static final int LONGEST_EXAMPLE = 4000;

  private final Job whole;
  private final boolean cuts;
  private final CauseShapes shapes;
  private final Optional<Debugger> debugger;
  private final List<Obstacle> obstacles = new ArrayList<>();
  private @Nullable Job next;
  private Consumer<Result> then;
  private @Nullable Result first;
  private Pieces pieces = Pieces.of("");
  private int jobs;
  private int deaths;

  /** The pieces so far on which both sides agree, and what the reference prints for them. */
  private String kept = "";

  private String keptOutput = "";
  private boolean droppedAny;

  /** The next piece, and how many from there on have gone well in a row. */
  private int at;

  private int streak;

  Probe(Job whole, boolean cuts, CauseShapes shapes, Optional<Debugger> debugger) {
    this.whole = whole;
    this.cuts = cuts;
    this.shapes = shapes;
    this.debugger = debugger;
    this.next = whole;
    this.then = this::begin;
  }

  /** The job that it needs next; empty once it is done. */
  Optional<Job> next() {
    return Optional.ofNullable(next);
  }

  void take(Result result) {
    next = null;
    jobs++;
    then.accept(result);
  }

  Row row() {
    return new Row(whole.id(), requireNonNull(first).judgement());
  }

  List<Obstacle> obstacles() {
    return obstacles;
  }

  static boolean fails(Judgement row) {
    return !row.isMatch() && !row.sumsUpCases() && (row.compared() || row.isSkippedBySubject());
  }

  private void ask(Job job, Consumer<Result> after) {
    next = job;
    then = after;
  }

  private void begin(Result result) {
    first = result;
    if (cuts
        && fails(result.judgement())
        && result.wanted().flatMap(Transcript::couldNotLoad).isEmpty()) {
      pieces = Pieces.of(Candidates.textOf(whole));
    }
    add(1, 1);
  }

  /**
   * Tries so many more pieces.
   *
   * @param fewest fewer than so many are known to make no program
   */
  private void add(int wanted, int fewest) {
    int count = Math.min(wanted, pieces.all().size() - at);
    if (count < fewest || jobs >= MOST_JOBS || deaths >= MOST_DEATHS) {
      end();
      return;
    }
    String text = pieces.text(at, at + count);
    ask(
        jobOf(kept + text, true),
        result -> {
          if (isProgram(result) && !fails(result.unmasked())) {
            kept += text;
            keptOutput = result.reference().orElseThrow().transcript().stdout();
            at += count;
            streak += count;
            add(Math.max(1, streak - 1), 1);
          } else if (count > fewest) {
            streak = 0;
            add(Math.max(fewest, count / 2), fewest);
          } else if (isProgram(result)) {
            note(result, text, () -> drop(count));
          } else if (!droppedAny) {
            add(count + 1, count + 1);
          } else {
            // If the spec itself can end here, these pieces need one that was dropped.
            ask(
                jobOf(pieces.text(0, at + count), false),
                prefix -> {
                  if (isProgram(prefix)) {
                    drop(count);
                  } else {
                    add(count + 1, count + 1);
                  }
                });
          }
        });
  }

  private void drop(int count) {
    droppedAny = true;
    at += count;
    streak = 0;
    add(1, 1);
  }

  private static boolean isProgram(Result result) {
    return result.reference().filter(run -> run.transcript().succeeded()).isPresent();
  }

  /** The job of some pieces. The subject runs only if the reference takes them. */
  private Job jobOf(String text, boolean compares) {
    Plan guests = whole.testbed().project().format().forGuests(true);
    Interpreter reference = whole.testbed().config().requireReference();
    Plan plan =
        (spec, files) ->
            guests.scenarios(spec, files).stream()
                .map(
                    one ->
                        one.with(
                            UnaryOperator.identity(),
                            (sides, classifier) ->
                                (one.visible(reference, sides.reference()).succeeded() && compares
                                        ? one
                                        : Scenario.skipped("no program"))
                                    .judge(sides, classifier)))
                .toList();
    Duration usual =
        requireNonNull(first).runs().stream()
            .filter(run -> !(run.outcome().ending() instanceof Ending.Exceeded))
            .map(
                run -> run.outcome().usage().elapsed().multipliedBy(run.by().isReference() ? 5 : 1))
            .max(Comparator.naturalOrder())
            .orElse(Duration.ofSeconds(1));
    return Candidates.of(whole.by(plan), usual, pieces.header() + text);
  }

  private void note(Result result, String text, Runnable after) {
    Row row = new Row(whole.id(), result.unmasked());
    boolean died = Debugger.hasAStack(result);
    deaths += died ? 1 : 0;
    int line = whole.testbed().files(Map.of()).lineInFile(whole.id(), pieces.all().get(at).line());
    String withKept = kept + text;
    if (!isInTheSpec(result)
        || (!died && obstacles.stream().anyMatch(old -> shapes.areAlike(old.row(), row)))) {
      after.run();
    } else if (kept.isEmpty()) {
      keep(result, row, text, line, after);
    } else {
      ask(
          jobOf(text, true),
          alone ->
              keep(
                  result,
                  row,
                  shapes.areAlike(new Row(whole.id(), alone.unmasked()), row) ? text : withKept,
                  line,
                  after));
    }
  }

  /** Without the dropped pieces, a piece may take a path that the spec never takes. */
  private boolean isInTheSpec(Result result) {
    String output = result.reference().orElseThrow().transcript().stdout();
    return !droppedAny
        || requireNonNull(first)
            .wanted()
            .map(
                wanted ->
                    output.startsWith(keptOutput)
                        && wanted.stdout().contains(output.substring(keptOutput.length())))
            .orElse(true);
  }

  private void keep(Result result, Row row, String program, int line, Runnable after) {
    String example = Pieces.trimmed(program);
    Consumer<String> placed =
        place -> {
          obstacles.add(
              new Obstacle(row, place, example.length() > LONGEST_EXAMPLE ? "" : example, line));
          after.run();
        };
    if (debugger.isPresent() && Debugger.hasAStack(result)) {
      ask(
          debugger.get().jobFor(result),
          traced ->
              placed.accept(Debugger.stackIn(traced, result).map(NativeStack::place).orElse("")));
    } else {
      placed.accept("");
    }
  }

  private void end() {
    Result result = requireNonNull(first);
    // A spec skips itself for want of what its other pieces then miss.
    if (!obstacles.stream().allMatch(one -> CauseShapes.isSkip(one.row().judgement()))) {
      obstacles.removeIf(one -> CauseShapes.isSkip(one.row().judgement()));
    }
    Optional<Judgement> otherError = otherError(result);
    Row own = new Row(result.spec(), otherError.orElse(result.judgement()));
    // An error after some output may only follow from an earlier difference. One before it cannot.
    boolean isSure =
        otherError.isPresent()
            || (own.judgement().cause().reason() instanceof Reason.Status
                && own.judgement().where().failsFromTheStart());
    boolean isMissing =
        obstacles.isEmpty()
            || (isSure && obstacles.stream().noneMatch(one -> shapes.areAlike(one.row(), own)));
    result.cases().entrySet().stream()
        .filter(one -> fails(one.getValue()) && !one.getValue().where().has(Where.Aspect.NOT_RUN))
        .forEach(
            one ->
                obstacles.add(
                    Obstacle.of(new Row(result.spec().withCase(one.getKey()), one.getValue()))));
    if (isMissing && fails(result.judgement())) {
      keep(result, own, "", own.judgement().cause().line().orElse(0), () -> {});
    }
  }

  /**
   * In a spec that is meant to fail, the subject's own error if that is another. No piece can show
   * it.
   */
  private static Optional<Judgement> otherError(Result result) {
    Classifier classifier = result.classifier();
    Optional<String> wanted =
        result
            .wanted()
            .filter(run -> !run.succeeded() && run.couldNotLoad().isEmpty())
            .map(run -> classifier.anyErrorLine(run, ""));
    return result
        .subject()
        .map(RunResult::transcript)
        .filter(
            run ->
                wanted.isPresent()
                    && !run.succeeded()
                    && result.judgement().verdict() == Verdict.DIFF
                    && result.cases().isEmpty())
        .map(
            run ->
                new Reason.Status(
                    run.ending().status().shellCode(), 0, classifier.anyErrorLine(run, "")))
        .filter(status -> !status.error().isEmpty() && !status.error().equals(wanted.orElseThrow()))
        .map(status -> classifier.judgement(Verdict.DIFF, status));
  }
}
