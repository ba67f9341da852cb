package dev.specsweep.classifier;

import static org.assertj.core.api.Assertions.assertThat;

import dev.specsweep.classifier.cause.Channel;
import dev.specsweep.classifier.cause.Reason;
import dev.specsweep.classifier.cause.Verdict;
import dev.specsweep.classifier.match.ExpectedText;
import dev.specsweep.classifier.match.Leeway;
import dev.specsweep.classifier.text.LeakRules;
import dev.specsweep.classifier.text.Redactor;
import dev.specsweep.classifier.text.UserPattern;
import dev.specsweep.classifier.where.Where;
import dev.specsweep.limits.Ending;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CausesAndPlacesTest {
  private static final Redactor REDACTOR = new Redactor(LeakRules.BUILT_IN, Map.of(), Map.of());
  private static final String REPORT =
      "==1==ERROR: AddressSanitizer: heap-use-after-free on address 0x1\n";

  private static Transcript exit(int code, String stdout, String stderr) {
    return new Transcript(new Ending.Exited(code), stdout, stderr);
  }

  private static Transcript ok(String stdout) {
    return exit(0, stdout, "");
  }

  private static CompareRules rules(Set<Channel> streams, String mask, boolean reports) {
    return new CompareRules(
        streams,
        true,
        CompareRules.Exit.EXACT,
        Optional.empty(),
        Optional.empty(),
        Optional.empty(),
        List.of(new CompareRules.Mask(UserPattern.compile(mask), "", Optional.empty())),
        reports,
        Optional.empty(),
        CompareRules.Form.TEXT,
        Leeway.NONE,
        Optional.empty(),
        false,
        false);
  }

  private static Judgement judge(CompareRules rules, Transcript reference, Transcript subject) {
    return new Classifier(rules, REDACTOR).judgeSubject(reference, subject);
  }

  private static Judgement judge(Transcript reference, Transcript subject) {
    return judge(CompareRules.DEFAULT, reference, subject);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      value = {
        "vm: src/vm.c:#: run: Assertion `sp' failed.|src/vm.c: run: Assertion",
        "Assertion failed: (sp), function run, file vm.c, line #.|function run, file vm.c.",
        "thread 'main' panicked at 'no', src/vm.rs:#:5|panicked at vm.rs: no",
        "vm.c:#:9: runtime error: shift exponent 70 is too large|too large vm.c",
        "error: unreachable at eval.zig:#:3|eval.zig"
      })
  void aLineOfTheInterpretersSourceMovesNoRow(String error, String kept) {
    for (Ending ending : List.of(new Ending.Signalled(6), new Ending.Exited(101))) {
      Function<String, Judgement> at =
          line -> judge(ok("1\n"), new Transcript(ending, "", error.replace("#", line) + "\n"));
      assertThat(at.apply("88")).isEqualTo(at.apply("1089"));
      assertThat(at.apply("88").inFull()).contains(kept);
    }
  }

  @Test
  void aLineOfTheSuiteStaysAndSoDoesOneThatTwoOutputsDifferIn() {
    Classifier classifier =
        new Classifier(CompareRules.DEFAULT, REDACTOR).forSpec("{suite}/t/a.c", line -> line);
    for (String file : List.of("t/a.c", "{suite}/lib.h")) {
      assertThat(classifier.judgeSubject(ok(""), exit(1, "", file + ":3: error: no\n")).inFull())
          .containsPattern(":3:|line 3");
    }
    assertThat(judge(ok("lib.c:3\n"), ok("lib.c:4\n")).inFull()).contains("lib.c:3", "lib.c:4");
  }

  @Test
  void aSubjectThatFailedLeadsWithItsError() {
    assertThat(judge(ok("8\n"), exit(2, "", "no **\n")).inFull())
        .isEqualTo("DIFF exit, got 2, want 0: no ** [stdout 1; stderr 0+1; exit]");
    assertThat(
            judge(ok("Error: wanted\n8\n"), exit(2, "Error: wanted\nError: no **\n", "")).inFull())
        .isEqualTo("DIFF exit, got 2, want 0: Error: no ** [stdout 2; exit]");
    assertThat(judge(exit(1, "8\n", ""), ok("")).inFull())
        .isEqualTo("DIFF stdout, 1 line: got nothing, want \"8\" [stdout 1; exit]");
    assertThat(judge(exit(1, "8\n", ""), exit(1, "7\n", "as wanted\n")).inFull())
        .isEqualTo("DIFF stdout, 1 line: got \"7\", want \"8\" [stdout 1; stderr 0+1]");
  }

  @Test
  void masksApplyOnlyToComparedStreams() {
    Transcript died = exit(1, "banner\n", "the reason\nat 2\n");
    assertThat(judge(rules(Set.of(Channel.STDOUT), "\\A.*\\n", true), ok("banner\n"), died))
        .hasToString("DIFF exit, got 1, want 0: the reason");
    assertThat(
            judge(rules(Set.copyOf(Channel.STANDARD), "\\A.*\\n", true), ok("banner\n"), died)
                .inFull())
        .isEqualTo("DIFF exit, got 1, want 0: at 2 [stderr 0+1; exit]");
  }

  @Test
  void aFatalReportIsACrashUnlessTheReferenceHasOneOrItIsTurnedOff() {
    Transcript reported = exit(0, "a\n", REPORT);
    assertThat(judge(ok("a\n"), reported))
        .hasToString("CRASH aborted: AddressSanitizer: heap-use-after-free");
    assertThat(judge(ok("a\n"), new Transcript(new Ending.Signalled(6), "", "x\n" + REPORT)))
        .hasToString("CRASH SIGABRT: AddressSanitizer: heap-use-after-free");
    assertThat(judge(reported, reported)).isEqualTo(Judgement.MATCH);
    assertThat(judge(rules(Set.of(Channel.STDOUT), "x", false), ok("a\n"), reported))
        .isEqualTo(Judgement.MATCH);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "a\u00a0b|a b|a<U+00A0>b|a b",
        "a\u200bb|ab|a<U+200B>b|ab",
        "e\u0301|\u00e9|e<U+0301>|<U+00E9>",
        "p\u0430y|pay|p<U+0430>y|pay",
        "\u22121|-1|<U+2212>1|-1",
        "é 日本|é 中国|é 日本|é 中国",
        "да|но|да|но",
        "é|e|é|e"
      })
  void onlyCharactersThatLookAlikeAreSpeltOut(
      String got, String want, String shownGot, String shownWant) {
    assertThat(judge(ok(want + "\n"), ok(got + "\n")).cause().text())
        .endsWith("got \"" + shownGot + "\", want \"" + shownWant + "\"");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "a~\\nb~\\n|CRLF line ends",
        "\ufeffa\\nb\\n|a BOM",
        "a\\nb|the last newline",
        "a\\nb\\n\\n|the last newline",
        "\ufeffa~\\nb|a BOM and CRLF line ends and the last newline"
      })
  void aSidecarThatAnEditorChangedSaysSo(String saved, String difference) {
    Expectation sidecar = expectation(saved.replace("\\n", "\n").replace('~', '\r'), List.of());
    Classifier classifier = new Classifier(CompareRules.DEFAULT, REDACTOR);
    assertThat(sidecar.judge(ok("a\nb\n"), classifier).toString())
        .startsWith("DIFF stdout")
        .endsWith(": differs from its sidecar only by " + difference);
    assertThat(sidecar.judge(ok("a\nc\n"), classifier).toString()).doesNotContain("sidecar");
  }

  private static Expectation expectation(String sidecar, List<Expectation.Line> stderr) {
    return new Expectation(
        List.of(ExpectedText.exactly(sidecar)),
        Set.of(Channel.STDOUT),
        List.of(),
        stderr,
        Expectation.Others.REFUSED,
        Map.of(),
        List.of(),
        Optional.empty(),
        "",
        Optional.empty());
  }

  private static Judgement ofScenarios(String verdicts) {
    Classifier classifier = new Classifier(CompareRules.DEFAULT, REDACTOR);
    ScenarioVerdicts all = new ScenarioVerdicts(classifier);
    String[] each = verdicts.split(" ", -1);
    for (int i = 0; i < each.length; i++) {
      all.add(
          List.of("one", "two").get(i),
          switch (Verdict.valueOf(each[i])) {
            case MATCH -> Judgement.MATCH;
            case DIFF -> classifier.differs(new Reason.Failed("no"), Where.of(Where.Aspect.FAILS));
            case SKIP -> Judgement.parse(Verdict.SKIP, "reference fails too");
            default -> Judgement.parse(Verdict.valueOf(each[i]), "how");
          });
    }
    return all.row();
  }

  @Test
  void everyChangeOfAScenarioMovesTheRowAndOnlyGainsRankAboveIt() {
    List<String> ladder = List.of("CRASH", "DIFF", "MATCH");
    List<String> verdicts = List.of("CRASH", "DIFF", "MATCH", "SKIP", "SLOW");
    List<String> pairs =
        verdicts.stream()
            .flatMap(first -> verdicts.stream().map(second -> first + " " + second))
            .toList();
    assertThat(pairs.stream().map(CausesAndPlacesTest::ofScenarios)).doesNotHaveDuplicates();
    for (String before : pairs) {
      for (String after : pairs) {
        boolean anyWorse =
            IntStream.range(0, 2)
                .anyMatch(
                    i -> {
                      String was = before.split(" ", -1)[i];
                      String is = after.split(" ", -1)[i];
                      return !was.equals(is)
                          && ladder.indexOf(is) <= Math.max(0, ladder.indexOf(was));
                    });
        assertThat(
                anyWorse
                    && Direction.of(ofScenarios(before), ofScenarios(after)) == Direction.BETTER)
            .as(before + " to " + after)
            .isFalse();
      }
    }
    assertThat(
            Direction.of(ofScenarios("CRASH DIFF"), ofScenarios("DIFF MATCH")) == Direction.BETTER)
        .isTrue();
    assertThat(ofScenarios("DIFF CRASH").inFull())
        .isEqualTo("CRASH how (two) [one fails; two crash]");
  }

  @Test
  void aSignalBehindAShellIsNoImprovement() {
    Function<Transcript, Judgement> row = run -> judge(CompareRules.DEFAULT, ok("1\n2\n"), run);
    Judgement before = row.apply(exit(1, "x\n2\n", ""));
    assertThat(Direction.of(before, row.apply(exit(1, "1\n2\n", ""))) == Direction.BETTER).isTrue();
    assertThat(Direction.of(before, row.apply(exit(139, "1\n2\n", ""))) == Direction.BETTER)
        .isFalse();
  }

  @Test
  void exactLinesTakeNoBlankAndNoOtherOrder() {
    Expectation wanted =
        expectation("", List.of(Expectation.Line.exactly("A"), Expectation.Line.exactly("B")));
    Classifier classifier = new Classifier(CompareRules.DEFAULT, REDACTOR);
    assertThat(wanted.judge(exit(0, "", "A \nB\n"), classifier).toString())
        .endsWith("got \"A \", want \"A\"");
    assertThat(wanted.judge(exit(0, "", "B\nA\n"), classifier).toString())
        .endsWith("got \"B\", want \"A\"");
  }
}
