package dev.specsweep.sweep.config;

import dev.specsweep.classifier.Judgement;
import dev.specsweep.classifier.cause.Reason;
import dev.specsweep.classifier.cause.Verdict;
import dev.specsweep.limits.os.Signals;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What an override says of specs whose rows vary.
 *
 * @param reason an empty one takes back an earlier one
 * @param outcomes the verdicts that are set aside; any other is recorded
 */
public record Flaky(String reason, Set<Verdict> outcomes) {
  static Optional<Flaky> read(Table override) {
    Optional<String> reason = override.string("flaky").map(String::strip);
    List<String> verdicts = Stream.of(Verdict.values()).map(Verdict::name).toList();
    Optional<List<Verdict>> outcomes =
        override.list("outcomes", name -> Verdict.valueOf(Spelling.choose(name, verdicts)));
    if (outcomes.isPresent() && reason.orElse("").isEmpty()) {
      throw override.bad(
          "outcomes", "it says what a flaky spec may do; add flaky = \"REASON\" beside it");
    }
    if (outcomes.filter(List::isEmpty).isPresent()) {
      throw override.bad("outcomes", "it is empty; list verdicts, as in [\"MATCH\", \"DIFF\"]");
    }
    return reason.map(
        why -> new Flaky(why, Set.copyOf(outcomes.orElse(List.of(Verdict.values())))));
  }

  /**
   * A row's verdict, where a status that a shell makes of a signal counts as the crash that it is.
   */
  public static Verdict outcomeOf(Judgement row) {
    return row.cause().reason() instanceof Reason.Status status && Signals.isShellCode(status.got())
        ? Verdict.CRASH
        : row.verdict();
  }

  /** The cause of the SKIP that stands for a row, if the spec may have that row. */
  public Optional<String> causeFor(Judgement row) {
    return outcomes.contains(outcomeOf(row))
        ? Optional.of(Judgement.FLAKY + reason)
        : Optional.empty();
  }
}
