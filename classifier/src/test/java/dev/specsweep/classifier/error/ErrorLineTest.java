package dev.specsweep.classifier.error;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ErrorLineTest {
  /** The stderr of real interpreters, compilers and sanitizers. */
  private static final Path ERRORS =
      Path.of(System.getProperty("specsweep.checkout"), "classifier/src/test/errors");

  private static final ErrorLine FINDER = new ErrorLine("{suite}/a.x", line -> line);

  private static Optional<String> internalFailure(String output) {
    return InternalFailure.in(channel -> output, true, () -> "");
  }

  static Stream<Arguments> realOutput() throws IOException {
    return Files.readAllLines(ERRORS.resolve("expected.tsv")).stream()
        .map(line -> Arguments.of((Object[]) line.split("\t", -1)));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("realOutput")
  void realOutputGivesItsErrorLineOrItsReport(String name, String spec, String kind, String wanted)
      throws IOException {
    String stderr = Files.readString(ERRORS.resolve(name + ".txt"));
    if (kind.equals("report")) {
      assertThat(
              FatalReport.in(
                  "other output\nwithout its end" + (name.startsWith("ubsan") ? " " : "") + stderr))
          .contains(wanted);
    } else if (kind.equals("failure")) {
      assertThat(internalFailure("other output\n" + stderr)).contains(wanted);
      assertThat(internalFailure(stderr.replace("\n", "\r\n"))).contains(wanted);
    } else {
      assertThat(internalFailure(stderr)).isEmpty();
      assertThat(FatalReport.in(stderr)).isEmpty();
      assertThat(new ErrorLine("{suite}/" + spec, line -> line).in(stderr)).isEqualTo(wanted);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "MyLang 0.3.1 (debug build)\n=======\n\nno such name\n",
        "warning: old\nno such name\n  at 2\n",
        "  no such name\n",
        "\033[31mno such name\033[0m\n"
      })
  void bannersRulesWarningsAndColoursAreLeftOut(String stderr) {
    assertThat(FINDER.in(stderr)).isEqualTo("no such name");
  }

  @Test
  void anErrorAfterMuchOtherOutputIsFound() {
    assertThat(FINDER.in("step\n".repeat(100_000) + "fatal: no\n")).isEqualTo("fatal: no");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "runtime error: Undefined variable.",
        "{suite}/a.c:3:5: runtime error: division by zero",
        "a.lox:3:5: runtime error: Bad operand.",
        "panic: runtime error: index out of range",
        "==12==WARNING: AddressSanitizer failed to allocate 0x10 bytes",
        "==12== 4 bytes in 1 blocks are still reachable in loss record 1 of 1\n==12==    at 0x1: malloc (a.c:1)",
        "a.c:1:10: fatal error: a.h: No such file or directory",
        "fatal error: no such file",
        "a.c:1:2: error: #error internal compiler error: no\n    1 | #error a: internal compiler error: no",
        "built with AddressSanitizer"
      })
  void aLanguagesOwnErrorIsNoReport(String stderr) {
    assertThat(internalFailure(stderr)).isEmpty();
    assertThat(FatalReport.in(stderr)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      value = {
        "==7==WARNING: MemorySanitizer: use-of-uninitialized-value|MemorySanitizer: use-of-uninitialized-value",
        "thread 'main' panicked at 'no', src/vm.rs:3:5|panicked at vm.rs:3: no",
        "src/vm.c:9:2: runtime error: signed integer overflow: 7 + 2147483647 cannot be represented in type 'int'|UndefinedBehaviorSanitizer: signed integer overflow vm.c:9",
        "==7== ERROR SUMMARY: 2 errors from 1 contexts|Valgrind: errors"
      })
  void aReportWithoutAStackCounts(String stderr, String summary) {
    assertThat(FatalReport.in(stderr)).contains(summary);
  }

  @Provide
  Arbitrary<String> noise() {
    return Arbitraries.of(
            "{suite}/a.x",
            ":",
            "12",
            " ",
            "\n",
            "^",
            "Error",
            "==1==",
            "    at 0x1: ",
            "#0 ",
            "in ",
            "(",
            ")",
            "ERROR: AddressSanitizer: ",
            ": runtime error: ",
            "thread 'a' panicked at ",
            "panic: ",
            "goroutine 1 [running]:",
            "internal compiler error: ",
            "Traceback (most recent call last):",
            "\udcff",
            "\r")
        .list()
        .ofMaxSize(14)
        .map(pieces -> String.join("", pieces));
  }

  @Property(seed = "25", tries = 3000)
  void anyTextGivesOneLine(@ForAll("noise") String stderr) {
    assertThat(
            FINDER.in(stderr)
                + FINDER.inOutput(stderr, "")
                + FatalReport.in(stderr).orElse("")
                + internalFailure(stderr).orElse(""))
        .doesNotContain("\n");
  }

  static Stream<Arguments> realFailuresToLoad() throws IOException {
    return Files.readAllLines(ERRORS.resolve("cannot-load/expected.tsv")).stream()
        .map(line -> Arguments.of((Object[]) line.split("\t", -1)));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("realFailuresToLoad")
  void aRunThatCannotLoadSomethingNamesIt(String name, String missing) throws IOException {
    String output = Files.readString(ERRORS.resolve("cannot-load/" + name + ".txt"));
    assertThat(LoadFailure.in("", output, true)).contains(missing);
    assertThat(LoadFailure.in("ok\n".repeat(20_000) + output, "", true)).contains(missing);
    assertThat(LoadFailure.in("", output, false).isPresent()).isEqualTo(name.matches("bash|zsh"));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("realOutput")
  void noOtherErrorIsAFailureToLoad(String name) throws IOException {
    assertThat(LoadFailure.in("", Files.readString(ERRORS.resolve(name + ".txt")), true)).isEmpty();
  }

  /** These two are imitated, after reports of Go 1.27 and swiftc. */
  @Test
  void labelsAfterAGoroutinesStateAndSwiftsRequestAreReports() {
    assertThat(internalFailure("panic: no\n\ngoroutine 1 [running] {spec: a}:\n"))
        .contains("panic: no");
    assertThat(
            internalFailure(
                "Please submit a bug report (https://swift.org/contributing/#reporting-bugs) and include the crash backtrace.\n"))
        .contains("swiftc crashed");
  }
}
