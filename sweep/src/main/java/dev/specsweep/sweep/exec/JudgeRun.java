package dev.specsweep.sweep.exec;

import dev.specsweep.classifier.CompareRules;
import dev.specsweep.classifier.Excerpt;
import dev.specsweep.classifier.Transcript;
import dev.specsweep.classifier.text.Lines;
import dev.specsweep.limits.Ending;
import dev.specsweep.limits.Fault;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.sweep.config.CommandWords;
import dev.specsweep.sweep.config.Interpreter;
import dev.specsweep.sweep.testbed.sandbox.Places;
import dev.specsweep.sweep.testbed.sandbox.Request;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** One run of {@code compare.judge}, on a stdout that differs from the wanted one. */
record JudgeRun(Job job, String got, String want) {
  private CommandWords command() {
    CompareRules.Judge judge = job.settings().compare().judge().orElseThrow();
    return new CommandWords(judge.words(), judge.place());
  }

  Request request(Places places) {
    return new Request(
        Interpreter.of("judge", command(), List.of()),
        List.of(
            job.testbed().commands().forJudge(command(), job.id().file(), "got", "want", places)),
        job.settings().bounds(),
        Map.of("got", OsText.encode(got), "want", OsText.encode(want)),
        job.contents(),
        false,
        "",
        List.of());
  }

  void requireEqual(Transcript run) {
    if (objection(run).isPresent()) {
      throw new Fault(
          command().place()
              + ": for "
              + job.id()
              + ", the judge finds two copies of the wanted text different, so it gives no verdict; make it exit 0 for equal output"
              + Excerpt.last(run));
    }
  }

  /** The judge's first line, if it finds the two unequal. */
  Optional<String> objection(Transcript run) {
    if (!run.succeeded() && !run.ending().equals(new Ending.Exited(1))) {
      throw new Fault(
          command().place()
              + ": for "
              + job.id()
              + ", the judge ended with "
              + run.ending()
              + "; make it exit 0 for equal output, and 1 for any other"
              + Excerpt.first(run));
    }
    return run.succeeded()
        ? Optional.empty()
        : Optional.of(
            Stream.of(run.stdout(), run.stderr())
                .flatMap(Lines::of)
                .filter(line -> !line.isBlank())
                .findFirst()
                .orElse("")
                .strip());
  }
}
