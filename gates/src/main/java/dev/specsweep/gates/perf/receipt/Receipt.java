package dev.specsweep.gates.perf.receipt;

import static java.util.stream.Collectors.joining;

import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.classifier.text.Lines;
import dev.specsweep.gates.GateResult;
import dev.specsweep.gates.Input;
import dev.specsweep.gates.Violation;
import dev.specsweep.gates.perf.compare.Comparison;
import dev.specsweep.gates.perf.compare.Grade;
import dev.specsweep.gates.perf.measure.PerfJson;
import dev.specsweep.gates.perf.measure.PerfPlan;
import dev.specsweep.gates.perf.measure.PerfProject;
import dev.specsweep.limits.ByteSize;
import dev.specsweep.limits.Fault;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * {@code perf-receipt.md}. It shows that a comparison was recorded for some code; it cannot prove
 * the figures.
 */
public final class Receipt {
  public static final String NAME = "perf-receipt.md";

  private static final String FORMAT = "<!-- specsweep receipt 1 -->";
  private static final String ACCEPTED = "**Accepted:**";
  private static final String REMEDY = "; record one with `specsweep perf compare BASE --record`";

  /**
   * How a receipt stands.
   *
   * @param warning what a reviewer should know, though it passes
   */
  public record Standing(GateResult result, Optional<String> warning) {}

  private Receipt() {}

  /** Refuses, before anything is measured, a working tree that no commit stands for. */
  public static void requireCommitted(PerfProject project) {
    String head = project.git().commit("HEAD");
    Fingerprint.requireMeasured(project, head);
    String[] status =
        Stream.concat(
                Stream.of(
                    "--no-optional-locks",
                    "status",
                    "--porcelain",
                    "--untracked-files=all",
                    "--",
                    ":(exclude)" + NAME),
                project.plan().measured().stream())
            .toArray(String[]::new);
    if (!project.planAt(head).map(PerfPlan::digest).equals(Optional.of(project.plan().digest()))
        || !project.git().output(status).isEmpty()) {
      throw new Fault(
          "--record: the measured files or the [perf] table have uncommitted changes; commit them first");
    }
  }

  /** The receipt for a comparison of two commits. */
  public static String render(PerfProject project, Comparison comparison) {
    Function<PerfJson.Binary, String> fingerprint =
        build ->
            Fingerprint.of(
                project,
                Optional.ofNullable(build.revision())
                    .orElseThrow(
                        () ->
                            new Fault(
                                "--record: "
                                    + build.name()
                                    + " is not a revision; compare two commits")));
    return FORMAT
        + "\n# Performance receipt\n\n"
        + comparison.verdictLine()
        + "\n\n"
        + comparison.markdown()
        + ("\n- Base fingerprint: `" + fingerprint.apply(comparison.base()) + "`")
        + ("\n- Head fingerprint: `" + fingerprint.apply(comparison.head()) + "`")
        + ("\n\nTo pass a verdict that is not green, put your reason in place of the dash.\n\n"
            + ACCEPTED
            + " -\n");
  }

