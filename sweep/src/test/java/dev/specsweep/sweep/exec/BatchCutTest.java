package dev.specsweep.sweep.exec;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.specsweep.classifier.Transcript;
import dev.specsweep.limits.Ending;
import java.util.List;
import java.util.function.Function;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;

class BatchCutTest {
  private static final String MARK = "mark7f:";

  @Provide
  Arbitrary<List<Transcript>> runs() {
    Arbitrary<String> text = Arbitraries.strings().withChars("mark7:1 \r\n").ofMaxLength(12);
    return Combinators.combine(Arbitraries.integers().between(0, 255), text, text)
        .as((status, out, err) -> new Transcript(new Ending.Exited(status), out, err))
        .list()
        .ofMinSize(1)
        .ofMaxSize(5);
  }

  private static String stream(List<Transcript> runs, Function<Transcript, String> text) {
    return runs.stream()
        .map(run -> text.apply(run) + MARK + run.ending().status().shellCode() + "\n")
        .collect(joining());
  }

  @Property(seed = "1")
  void aBatchThatIsCutShortGivesOnlyWholeRuns(
      @ForAll("runs") List<Transcript> runs, @ForAll @IntRange(max = 30) int lost) {
    String out = stream(runs, Transcript::stdout);
    Transcript batch =
        new Transcript(
            new Ending.Exited(0),
            out.substring(0, Math.max(0, out.length() - lost)),
            stream(runs, Transcript::stderr));
    List<Transcript> cut = Batch.cut(batch, MARK, runs.size());
    assertThat(cut).isEqualTo(runs.subList(0, cut.size()));
    assertThat(cut.size() == runs.size()).isEqualTo(lost == 0);
    assertThat(Batch.cut(batch, MARK, cut.size() - 1)).isEmpty();
  }
}
