package dev.specsweep.record.diff;

import static org.assertj.core.api.Assertions.assertThat;

import dev.specsweep.classifier.Judgement;
import dev.specsweep.classifier.RecordVersion;
import dev.specsweep.record.report.MovesPage;
import dev.specsweep.record.store.Row;
import dev.specsweep.record.store.SpecId;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MoveTest {
  private static Optional<Judgement> row(String text) {
    return text == null
        ? Optional.empty()
        : Optional.of(
            Row.parse("a\t" + text.replaceFirst(" ", "\t"), RecordVersion.V1).judgement());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "SLOW cpu|MATCH|FIXED|true",
        "|MATCH|NEW|true",
        "|SKIP later|NEW|false",
        "MATCH||GONE|false",
        "SLOW cpu||GONE|true",
        "MATCH|SKIP later|REGRESSED|false",
        "DIFF stdout, 10 lines: got a|DIFF stdout, 9 lines: got b|CHANGED|false",
        "DIFF stdout, 1 line: got a|DIFF stdout, 1 line: got b|CHANGED|false",
        "DIFF stdout, 1 line: got a|DIFF stdout, 2 lines: got a|CHANGED|false",
        "DIFF stdout, 5 lines: got a|DIFF exit, got 1, want 0: stdout, 1 line: got a|CHANGED|false",
        "DIFF stderr, 2 lines: got a|DIFF stdout, 1 line: got a|CHANGED|false",
        "DIFF strict: stdout, 2 lines: got a|DIFF sloppy: stdout, 1 line: got a|CHANGED|false",
        "DIFF stdout, 2 lines: got \"a\", want \"b\"|DIFF stdout, 1 line: got \"\", want \"b\"|CHANGED|false",
        "CRASH SIGSEGV (strict)|DIFF sloppy: no|CHANGED|false",
        "STOPPED reference cpu|DIFF no\texit|CHANGED|false",
        "SKIP later|DIFF no\texit|CHANGED|false",
        "SLOW cpu|CRASH SIGSEGV|CHANGED|false",
        "SLOW cpu|DIFF no\texit|CHANGED|true",
        "DIFF a\tstdout 1-2|DIFF b\tstdout 2|CHANGED|true",
        "DIFF a\tstdout 2|DIFF b\tstdout 2|CHANGED|false",
        "CRASH SIGSEGV|DIFF stdout, 1 line: got a\tstdout 1|CHANGED|true"
      })
  void eachMoveHasAKindAndPassesTheRatchetOrNot(
      String before, String after, Move.Kind kind, boolean improves) {
    Move move = new Move(new SpecId("a"), row(before), row(after));
    assertThat(move.kind()).isEqualTo(kind);
    assertThat(move.isImprovement()).isEqualTo(improves);
  }

  @Test
  void theMarkdownKeepsASpecsTextAsText() {
    Move move =
        new Move(new SpecId("a_b/_c.sh"), row("MATCH"), row("DIFF got \"<b>|`x`\\n[a](b)\""));
    assertThat(MovesPage.render("", List.of(move), true))
        .isEqualTo(
            """
            ## 1 row moved (1 regressed)

            ### Regressed (1)

            | spec | old | new |
            |:--|:--|:--|
            | a_b/\\_c.sh | **MATCH** | **DIFF** got "&lt;b&gt;\\|\\`x\\`\\\\n\\[a\\](b)" |
            """);
  }
}
