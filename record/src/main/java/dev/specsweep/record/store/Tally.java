package dev.specsweep.record.store;

import dev.specsweep.classifier.Judgement;
import dev.specsweep.classifier.cause.Verdict;
import java.util.Collection;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.Map;

/** How many rows have each verdict. */
public final class Tally {
  private final Map<Verdict, Integer> counts = new EnumMap<>(Verdict.class);

  public static Tally of(Collection<Judgement> judgements) {
    Tally tally = new Tally();
    judgements.forEach(judgement -> tally.add(judgement.verdict()));
    return tally;
  }

  /** Counts the rows of files, or those of cases. */
  public static Tally of(Map<SpecId, Judgement> rows, boolean ofCases) {
    Tally tally = new Tally();
    rows.forEach(
        (spec, row) -> {
          if (spec.isCase() == ofCases) {
            tally.add(row.verdict());
          }
        });
    return tally;
  }

  public void add(Verdict verdict) {
    counts.merge(verdict, 1, Integer::sum);
  }

  public int count(Verdict verdict) {
    return counts.getOrDefault(verdict, 0);
  }

  public int total() {
    return counts.values().stream().mapToInt(Integer::intValue).sum();
  }

  /** The count of each verdict, by its name. */
  public Map<String, Integer> byName() {
    Map<String, Integer> all = new LinkedHashMap<>();
    for (Verdict verdict : Verdict.values()) {
      all.put(verdict.name(), count(verdict));
    }
    return all;
  }
}
