package dev.specsweep.sweep.command.deep;

import static org.assertj.core.api.Assertions.assertThat;

import dev.specsweep.classifier.Judgement;
import dev.specsweep.classifier.cause.Verdict;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.causes.Obstacle;
import dev.specsweep.record.causes.Survey;
import dev.specsweep.record.store.Row;
import dev.specsweep.record.store.SpecId;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;

class SurveyTest {
  @Property(seed = "41")
  void piecesAreTheWholeProgramAndKnowTheirLines(
      @ForAll
          @StringLength(max = 60)
          @net.jqwik.api.constraints.Chars({'a', ' ', '\n', '\r', '#', '/', '*', '}'})
          String program) {
    Pieces pieces = Pieces.of(program);
    assertThat(pieces.header() + pieces.text(0, pieces.all().size())).isEqualTo(program);
    for (int i = 0; i < pieces.all().size(); i++) {
      assertThat(
              (pieces.header() + pieces.text(0, i))
                  .chars()
                  .filter(letter -> letter == '\n')
                  .count())
          .isEqualTo(pieces.all().get(i).line() - 1);
    }
  }

  @Test
  void commentsAndClosersBeginNoPiece() {
    Pieces pieces = Pieces.of("/*---\nflags: x\n---*/\nif (a) {\n  b\n}\n// next\nc\n");
    assertThat(pieces.all())
        .map(piece -> Pieces.trimmed(piece.text()))
        .containsExactly("if (a) {\n  b\n}", "c");
  }

  @Property(seed = "42")
  void aSurveyIsReadBackAsItWas(@ForAll byte[] bytes, @ForAll boolean byFile) {
    String text = OsText.decode(bytes);
    Row row =
        new Row(new SpecId("a" + text, text), Judgement.parse(Verdict.DIFF, "x" + text + "y"));
    Survey survey =
        new Survey(
            "digest",
            byFile,
            new TreeMap<>(
                Map.of(
                    row.spec(),
                    new Survey.Answer(
                        row, List.of(new Obstacle(row, text, text, 3), Obstacle.of(row))))));
    assertThat(Survey.parse(survey.text())).contains(survey);
    assertThat(Survey.parse(survey.text() + "\tx" + text)).isEmpty();
  }
}
