package dev.specsweep.classifier.cases;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.specsweep.classifier.Classifier;
import dev.specsweep.classifier.Judgement;
import dev.specsweep.classifier.Transcript;
import dev.specsweep.classifier.cause.Cause;
import dev.specsweep.classifier.cause.Channel;
import dev.specsweep.classifier.cause.Reason;
import dev.specsweep.classifier.cause.Verdict;
import dev.specsweep.classifier.where.Where;
import dev.specsweep.limits.Ending;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;

/** The rows of a file that reports its cases, and of each of those. */
public final class CaseTable {
  /**
   * A file's row, and its cases' by their names.
   *
   * @param setAside the rows that those which the config leaves out would have had
   * @param remarks what the subject reported and no row shows
   */
  public record Rows(
      Judgement file,
      Map<String, Judgement> cases,
      Map<String, Judgement> setAside,
      Remarks remarks) {
    public Rows(Judgement file) {
      this(file, Map.of(), Map.of(), Remarks.NONE);
    }
  }

  /**
   * What is worth a warning.
   *
   * @param glued lines that seem to hold a result after other output
   * @param passedTodos the names of cases that are marked as to do, and pass
   */
  public record Remarks(List<String> glued, List<String> passedTodos) {
    public static final Remarks NONE = new Remarks(List.of(), List.of());
  }

  private final CaseProtocol protocol;
  private final Classifier classifier;

  /** The two sides mostly give the same names, and many cases the same message. */
  private final Cache<String, String> names = Caffeine.newBuilder().build();

  private final Cache<String, CaseReport.Case> lines = Caffeine.newBuilder().build();
  private final Cache<String, Judgement> failures = Caffeine.newBuilder().build();

  /** A table for one file. */
  public CaseTable(CaseProtocol protocol, Classifier classifier) {
    this.protocol = protocol;
    this.classifier = classifier;
  }

  /**
   * A run that was cut off may have written half of its last line. Each of its processes may begin
   * with a byte-order mark.
   */
  private String text(Transcript run) {
    String text = run.text(protocol.stream());
    String whole =
        run.ending() instanceof Ending.Exited
            ? text
            : text.substring(0, text.lastIndexOf('\n') + 1);
    return whole.contains("\ufeff") ? whole.replaceAll("(?md)^\ufeff", "") : whole;
  }

  private CaseReport read(Transcript run) {
    return protocol.read(
        text(run), protocol.stream() == Channel.STDOUT ? run.stderr() : run.stdout(), lines);
  }

  private NamedCases named(List<CaseReport.Case> cases) {
    return new NamedCases(
        cases,
        new CaseNames(given -> names.get(given, raw -> classifier.redactor().name(masked(raw)))));
  }

  /** The name of the last case that a run reported. */
  public Optional<String> last(Transcript run) {
    return named(read(run).cases()).byName().keySet().stream().reduce((first, second) -> second);
  }

  /**
   * Judges a file. The subject is asked only if the reference, where there is one, got to its end.
   *
   * @param skip the config's reason to leave a case out, by its name and its row
   */
  public Rows judge(
      Optional<Transcript> reference,
      Supplier<Transcript> asked,
      BiFunction<String, Judgement, Optional<String>> skip) {
    Optional<CaseReport> theirs = reference.map(this::read);
    Optional<Judgement> unanswered =
        reference
            .flatMap(classifier::byReference)
            .or(
                () ->
                    reference
                        .filter(run -> run.endedEarly() || !gotToItsEnd(theirs.orElseThrow(), run))
                        .map(
                            run ->
                                classifier.judgement(
                                    Verdict.SKIP,
                                    Cause.of(new Reason.Reference("aborted"))
                                        .inStep(run.failedStep()))));
    if (unanswered.isPresent()) {
      return new Rows(unanswered.get());
    }
    Transcript subject = asked.get();
    Transcript wanted = reference.orElse(Transcript.SILENCE);
    // How far a stopped run got depends on the load.
    boolean counts = !subject.endedEarly() && Classifier.stop(subject.ending()).isEmpty();
    CaseReport reported =
        counts ? read(subject) : new CaseReport(List.of(), new CaseReport.Unstated());
    Function<Classifier, Judgement> ending =
        by ->
            by.bySubject(subject, () -> wanted, () -> unlessUnfinished(reported, subject, wanted));
    Judgement first = ending.apply(classifier);
    if (first.verdict() == Verdict.SKIP && reported.cases().isEmpty()) {
      return new Rows(first);
    }
    // A run that reported cases did not skip the file.
    Optional<Judgement> ended =
        Optional.of(
                first.verdict() == Verdict.SKIP
                    ? ending.apply(classifier.withRules(classifier.rules().withoutSkipped()))
                    : first)
            .filter(row -> !row.isMatch());

    List<String> glued =
        counts ? protocol.glued(text(subject), reported, lines).toList() : List.of();
    lines.invalidateAll();
    NamedCases ours = named(reported.cases());
    Map<String, Judgement> cases =
        cases(ours, named(theirs.map(CaseReport::cases).orElse(List.of())));
    Map<String, Judgement> setAside = new HashMap<>();
    for (Map.Entry<String, Judgement> row : cases.entrySet()) {
      skip.apply(row.getKey(), row.getValue())
          .ifPresent(
              why ->
                  setAside.put(
                      row.getKey(),
                      row.setValue(classifier.judgement(Verdict.SKIP, new Reason.Stated(why)))));
    }
    List<String> passedTodos =
        ours.byName().entrySet().stream()
            .filter(one -> one.getValue().state() == CaseReport.State.PASSED_TODO)
            .map(Map.Entry::getKey)
            .filter(name -> !setAside.containsKey(name))
            .toList();
    return new Rows(
        ended.orElseGet(() -> file(reported, subject, wanted, cases, glued)),
        cases,
        setAside,
        new Remarks(glued.stream().map(classifier.redactor()::cause).toList(), passedTodos));
  }