  /** Holds the receipt against a base and HEAD. Nothing is timed. */
  public static Standing check(PerfProject project, String baseRevision) {
    Path path = project.folder().resolve(NAME);
    Input file = new Input(path, project.caller().show(path));
    String base = project.git().commit(baseRevision);
    String head = project.git().commit("HEAD");
    Fingerprint.requireMeasured(project, head);
    String headPrint = Fingerprint.of(project, head);
    String basePrint = Fingerprint.of(project, base);
    Optional<String> forkPrint =
        project
            .git()
            .attempt("merge-base", base, head)
            .map(fork -> Fingerprint.of(project, fork.strip()));
    if (headPrint.equals(basePrint) || forkPrint.equals(Optional.of(headPrint))) {
      return new Standing(new GateResult("receipt", 0, List.of()), Optional.empty());
    }
    if (Files.notExists(path)) {
      return refused(file, 1, "missing", "measured code changed, and there is no receipt" + REMEDY);
    }
    List<String> lines = Lines.of(file.read(ByteSize.mebibytes(16))).map(String::strip).toList();
    if (!lines.contains(FORMAT)) {
      throw new Fault(
          file.name() + ":1: this is not a receipt that this release can read" + REMEDY);
    }
    for (List<String> side : List.of(List.of("Base", basePrint), List.of("Head", headPrint))) {
      if (!lines.contains("- " + side.get(0) + " fingerprint: `" + side.get(1) + "`")) {
        return refused(
            file,
            lineOf(lines, "- " + side.get(0) + " fingerprint"),
            "stale",
            "the receipt is stale, as the "
                + side.get(0).toLowerCase(Locale.ROOT)
                + "'s measured code changed"
                + REMEDY);
      }
    }
    Standing standing = byVerdict(file, lines);
    Optional<String> before = project.planAt(base).map(PerfPlan::thresholds);
    Optional<String> after = project.planAt(head).map(PerfPlan::thresholds);
    if (before.isEmpty() || after.isEmpty() || before.equals(after)) {
      return standing;
    }
    String changed =
        "this change also sets its own thresholds: "
            + after.get()
            + ", where the base has "
            + before.get();
    return new Standing(
        standing.result(),
        Optional.of(standing.warning().map(other -> other + "; and " + changed).orElse(changed)));
  }

  /** The table counts as well as the verdict's line, so editing the one does not hide the other. */
  private static Standing byVerdict(Input file, List<String> lines) {
    Set<Grade> flagged = EnumSet.allOf(Grade.class);
    flagged.removeIf(
        grade ->
            grade.colour() == Grade.Colour.GREEN
                || lines.stream()
                    .noneMatch(line -> line.matches("\\|\\s*" + grade.label() + "\\s*\\|.*")));
    if (flagged.contains(Grade.FAILED)) {
      return refused(
          file,
          lineOf(lines, Comparison.VERDICT),
          "verdict",
          "a case failed, which cannot be accepted" + REMEDY);
    }
    Optional<String> warning = Optional.empty();
    boolean onlyNew =
        lines.stream()
            .filter(line -> line.startsWith("|") && !line.contains(Comparison.SIZE))
            .skip(2)
            .allMatch(line -> line.matches("\\|\\s*" + Grade.NEW.label() + "\\s*\\|.*"));
    if (!flagged.isEmpty()
        || onlyNew
        || lines.stream()
            .noneMatch(line -> line.startsWith(Comparison.VERDICT + Grade.Colour.GREEN.label()))) {
      String reason =
          lines.stream()
              .dropWhile(line -> !line.startsWith(ACCEPTED))
              .takeWhile(line -> !line.isEmpty())
              .collect(joining(" "))
              .replace(ACCEPTED, "")
              .strip();
      if (lines.contains(ACCEPTED + " -") || reason.codePoints().noneMatch(Character::isLetter)) {
        return refused(
            file,
            lineOf(lines, ACCEPTED),
            "verdict",
            (onlyNew
                    ? "no case was compared; commit the cases to the base first"
                    : "the verdict is not green; make the change faster")
                + ", or give a reason on the Accepted line");
      }
      warning =
          Optional.of(
              file.name() + " is not green, and was accepted: " + Escapes.printable(reason));
    }
    return new Standing(new GateResult("receipt", 1, List.of()), warning);
  }

  private static int lineOf(List<String> lines, String start) {
    return 1
        + IntStream.range(0, lines.size())
            .filter(i -> lines.get(i).startsWith(start))
            .findFirst()
            .orElse(0);
  }

  private static Standing refused(Input file, int line, String rule, String message) {
    return new Standing(
        new GateResult("receipt", 1, List.of(new Violation(file, line, rule, message))),
        Optional.empty());
  }
}
