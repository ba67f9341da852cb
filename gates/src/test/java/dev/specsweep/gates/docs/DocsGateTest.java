package dev.specsweep.gates.docs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.specsweep.gates.Input;
import dev.specsweep.gates.Violation;
import dev.specsweep.limits.Fault;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DocsGateTest {
  @TempDir Path folder;

  private List<String> check(byte[] bytes, Scope scope) throws IOException {
    Input file = new Input(Files.write(folder.resolve("a.md"), bytes), "a.md");
    return DocsGate.check(List.of(new DocsGate.Document(file, scope))).violations().stream()
        .map(Violation::toString)
        .toList();
  }

  private List<String> check(String text) throws IOException {
    return check(text.getBytes(UTF_8), Scope.DOCUMENT);
  }

  @Test
  void bothPlacesAreNamed() throws IOException {
    assertThat(check("# Top\n\n## Status\n\ntext\n\nStatus\n------\n"))
        .containsExactly(
            "a.md:7: the section \"Status\" repeats a.md:3; merge the two, or rename one");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "### CAFÉ   STATUS ###",
        "# *Café* `status`",
        "# Cafe\u0301\u00a0status",
        "Café\nstatus\n===",
        "# [Café](x) <b>status</b>",
        "# Caf&eacute; status",
        "> # Café status",
        "# [Café status]\n\n[café status]: x"
      })
  void titlesCompareByTheirText(String second) throws IOException {
    assertThat(check("# Café status\n\n" + second + "\n")).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "```\n# A\n```",
        "~~~~\n```\n# A\n~~~~",
        "    # A",
        "<!--\n\n# A\n\n-->",
        "#A",
        "\\# A",
        "- x\n\n  ```\n  # A\n  ```",
        "#\n#",
        "# A 2"
      })
  void whatIsNotAHeadingOfThatTitleDoesNotCount(String second) throws IOException {
    assertThat(check("# A\n\n" + second + "\n")).isEmpty();
  }

  @Test
  void frontMatterDoesNotCountAndARuleIsNotFrontMatter() throws IOException {
    assertThat(check("---\n# A\ntitle: A\n---\n# A\n# title: A\n")).isEmpty();
    assertThat(check("+++\n# A\n+++\n# A\n# A\n")).singleElement().asString().startsWith("a.md:5:");
    assertThat(check("---\nkey: never closed\n\n# A\n# A\n")).hasSize(1);
    assertThat(check("---\n# A\n\nSome text.\n\n---\n# A\n")).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void aBomAndCrlfHideNoHeading(String charset) throws IOException {
    for (String bom : List.of("", "\ufeff")) {
      assertThat(check((bom + "# Née\r\n\r\nNée\r\n===\r\n").getBytes(charset), Scope.DOCUMENT))
          .singleElement()
          .asString()
          .contains("a.md:3:", "a.md:1;");
    }
  }

  @Test
  void siblingsAreComparedOnlyUnderOneParent() throws IOException {
    byte[] changes = "# 2.0\n## Fixed\n# 1.0\n### Fixed\n## Fixed\n# 1.0\n".getBytes(UTF_8);
    assertThat(check(changes, Scope.SIBLINGS))
        .map(line -> line.substring(0, 6))
        .containsExactly("a.md:5", "a.md:6");
    assertThat(
            Stream.of(
                    "CHANGELOG.md", "changes.md", "NEWS.md", "Release-Notes.md", "api-changelog.md")
                .map(Scope::defaultFor))
        .containsOnly(Scope.SIBLINGS);
    assertThat(Stream.of("README.md", "newsletter.md").map(Scope::defaultFor))
        .containsOnly(Scope.DOCUMENT);
  }

  @Test
  void deepNestingIsRefusedAndNeverOverflows() throws IOException {
    assertThatThrownBy(() -> check(">".repeat(200_000) + " # A\n"))
        .isInstanceOf(Fault.class)
        .hasMessageContaining("a.md:1: blocks nest");
    assertThat(check("# " + "*a **b ".repeat(20_000) + " b** a*".repeat(20_000))).isEmpty();
  }

  @Property(seed = "12")
  void aTitleIsFoundAsOftenAsItWasWritten(
      @ForAll @Size(max = 12) List<@IntRange(max = 4) Integer> titles, @ForAll boolean setext) {
    String text =
        titles.stream()
            .map(n -> (setext ? "T" + n + "\n---" : "## T" + n) + "\n\n```\n# T" + n + "\n```\n")
            .collect(joining("\n"));
    assertThat(Sections.of(text, "a.md"))
        .map(Section::key)
        .isEqualTo(titles.stream().map(n -> "t" + n).toList());
  }
}
