package dev.specsweep.sweep.results;

import dev.specsweep.classifier.Judgement;
import dev.specsweep.record.log.SummaryFigures;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.record.store.Tally;
import java.util.SortedMap;

/** What a sweep found and cost. */
public record Summary(SortedMap<SpecId, Judgement> rows, SummaryFigures figures) {
  public Tally files() {
    return Tally.of(rows, false);
  }

  public Tally cases() {
    return Tally.of(rows, true);
  }
}
