package dev.specsweep.sweep.spec;

import static org.assertj.core.api.Assertions.assertThat;

import dev.specsweep.classifier.text.Lines;
import dev.specsweep.classifier.text.UserPattern;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class SplitReadersTest {
  @Provide
  Arbitrary<String> files() {
    return Arbitraries.of("## a\n", "## \r\n", "x\n", "\n", "##", "## b")
        .list()
        .ofMaxSize(10)
        .map(parts -> String.join("", parts));
  }

  @Property(seed = "46", tries = 1000)
  void casesHoldAllOfTheFileAtTheirLines(@ForAll("files") String text) {
    List<SplitCase> cases = new ArrayList<>();
    SplitText.cut(text, UserPattern.compile("^## (.*)"), (name, one) -> cases.add(one));
    List<String> lines = Lines.of(text).toList();
    assertThat(cases).hasSize((int) lines.stream().filter(line -> line.startsWith("## ")).count());
    Set<Integer> seen = new TreeSet<>();
    for (SplitCase one : cases) {
      List<String> own = Lines.of(one.text().orElseThrow()).toList();
      for (int i = 0; i < own.size(); i++) {
        assertThat(own.get(i)).isEqualTo(lines.get(one.lineInFile(i + 1) - 1));
        seen.add(one.lineInFile(i + 1));
      }
    }
    assertThat(seen).hasSize(cases.isEmpty() ? 0 : lines.size());
  }

  @Provide
  Arbitrary<String> answers() {
    return Arbitraries.of(
            "{",
            "}",
            "[",
            "]",
            ",",
            "\"name\":",
            "\"files\":",
            "\"exit\":",
            "\"args\":",
            "\"a/../..\":",
            "\"x\"",
            "1",
            "99999999999",
            "null",
            "{\"name\":\"n\"}",
            "\n")
        .list()
        .ofMaxSize(9)
        .map(parts -> String.join("", parts));
  }

  @Property(seed = "47", tries = 3000)
  void anyAnswerGivesCasesOrAMessageWithItsLine(@ForAll("answers") String answer) {
    SplitJson reader = new SplitJson(new Listing(Path.of("/"), Map.of(), List.of(), Instant.EPOCH));
    try {
      reader.read(
          answer,
          (name, one) -> assertThat(one.files().keySet()).noneMatch(path -> path.startsWith("..")));
    } catch (IllegalArgumentException e) {
      assertThat(e).hasMessageMatching("(?s).*line \\d+ of its output.*; .*");
    }
  }
}
