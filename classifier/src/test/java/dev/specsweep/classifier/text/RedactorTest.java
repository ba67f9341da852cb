package dev.specsweep.classifier.text;

import static org.assertj.core.api.Assertions.assertThat;

import dev.specsweep.classifier.Classifier;
import dev.specsweep.classifier.CompareRules;
import dev.specsweep.classifier.Transcript;
import dev.specsweep.limits.Ending;
import dev.specsweep.limits.os.OsText;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RedactorTest {
  private static final LeakRules RULES =
      new LeakRules(
          Map.of("/srv/my project", "{config}"),
          List.of(),
          List.of(UserPattern.compile("internal\\.example")));
  private static final Redactor REDACTOR =
      new Redactor(RULES, Map.of("KEY", "hunter2hunter2", "SHORT", "abc"), Map.of());
  private static final String TOKEN = "ghp_" + "a1".repeat(18);

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "at /home/someone/x.c:3: bad|at {path}:3: bad",
        "(/Users/someone/a)|({path})",
        "file:///tmp/a1b2/x|file://{path}",
        "C:\\Users\\someone\\x|{path}",
        "/srv/my project/build/x|{config}/build/x",
        "key hunter2hunter2 abc|key {env:KEY} abc",
        "#<O:0x00007f3a2b1c>|#<O:0x{address}>",
        "{tmp}/tmp.Ab3dEf9hIj|{tmp}/{random}",
        "==4242==ERROR|=={pid}==ERROR",
        "env {\"HOME\"=>\"/x\", \"A_B\"=>\"1\", \"LANG\"=>\"C\"}|env {\"{env}",
        "see internal.example now|see {...} now"
      })
  void whatBelongsToOneMachineOrRunIsMasked(String text, String cause) {
    assertThat(REDACTOR.cause(text)).isEqualTo(cause);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "core/home/x.rb",
        "tmp/y.sh",
        "/usr/bin/env",
        "{suite}/tmp/x",
        "../home/x",
        "/tmp",
        "0xff",
        "A=1 B=2",
        "task-runner-for-the-long-names"
      })
  void lookAlikesStay(String text) {
    assertThat(REDACTOR.cause(text)).isEqualTo(text);
  }

  @Test
  void aSecretIsMaskedBeforeItCanBeClipped() {
    assertThat(REDACTOR.cause("x".repeat(228) + " hunter2hunter2 and more"))
        .doesNotContain("hunter");
    assertThat(REDACTOR.cause("x".repeat(220) + " " + TOKEN)).doesNotContain("ghp_");
  }

  @Provide
  Arbitrary<String> output() {
    return Arbitraries.of(
            "/home/",
            "/tmp/",
            "core",
            "/",
            " ",
            "\t",
            "\\",
            "\"",
            "=",
            "PATH=",
            "HOME=x ",
            "TZ=",
            "\u0000",
            "\udcc3",
            "\udca9",
            "é",
            "😀",
            TOKEN,
            "hunter2hunter2",
            "x".repeat(70),
            "0x123456",
            "C:\\Users\\",
            "internal",
            ".example",
            "SECRET=",
            "://u:",
            "@",
            "/srv/my project")
        .list()
        .ofMaxSize(30)
        .map(pieces -> OsText.decode(OsText.encode(String.join("", pieces))));
  }

  @Property(seed = "5", tries = 3000)
  void anyOutputMakesAShortCauseWithNoLeak(
      @ForAll("output") String got, @ForAll("output") String want) {
    String cause =
        new Classifier(CompareRules.DEFAULT, REDACTOR)
            .judgeSubject(
                new Transcript(new Ending.Exited(0), want + "\n", ""),
                new Transcript(new Ending.Exited(0), got, ""))
            .cause()
            .text();
    String field = Escapes.field(cause);
    assertThat(field.codePoints().count()).isLessThanOrEqualTo(240);
    assertThat(RULES.find(cause)).isEmpty();
    assertThat(field)
        .startsWith("stdout, 1 line: got ")
        .doesNotContain("hunter2hunter2", "\t", "\n");
    assertThat(Escapes.unescape(field)).isEqualTo(cause);
  }

  @Property(seed = "1")
  void storedOutputKeepsItsLinesAndNoPieceOfASecret(
      @ForAll String before, @ForAll String after, @ForAll @IntRange(min = 4, max = 17) int cut) {
    String secret = "zebra-9981-quartz";
    String text = before + secret + after + "\n" + secret.substring(0, cut);
    String stored = new Redactor(LeakRules.BUILT_IN, Map.of("V", secret), Map.of()).output(text);
    assertThat(stored).doesNotContain("zebr");
    assertThat(Lines.count(stored)).isEqualTo(Lines.count(text));
  }
}
