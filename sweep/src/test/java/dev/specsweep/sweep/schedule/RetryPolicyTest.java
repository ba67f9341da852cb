package dev.specsweep.sweep.schedule;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.specsweep.classifier.CompareRules;
import dev.specsweep.classifier.Judgement;
import dev.specsweep.classifier.Transcript;
import dev.specsweep.classifier.cause.Verdict;
import dev.specsweep.limits.Bounds;
import dev.specsweep.limits.ByteSize;
import dev.specsweep.limits.Ending;
import dev.specsweep.limits.Fault;
import dev.specsweep.limits.Outcome;
import dev.specsweep.limits.Usage;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.sweep.cache.AnswerCache;
import dev.specsweep.sweep.config.Isolation;
import dev.specsweep.sweep.config.SpecSettings;
import dev.specsweep.sweep.exec.Attempt;
import dev.specsweep.sweep.exec.Job;
import dev.specsweep.sweep.exec.Result;
import dev.specsweep.sweep.exec.RunResult;
import dev.specsweep.sweep.exec.ShortCuts;
import dev.specsweep.sweep.spec.SplitCase;
import dev.specsweep.sweep.testbed.sandbox.CapturedRun;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class RetryPolicyTest {
  private static final SpecId SPEC = new SpecId("a");
  private static final Job JOB =
      new Job(
          null,
          SPEC,
          (spec, files) -> List.of(),
          new SpecSettings(
              new SpecSettings.Defaults(
                  Bounds.DEFAULT, Isolation.AUTO, Optional.empty(), CompareRules.DEFAULT),
              List.of()),
          Map.of(),
          SplitCase.Input.NONE,
          ShortCuts.NONE);
  private static final Result MATCH = Result.withoutRuns(JOB, Judgement.MATCH);
  private static final RetryPolicy ACCEPT = new RetryPolicy.Accept(MATCH);

  private static Attempt attempt(
      Ending ending, Duration unwatched, boolean cached, boolean rewritten) {
    Usage usage =
        new Usage(
            Duration.ZERO,
            Duration.ZERO,
            Duration.ZERO,
            Duration.ZERO,
            unwatched,
            ByteSize.ZERO,
            ByteSize.ZERO,
            ByteSize.ZERO);
    RunResult run =
        new RunResult(
            null,
            "",
            List.of(new CapturedRun.Step("", new Outcome(ending, usage), "")),
            new Transcript(ending, "", ""),
            0,
            cached ? RunResult.Origin.EARLIER_SWEEP : RunResult.Origin.THIS_ATTEMPT);
    return new Attempt(JOB, 1, Optional.of(MATCH), List.of(run), false, rewritten);
  }

  private static RetryPolicy after(Attempt attempt, RetryPolicy.Doubt doubt, int times) {
    return RetryPolicy.after(attempt, Collections.nCopies(times, doubt), true, () -> false);
  }

  @Test
  void aKillIsRepeatedAloneOnce() {
    Attempt killed = attempt(new Ending.Signalled(9), Duration.ZERO, false, false);
    assertThat(after(killed, RetryPolicy.Doubt.OVERLAPPED_A_WRITE, 1))
        .isEqualTo(new RetryPolicy.RepeatAlone(RetryPolicy.Doubt.KILLED));
    assertThat(after(killed, RetryPolicy.Doubt.KILLED, 1)).isEqualTo(ACCEPT);
  }

  @Test
  void aSuspensionIsRepeatedThreeTimes() {
    Attempt suspended = attempt(new Ending.Exited(0), Duration.ofMinutes(1), false, false);
    assertThat(after(suspended, RetryPolicy.Doubt.SUSPENDED, 2))
        .isEqualTo(new RetryPolicy.Repeat(RetryPolicy.Doubt.SUSPENDED));
    assertThat(after(suspended, RetryPolicy.Doubt.SUSPENDED, 3)).isEqualTo(ACCEPT);
  }

  @Test
  void anInterpreterThatKeepsBeingRewrittenIsAFault() {
    Attempt rewritten = attempt(new Ending.Exited(0), Duration.ZERO, false, true);
    RetryPolicy.Doubt doubt = RetryPolicy.Doubt.INTERPRETER_REWRITTEN;
    assertThat(after(rewritten, doubt, 2)).isEqualTo(new RetryPolicy.Repeat(doubt));
    assertThatThrownBy(() -> after(rewritten, doubt, 3)).isInstanceOf(Fault.class);
  }

  @Test
  void aCachedAnswerCanOnlyConfirmTheRecordedRow() {
    Attempt cached = attempt(new Ending.Exited(0), Duration.ZERO, true, false);
    Function<Judgement, RetryPolicy> against =
        row ->
            RetryPolicy.after(
                new Attempt(
                    JOB.using(
                        new ShortCuts(
                            AnswerCache.NONE,
                            new TreeMap<>(Map.of(SPEC, row)),
                            Optional.empty(),
                            Map.of(),
                            false)),
                    1,
                    cached.result(),
                    cached.runs(),
                    false,
                    false),
                List.of(),
                true,
                () -> false);
    assertThat(against.apply(Judgement.MATCH)).isEqualTo(ACCEPT);
    assertThat(against.apply(Judgement.parse(Verdict.SLOW, "cpu")))
        .isEqualTo(new RetryPolicy.Repeat(RetryPolicy.Doubt.TOOK_A_SHORT_CUT));
  }

  @Test
  void aTakenPortIsRepeatedAloneEvenWhereOnlyItsMessageTells() {
    RunResult run = attempt(new Ending.Exited(1), Duration.ZERO, false, false).runs().get(0);
    Transcript taken = new Transcript(new Ending.Exited(1), "", "bind: Address already in use");
    Attempt met =
        new Attempt(
            JOB,
            1,
            Optional.of(MATCH),
            List.of(new RunResult(null, "", run.steps(), taken, 0, run.origin())),
            false,
            false);
    assertThat(RetryPolicy.after(met, List.of(), true, () -> false))
        .isEqualTo(new RetryPolicy.RepeatAlone(RetryPolicy.Doubt.MET_ANOTHER));
    assertThat(RetryPolicy.after(met, List.of(), false, () -> false)).isEqualTo(ACCEPT);
  }
}