  /**
   * Where nothing marks the end, a failing status that no failed case explains shows an early one.
   */
  private boolean gotToItsEnd(CaseReport report, Transcript run) {
    return report.end() instanceof CaseReport.Unstated
        ? classifier.rules().finished().isPresent()
            || (isExplained(report, run, 0) && !diedBehindAShell(report, run))
        : report.end() instanceof CaseReport.Finished;
  }

  /**
   * A shell turns a signal into a status from 129 up. A runner may exit with its count of failures
   * instead.
   */
  private static boolean diedBehindAShell(CaseReport report, Transcript run) {
    int status = run.ending().status().shellCode();
    return status >= 126
        && status < 160
        && status != report.cases().stream().filter(CaseReport.Case::failed).count();
  }

  private boolean isExplained(CaseReport report, Transcript run, int wanted) {
    return run.succeeded()
        || classifier.rules().exit().agree(run.ending().status().shellCode(), wanted)
        || report.cases().stream().anyMatch(CaseReport.Case::failed);
  }

  /** A MATCH, or the CRASH of a run that died before its end or after it. */
  private Judgement unlessUnfinished(CaseReport ours, Transcript subject, Transcript wanted) {
    if (!gotToItsEnd(ours, subject)) {
      CaseReport.Unfinished end =
          ours.end() instanceof CaseReport.Unfinished stated
              ? stated
              : new CaseReport.Unfinished("aborted", "");
      return classifier.judgement(
          Verdict.CRASH,
          new Reason.Aborted(
              end.how(), end.reason().isEmpty() ? errorLine(subject) : masked(end.reason())));
    }
    return diedBehindAShell(ours, subject)
        ? classifier.unlessSignalled(Judgement.MATCH, subject, wanted.ending().status().shellCode())
        : Judgement.MATCH;
  }

  private Judgement file(
      CaseReport ours,
      Transcript subject,
      Transcript wanted,
      Map<String, Judgement> cases,
      List<String> glued) {
    if (!isExplained(ours, subject, wanted.ending().status().shellCode())) {
      return classifier.differs(
          new Reason.Status(subject.ending().status().shellCode(), 0, errorLine(subject)),
          Where.of(Where.Aspect.CASES).plus(Where.of(Where.Aspect.EXIT)));
    }
    Optional<String> hidden = glued.stream().filter(protocol::hidesAFailure).findFirst();
    if (hidden.isPresent()) {
      return classifier.differs(
          new Reason.Failed("a failure follows other output: " + masked(hidden.get())),
          Where.of(Where.Aspect.CASES).plus(Where.of(Where.Aspect.FAILS)));
    }
    if (cases.values().stream().anyMatch(row -> row.verdict() == Verdict.DIFF)) {
      return someCasesDiffer();
    }
    if (ours.cases().isEmpty()) {
      return ours.end() instanceof CaseReport.Finished end && !end.reason().isEmpty()
          ? classifier.skipped(end.reason())
          : classifier.judgement(Verdict.SKIP, new Reason.Stated("it reports no case"));
    }
    return Judgement.MATCH;
  }

  /** Comments on stderr are about single cases. */
  private String errorLine(Transcript run) {
    String stderr =
        protocol instanceof CaseProtocol.Tap
            ? run.stderr().replaceAll("(?m)^ *#.*\n", "")
            : run.stderr();
    return classifier.errorLine(new Transcript(run.ending(), run.stdout(), stderr));
  }

  private Judgement someCasesDiffer() {
    return classifier.differs(new Reason.Failed("cases"), Where.of(Where.Aspect.CASES));
  }

  private Map<String, Judgement> cases(NamedCases ours, NamedCases theirs) {
    Judgement failsToo = classifier.judgement(Verdict.SKIP, new Reason.Reference("fails too"));
    Judgement notRun =
        classifier.differs(new Reason.Failed("not run"), Where.of(Where.Aspect.NOT_RUN));
    Map<String, Judgement> rows = new LinkedHashMap<>();
    ours.byName()
        .forEach(
            (name, one) ->
                rows.put(
                    name,
                    one.failed()
                            && theirs.speaksFor(name, ours)
                            && requireNonNull(theirs.byName().get(name)).failed()
                        ? failsToo
                        : switch (one.state()) {
                          case PASSED -> Judgement.MATCH;
                          case SKIPPED, PASSED_TODO -> classifier.skipped(masked(one.message()));
                          case FAILED_BELOW -> someCasesDiffer();
                          case FAILED -> failures.get(one.message(), this::failure);
                        }));
    theirs
        .byName()
        .forEach(
            (name, one) -> {
              boolean excused = one.skipped() && theirs.speaksFor(name, ours);
              // A subtest is not reported where it passes, so its test's row stands for it.
              if (!excused && CaseNames.testOfSubtest(name).filter(rows::containsKey).isEmpty()) {
                rows.putIfAbsent(name, notRun);
              }
            });
    return rows;
  }

  private String masked(String message) {
    return classifier.rules().mask(protocol.stream(), message);
  }

  private Judgement failure(String message) {
    Judgement row =
        classifier.differs(new Reason.Failed(masked(message)), Where.of(Where.Aspect.FAILS));
    return row.cause().equals(Cause.NONE)
        ? classifier.differs(new Reason.Failed("failed"), row.where())
        : row;
  }
}
