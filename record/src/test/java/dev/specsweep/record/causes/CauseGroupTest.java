package dev.specsweep.record.causes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.specsweep.classifier.Judgement;
import dev.specsweep.classifier.RecordVersion;
import dev.specsweep.classifier.cause.CauseParser;
import dev.specsweep.classifier.cause.Verdict;
import dev.specsweep.record.report.Badge;
import dev.specsweep.record.store.Header;
import dev.specsweep.record.store.Row;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.record.store.SweepRecord;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CauseGroupTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      value = {
        "stdout, 3 lines: got \"no method 'frob' for 12.5\", want \"x\"|stdout: got \"no method 'frob' for <n>\"",
        "stdout, 1 line: got \"pow: 8.0\", want \"pow: 8\"|stdout: got \"pow: <n>.<n>\", want \"pow: <n>\"",
        "stdout, 2 lines: got \"failed IO#read returns nil at the end\", want \"ok IO#read returns nil at the end\"|stdout: got \"failed IO#read returns ...\", want \"ok IO#read returns ...\"",
        "stdout, 1 line: got \"a\" (no newline), want \"a\"|stdout: the last newline is missing",
        "SIGABRT (strict): vm.c:88: bad \"abc\" at 0x{address} in {suite}/a/b.js:3:7|SIGABRT: vm.c:88: bad <s> at <n> in <file>",
        "sloppy: TypeError: Float64Array lacks 'two words' «1»|TypeError: Float64Array lacks <s> <s>",
        "exit, got 2, want 1: line 7: oops|exit: line <n>: oops"
      })
  void valuesArePooledAndNamesKept(String cause, String shape) {
    assertThat(
            CauseShape.of(
                CauseParser.parse(cause.startsWith("SIG") ? Verdict.CRASH : Verdict.DIFF, cause)))
        .isEqualTo(shape);
  }

  @Property(seed = "18")
  void anyCauseHasAShapeAndEachRowOneCause(
      @ForAll @Size(max = 8)
          List<@net.jqwik.api.constraints.Chars({'a', ' ', '"', '\'', '$', '1', '\\', ','}) String>
              texts) {
    SortedMap<SpecId, Judgement> rows = new TreeMap<>();
    texts.forEach(
        text ->
            rows.put(
                new SpecId("g/" + rows.size()),
                Judgement.parse(
                    Verdict.DIFF, "stdout, 1 line: got \"" + text + "\", want \"a" + text + "\"")));
    List<CauseGroup> causes =
        CauseGroup.rank(
            new SweepRecord(new Header(RecordVersion.V1, List.of()), rows),
            row -> Optional.empty());
    assertThat(causes.stream().flatMap(cause -> cause.rows().stream()).map(Row::spec))
        .containsExactlyInAnyOrderElementsOf(rows.keySet());
    assertThat(causes).isSortedAccordingTo(Comparator.comparing(cause -> -cause.rows().size()));
  }

  @Test
  void theBadgeRoundsDownAndLeavesSkipsOut() {
    SortedMap<SpecId, Judgement> rows = new TreeMap<>();
    IntStream.range(0, 9999).forEach(i -> rows.put(new SpecId("" + i), Judgement.MATCH));
    rows.putAll(
        Map.of(
            new SpecId("a"),
            Judgement.parse(Verdict.DIFF, "x"),
            new SpecId("b"),
            Judgement.parse(Verdict.SKIP, "x")));
    assertThat(Badge.render(new SweepRecord(new Header(RecordVersion.V1, List.of()), rows), ""))
        .contains("<title>conformance: 99.9% (9999/10000), 1 skipped</title>");
  }

  @Test
  void aFilesNameIsNoPartOfAShapeAndASkipKeepsItsMessage() {
    CauseShapes shapes = new CauseShapes(new Header(RecordVersion.NEWEST, List.of()));
    assertThat(
            shapes.of(
                new Row(
                    new SpecId("a/01_x.py"),
                    Judgement.parse(
                        Verdict.DIFF, "exit, got 1, want 0: error in a/01_x.py: no ax.py"))))
        .isEqualTo("exit: error in <file>: no ax.py");
    assertThat(
            shapes.of(
                new Row(
                    new SpecId("a"),
                    Judgement.parse(Verdict.SKIP, "subject skips: needs 64 bits"))))
        .isEqualTo("subject skips: needs 64 bits");
  }
}
