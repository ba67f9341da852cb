package dev.specsweep.classifier.cause;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class CauseParserTest {
  static Stream<Arguments> causes() {
    Reason.Quote nothing = Reason.Quote.NOTHING;
    Reason.Quote unended = new Reason.Quote("a\"b", Reason.Quote.Form.NO_NEWLINE);
    return Stream.of(
        Arguments.of(
            "DIFF",
            "stderr, 2 lines: got \"a\"b\" (no newline), want nothing",
            "",
            new Reason.Output(Channel.STDERR, 2, unended, nothing)),
        Arguments.of(
            "DIFF",
            "stdout, 1 line: got \"{env}",
            "",
            new Reason.CutOutput(Channel.STDOUT, 1, "\"{env}")),
        Arguments.of("DIFF", "exit, got 2, want 0: x: y", "", new Reason.Status(2, 0, "x: y")),
        Arguments.of("DIFF", "jit: TypeError: no", "jit", new Reason.Failed("TypeError: no")),
        Arguments.of(
            "CRASH", "SIGABRT (raw): a (b): c", "raw", new Reason.Aborted("SIGABRT", "a (b): c")),
        Arguments.of("SLOW", "cpu (strict)", "strict", new Reason.Stopped("cpu")),
        Arguments.of("STOPPED", "reference wall", "", new Reason.Reference("wall")),
        Arguments.of("SKIP", "the host lacks gc (module)", "module", new Reason.Lacks("gc")),
        Arguments.of(
            "SKIP", "reference is old (sadly)", "", new Reason.Stated("reference is old (sadly)")));
  }

  @ParameterizedTest
  @MethodSource("causes")
  void eachKindIsReadWithItsData(Verdict verdict, String text, String scenario, Reason reason) {
    assertThat(CauseParser.parse(verdict, text)).isEqualTo(new Cause(scenario, reason));
  }

  @Provide
  Arbitrary<String> texts() {
    return Arbitraries.of(
            "stdout, 1 line: got ",
            "stderr, 02 line: got ",
            "exit, got 1, want 0",
            ", want ",
            "\"",
            "nothing",
            " (no newline)",
            "raw: ",
            " (raw)",
            ":",
            ": ",
            "reference ",
            "cpu",
            "the host lacks ",
            "\n",
            "a")
        .list()
        .ofMaxSize(7)
        .map(pieces -> String.join("", pieces));
  }

  @Property(seed = "23", tries = 3000)
  void anyTextIsWrittenAsItWasRead(@ForAll Verdict verdict, @ForAll("texts") String text) {
    assertThat(CauseParser.parse(verdict, text).text()).isEqualTo(text);
  }
}
