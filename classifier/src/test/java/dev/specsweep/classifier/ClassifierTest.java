package dev.specsweep.classifier;

import static org.assertj.core.api.Assertions.assertThat;

import dev.specsweep.classifier.cause.Channel;
import dev.specsweep.classifier.match.Leeway;
import dev.specsweep.classifier.text.EditDistance;
import dev.specsweep.classifier.text.LeakRules;
import dev.specsweep.classifier.text.Redactor;
import dev.specsweep.classifier.text.UserPattern;
import dev.specsweep.limits.Bound;
import dev.specsweep.limits.Ending;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

/** The verdict table. */
class ClassifierTest {
  private static final Redactor REDACTOR = new Redactor(LeakRules.BUILT_IN, Map.of(), Map.of());
  private static final Ending.Status KILLED = new Ending.Signalled(9);
  private static final CompareRules PATTERNS =
      new CompareRules(
          Set.of(Channel.STDOUT),
          true,
          CompareRules.Exit.EXACT,
          Optional.of(UserPattern.compile("^\\d+ examples$")),
          Optional.of(UserPattern.compile("panicked at")),
          Optional.of(UserPattern.compile("^0 examples")),
          List.of(
              new CompareRules.Mask(
                  UserPattern.compile("in [0-9.]+ (s|ms)"), "in N $1", Optional.empty())),
          true,
          Optional.empty(),
          CompareRules.Form.TEXT,
          Leeway.NONE,
          Optional.empty(),
          false,
          false);

  private static Transcript exit(int code, String stdout, String stderr) {
    return new Transcript(new Ending.Exited(code), stdout, stderr);
  }

  private static Transcript ok(String stdout) {
    return exit(0, stdout, "");
  }

  private static Transcript ending(Ending ending) {
    return new Transcript(ending, "same\n", "");
  }

  private static String judge(CompareRules rules, Transcript reference, Transcript subject) {
    Classifier classifier = new Classifier(rules, REDACTOR);
    return classifier
        .byReference(reference)
        .orElseGet(() -> classifier.judgeSubject(reference, subject))
        .toString();
  }

  private static String judge(Transcript reference, Transcript subject) {
    return judge(CompareRules.DEFAULT, reference, subject);
  }

  private static CompareRules comparing(Set<Channel> streams, CompareRules.Exit exit) {
    return new CompareRules(
        streams,
        true,
        exit,
        Optional.empty(),
        Optional.empty(),
        Optional.empty(),
        List.of(),
        true,
        Optional.empty(),
        CompareRules.Form.TEXT,
        Leeway.NONE,
        Optional.empty(),
        false,
        false);
  }

  @Test
  void theReferenceIsJudgedFirst() {
    Transcript crashed = ending(new Ending.Signalled(11));
    assertThat(judge(ending(new Ending.Exceeded(Bound.WALL, KILLED)), crashed))
        .isEqualTo("STOPPED reference wall");
    assertThat(judge(ending(KILLED), crashed)).isEqualTo("STOPPED reference killed");
    assertThat(judge(crashed, crashed)).isEqualTo("SKIP reference SIGSEGV");
    assertThat(judge(PATTERNS, ok("0 examples\n"), crashed))
        .isEqualTo("SKIP reference tested nothing");
    assertThat(judge(PATTERNS, ok("half\n"), crashed))
        .isEqualTo("SKIP reference aborted without the finished line");
  }

  @Test
  void whatTheHarnessStoppedIsNeverACrash() {
    assertThat(
            judge(ok("same\n"), ending(new Ending.Exceeded(Bound.CPU, new Ending.Signalled(24)))))
        .isEqualTo("SLOW cpu");
    assertThat(
            judge(ok("same\n"), ending(new Ending.Exceeded(Bound.MEMORY, new Ending.Signalled(6)))))
        .isEqualTo("STOPPED memory");
    assertThat(judge(ok("same\n"), ending(KILLED))).isEqualTo("STOPPED killed");
  }

  @Test
  void aCrashNamesTheSubjectsErrorLine() {
    assertThat(
            judge(ok(""), new Transcript(new Ending.Signalled(6), "", "\nat 0x7f00aa11bb22\nmore")))
        .isEqualTo("CRASH SIGABRT: at 0x{address}");
    assertThat(
            judge(
                PATTERNS,
                ok("1 examples\n"),
                exit(0, "1 examples\n", "first\npanicked at x in 3 s\n")))
        .isEqualTo("CRASH aborted: panicked at x in 3 s");
    assertThat(judge(PATTERNS, ok("1 examples\r\n"), exit(1, "", "no mspec")))
        .isEqualTo("CRASH aborted without the finished line: no mspec");
  }

