package dev.specsweep.classifier;

import static org.assertj.core.api.Assertions.assertThat;

import dev.specsweep.classifier.cause.Verdict;
import dev.specsweep.classifier.text.LeakRules;
import dev.specsweep.classifier.text.Redactor;
import dev.specsweep.limits.Ending;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class DirectionTest {
  private static final int LINES = 4;
  private static final Classifier CLASSIFIER =
      new Classifier(CompareRules.DEFAULT, new Redactor(LeakRules.BUILT_IN, Map.of(), Map.of()));

  /** What became of each wanted line. */
  enum Line {
    RIGHT,
    WRONG,
    MISSING,
    FOLLOWED
  }

  record Run(List<Line> lines, Ending ending) {
    boolean has(int i) {
      return lines.get(i) == Line.RIGHT || lines.get(i) == Line.FOLLOWED;
    }

    Judgement row() {
      return judge(
          ending,
          IntStream.range(0, LINES)
              .mapToObj(
                  i ->
                      switch (lines.get(i)) {
                        case RIGHT -> i + "\n";
                        case WRONG -> "wrong\n";
                        case MISSING -> "";
                        case FOLLOWED -> i + "\nextra\n";
                      })
              .collect(Collectors.joining()));
    }
  }

  private static Judgement judge(Ending ending, String stdout) {
    return CLASSIFIER.judgeSubject(
        new Transcript(new Ending.Exited(0), "0\n1\n2\n3\n", ""),
        new Transcript(ending, stdout, ""));
  }

  @Provide
  Arbitrary<Run> runs() {
    return Combinators.combine(
            Arbitraries.of(Line.class).list().ofSize(LINES),
            Arbitraries.<Ending>of(
                new Ending.Exited(0),
                new Ending.Exited(1),
                new Ending.Exited(139),
                new Ending.Signalled(11)))
        .as(Run::new);
  }

  @Property(seed = "1", tries = 3000)
  void toUndoWhatWasBetterIsWorse(@ForAll("runs") Run one, @ForAll("runs") Run other) {
    assertThat(Direction.of(one.row(), one.row())).isEqualTo(Direction.NEITHER);
    if (Direction.of(one.row(), other.row()) == Direction.BETTER) {
      assertThat(Direction.of(other.row(), one.row())).isEqualTo(Direction.WORSE);
    }
  }

  @Property(seed = "2", tries = 3000)
  void toLoseALineAStatusOrTheAnswerIsWorse(@ForAll("runs") Run was, @ForAll("runs") Run is) {
    Ending right = new Ending.Exited(0);
    if (was.ending instanceof Ending.Exited
        && was.row().verdict() != Verdict.CRASH
        && (is.ending instanceof Ending.Signalled
            || (was.ending.equals(right) && !is.ending.equals(right))
            || IntStream.range(0, LINES).anyMatch(i -> was.has(i) && !is.has(i)))) {
      assertThat(Direction.of(was.row(), is.row()))
          .as(was.row().inFull() + " to " + is.row().inFull())
          .isEqualTo(Direction.WORSE);
    }
  }

  @Test
  void extraOutputIsALossOnlyWhereTheOldRunGotThatFar() {
    Ending failed = new Ending.Exited(1);
    Judgement traceback = judge(failed, "0\n1\n2\ntrace\nback\n");
    assertThat(Direction.of(judge(failed, ""), traceback)).isEqualTo(Direction.BETTER);
    assertThat(Direction.of(traceback, judge(failed, "0\nextra\n1\n2\n")))
        .isEqualTo(Direction.WORSE);
  }

  @Test
  void aCrashThatTurnsIntoACompileErrorHasGainedNothing() {
    Judgement crash = judge(new Ending.Signalled(6), "0\n");
    assertThat(Direction.of(crash, judge(new Ending.Exited(1), ""))).isEqualTo(Direction.NEITHER);
    assertThat(Direction.of(crash, judge(new Ending.Exited(1), "0\n"))).isEqualTo(Direction.BETTER);
  }
}
