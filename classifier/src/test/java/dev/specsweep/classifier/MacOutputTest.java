package dev.specsweep.classifier;

import static org.assertj.core.api.Assertions.assertThat;

import dev.specsweep.classifier.text.LeakRules;
import dev.specsweep.classifier.text.Redactor;
import dev.specsweep.classifier.text.Traces;
import dev.specsweep.limits.Ending;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class MacOutputTest {
  private static final Path DATA =
      Path.of(System.getProperty("specsweep.checkout"), "classifier/src/test");
  private static final Ending ABORT = new Ending.Signalled(6);
  private static final String NANO =
      "vm(251,0x1f010f240) malloc: nano zone abandoned due to inability to reserve vm space.\n";

  private static final Classifier CLASSIFIER =
      new Classifier(CompareRules.DEFAULT, new Redactor(LeakRules.BUILT_IN, Map.of(), Map.of()))
          .forSpec("{suite}/a.sh", line -> line);

  private static String read(String name) throws IOException {
    return Files.readString(DATA.resolve(name + ".txt"));
  }

  private static String cause(Ending ending, String stdout, String stderr) {
    return CLASSIFIER
        .judgeSubject(Transcript.SILENCE, new Transcript(ending, stdout, stderr))
        .cause()
        .text();
  }

  /** The same output with other pids, addresses and times. */
  private static String again(String output) {
    return output
        .replaceAll("2514|780(?=8)", "9137")
        .replaceAll("(?<=0x\\p{XDigit}{5})\\p{XDigit}{2}", "ee")
        .replace("16.845", "59.001");
  }

  static Stream<Arguments> causes() throws IOException {
    return Files.readAllLines(DATA.resolve("macos/expected.tsv")).stream()
        .map(line -> Arguments.of((Object[]) line.split("\t", -1)));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("causes")
  void eachRunGivesTheSameCause(String name, String wanted) throws IOException {
    String stderr = read("macos/" + name);
    assertThat(cause(ABORT, "", stderr)).isEqualTo(wanted);
    assertThat(cause(ABORT, "", again(stderr))).isEqualTo(wanted);
  }

  @ParameterizedTest
  @ValueSource(strings = {"asan-stack", "asan-stripped", "tsan"})
  void aReportGivesLinuxsCause(String name) throws IOException {
    String linux = read("errors/" + name);
    assertThat(cause(ABORT, "", read("macos/" + name)))
        .isEqualTo(cause(new Ending.Exited(1), "", linux));
    assertThat(cause(ABORT, "", linux)).startsWith("SIGABRT: ");
  }

  @ParameterizedTest
  @ValueSource(strings = {"bash-abort", "dyld", "malloc-checksum", "malloc-free"})
  void twoRunsCompareEqual(String name) throws IOException {
    String output = read("macos/" + name);
    assertThat(again(output)).isNotEqualTo(output);
    assertThat(Traces.mask(again(output))).isEqualTo(Traces.mask(output));
  }

  @ParameterizedTest
  @ValueSource(strings = {"exception", "nslog"})
  void whatIsNotMaskedInComparedTextGivesASteadyDiff(String name) throws IOException {
    String output = read("macos/" + name);
    assertThat(cause(new Ending.Exited(0), again(output), ""))
        .startsWith("stdout")
        .isEqualTo(cause(new Ending.Exited(0), output, ""));
  }

  @Test
  void onlyAFirstLineAboutTheNanoZoneIsDropped() {
    assertThat(Traces.mask(NANO + "7\n")).isEqualTo("7\n");
    assertThat(Traces.mask("7\nwrong" + NANO)).startsWith("7\nwrongvm({pid},");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "f(123,0x10) malloc(8)",
        "malloc: *** error for object 0x600003310600",
        "dyld[1]: a",
        "objc[123]: a",
        "Abort trap: 6",
        "2024-06-15 15:29:16.845 vm[25145:1295008] a",
        "/var/folders/ab/cd/T/tmp.ayC1uLkb2n"
      })
  void textThatIsOnlyAlikeIsComparedAsItIs(String text) {
    assertThat(Traces.mask(text)).isEqualTo(text);
  }
}