  @Test
  void theExitStatusIsComparedAsConfigured() {
    Set<Channel> stdout = Set.of(Channel.STDOUT);
    assertThat(judge(exit(1, "a", ""), exit(2, "a", "why\n")))
        .isEqualTo("DIFF exit, got 2, want 1: why");
    assertThat(judge(comparing(stdout, CompareRules.Exit.ZERO), exit(1, "a", ""), exit(2, "a", "")))
        .isEqualTo("MATCH");
    assertThat(judge(comparing(stdout, CompareRules.Exit.ZERO), ok("a"), exit(2, "a", "")))
        .startsWith("DIFF exit");
    assertThat(judge(comparing(stdout, CompareRules.Exit.IGNORE), ok("a"), exit(2, "a", "")))
        .isEqualTo("MATCH");
  }

  @Test
  void twoSilentFailuresProveNothingUnlessStderrIsCompared() {
    CompareRules both = comparing(Set.copyOf(Channel.STANDARD), CompareRules.Exit.EXACT);
    assertThat(
            judge(
                comparing(Set.of(Channel.STDOUT), CompareRules.Exit.EXACT),
                exit(1, "", "x"),
                exit(1, "", "y")))
        .isEqualTo("SKIP both failed");
    assertThat(judge(both, exit(1, "", "x"), exit(1, "", "x"))).isEqualTo("MATCH");
    assertThat(judge(both, exit(1, "", "x"), exit(1, "", "y")))
        .isEqualTo("DIFF stderr, 1 line: got \"y\", want \"x\"");
  }

  @Test
  void masksApplyToBothSides() {
    assertThat(judge(PATTERNS, ok("in 1.5 s\n2 examples\n"), ok("in 90 s\n2 examples\n")))
        .isEqualTo("MATCH");
    assertThat(judge(PATTERNS, ok("in 1.5 s\n2 examples\n"), ok("in 90 ms\n2 examples\n")))
        .contains("got \"in N ms\", want \"in N s\"");
  }

  @Test
  void aStreamsCauseCountsLinesAndQuotesTheFirst() {
    assertThat(judge(ok("8\n"), ok(""))).isEqualTo("DIFF stdout, 1 line: got nothing, want \"8\"");
    assertThat(judge(ok("a\n\n"), ok("a\n")))
        .isEqualTo("DIFF stdout, 1 line: got nothing, want \"\"");
    assertThat(judge(ok("a\nb\nc\nd\n"), ok("x\na\nb\nc\nd\n")))
        .isEqualTo("DIFF stdout, 1 line: got \"x\", want \"a\"");
    assertThat(judge(ok("ok\n".repeat(50)), ok("no\n".repeat(40) + "ok\n".repeat(10))))
        .startsWith("DIFF stdout, 40 lines:");
    assertThat(judge(ok("ok\n".repeat(9000)), ok("no\nok\nok\n".repeat(3000))))
        .startsWith("DIFF stdout, 3000 lines:");
  }

  @Test
  void aDifferenceFarIntoALongLineShows() {
    String start = "x".repeat(100_000);
    assertThat(judge(ok(start + "WANT" + start), ok(start + "GOT" + start)))
        .contains("xGOTx", "xWANTx")
        .hasSizeLessThan(246);
  }

  @Provide
  Arbitrary<List<String>> lines() {
    return Arbitraries.of("a\n", "b\n", "ab\n", "\n").list().ofMaxSize(7);
  }

  @Property(seed = "4", tries = 1000)
  void theCountIsTheEditDistanceOfTheLines(
      @ForAll("lines") List<String> got, @ForAll("lines") List<String> want) {
    int expected =
        EditDistance.between(
            got.stream().mapToInt(String::hashCode).toArray(),
            want.stream().mapToInt(String::hashCode).toArray());
    String row = judge(ok(String.join("", want)), ok(String.join("", got)));
    assertThat(Difference.count(String.join("", got), String.join("", want))).isEqualTo(expected);
    assertThat(row.equals("MATCH")).isEqualTo(got.equals(want));
  }
}
