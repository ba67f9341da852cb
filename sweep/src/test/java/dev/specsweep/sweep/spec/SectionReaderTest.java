package dev.specsweep.sweep.spec;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.specsweep.classifier.text.Lines;
import dev.specsweep.classifier.text.UserPattern;
import dev.specsweep.sweep.config.Sections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class SectionReaderTest {
  private static final Sections SECTIONS =
      new Sections(
          Optional.of(UserPattern.compile("^--(\\w+)--$")),
          Optional.empty(),
          Optional.of(UserPattern.compile("^END$")),
          Optional.empty(),
          Map.of(
              "OUT",
              "stdout",
              "IN",
              "stdin",
              "ARGS",
              "args",
              "ENV",
              "env",
              "EXIT",
              "exit",
              "RE",
              "stdout-pattern",
              "JSON",
              "stdout-json"));

  @Provide
  Arbitrary<List<String>> plainLines() {
    return Arbitraries.of("a\n", "\n", " --OUT--\n", "END.\n", "é\udcff\n", "a\rb\n")
        .list()
        .ofMaxSize(4);
  }

  @Property(seed = "44", tries = 500)
  void eachPartKeepsItsBytesAndTheProgramItsLines(
      @ForAll("plainLines") List<String> before,
      @ForAll("plainLines") List<String> input,
      @ForAll("plainLines") List<String> output,
      @ForAll("plainLines") List<String> after) {
    List<String> file =
        Stream.of(
                before,
                List.of("--IN--\n"),
                input,
                List.of("--OUT--\n"),
                output,
                List.of("END\n"),
                after)
            .flatMap(List::stream)
            .toList();
    SplitCase read = SectionReader.read(SECTIONS, SplitCase.of(String.join("", file), 1, 0));

    assertThat(read.text()).contains(String.join("", before) + String.join("", after));
    assertThat(read.input().stdin()).contains(String.join("", input));
    assertThat(read.expectation().stdout().map(CaseExpectation.Output::text))
        .contains(String.join("", output));
    assertThat(
            IntStream.rangeClosed(1, before.size() + after.size())
                .mapToObj(line -> file.get(read.lineInFile(line) - 1))
                .collect(joining()))
        .isEqualTo(read.text().orElseThrow());
  }

  @Provide
  Arbitrary<String> anyText() {
    return Arbitraries.of(
            "--OUT--\n",
            "--ARGS--\n",
            "--ENV--\n",
            "--EXIT--\n",
            "--RE--\n",
            "--JSON--\n",
            "--X--\n",
            "END\n",
            "\n",
            "\"",
            "(",
            "=",
            "1",
            "a",
            "\0",
            "|")
        .list()
        .ofMaxSize(8)
        .map(pieces -> String.join("", pieces));
  }

  @Property(seed = "45", tries = 3000)
  void aTextIsReadOrSkippedAndAnUnknownPartIsNeverPassedOver(@ForAll("anyText") String text) {
    SplitCase read = SectionReader.read(SECTIONS, SplitCase.of(text, 1, 0));

    assertThat(read.expectation().skip().isPresent() || Lines.of(text).noneMatch("--X--"::equals))
        .isTrue();
    assertThat(read.input().args() + "" + read.input().env()).doesNotContain("\0");
  }
}
