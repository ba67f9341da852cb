package dev.specsweep.record.diff;

import dev.specsweep.classifier.Judgement;
import dev.specsweep.classifier.RecordVersion;
import dev.specsweep.record.store.Row;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.record.store.SweepRecord;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * A three-way merge, row by row. Git's own sees a conflict wherever neighbouring rows change.
 *
 * @param text the merged record, with git's markers around each conflict
 * @param conflicts the specs that the two sides changed differently, and "the header" if it differs
 */
public record RecordMerge(String text, List<String> conflicts) {
  /** Merges two records that come from the given rows. */
  public static RecordMerge of(Map<SpecId, Judgement> base, SweepRecord ours, SweepRecord theirs) {
    List<String> conflicts = new ArrayList<>();
    StringBuilder text = new StringBuilder();
    if (ours.header().equals(theirs.header())) {
      text.append(ours.header().lines());
    } else {
      // Even if only one side changed it: the other's rows were measured under the old header.
      conflicts.add("the header");
      text.append(marked(ours.header().lines(), theirs.header().lines()));
    }
    SortedSet<SpecId> specs = new TreeSet<>();
    specs.addAll(ours.judgements().keySet());
    specs.addAll(theirs.judgements().keySet());
    for (SpecId spec : specs) {
      RecordVersion version = ours.header().version();
      String was = line(spec, base, version);
      String our = line(spec, ours.judgements(), version);
      String their = line(spec, theirs.judgements(), version);
      if (our.equals(their) || their.equals(was)) {
        text.append(our);
      } else if (our.equals(was)) {
        text.append(their);
      } else {
        conflicts.add(spec.toString());
        text.append(marked(our, their));
      }
    }
    return new RecordMerge(text.toString(), conflicts);
  }

  private static String line(SpecId spec, Map<SpecId, Judgement> rows, RecordVersion version) {
    Judgement judgement = rows.get(spec);
    return judgement == null ? "" : new Row(spec, judgement).line(version) + "\n";
  }

  private static String marked(String ours, String theirs) {
    return "<<<<<<< ours\n" + ours + "=======\n" + theirs + ">>>>>>> theirs\n";
  }
}
