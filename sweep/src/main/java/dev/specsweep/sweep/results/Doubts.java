package dev.specsweep.sweep.results;

import dev.specsweep.classifier.CompareRules;
import dev.specsweep.classifier.Judgement;
import dev.specsweep.classifier.cause.Channel;
import dev.specsweep.record.store.SpecId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Why the rows of a whole suite may prove less than they seem to, on one machine or on several. */
public final class Doubts {
  /** Whether the subject met some spec's {@code want}, and whether any of its runs succeeded. */
  public record Wants(boolean met, boolean succeeded) {
    public static final Wants NONE = new Wants(false, false);

    public Wants plus(Wants other) {
      return new Wants(met || other.met, succeeded || other.succeeded);
    }
  }

  private Doubts() {}

  public static List<String> of(Map<SpecId, Judgement> rows, Wants wants, CompareRules rules) {
    List<String> warnings = new ArrayList<>();
    if (wants.met && !wants.succeeded) {
      warnings.add(
          "The subject accepted no spec. One that cannot start rejects them all too, so add a spec with want = \"pass\".");
    }
    long unseen = rows.values().stream().filter(Judgement::bothFailed).count();
    if (unseen >= ReferenceHealth.SEVERAL && !rules.streams().contains(Channel.STDERR)) {
      warnings.add(
          unseen
              + " specs are a SKIP because both sides failed, so a wrong or missing error message would pass. Add \"stderr\" to compare.streams, or give them want = \"reject\" if any message will do.");
    }
    return warnings;
  }
}
