package dev.specsweep.record.diff;

import dev.specsweep.classifier.Judgement;
import dev.specsweep.classifier.RecordVersion;
import dev.specsweep.record.store.Row;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.record.store.SweepRecord;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * A three-way merge, row by row. Git's own sees a conflict wherever neighbouring rows change.
 *
 * @param text the merged record, with git's markers around each conflict
 * @param conflicts the specs that the two sides changed differently, and "the header" for a line of
 *     it
 */
public record RecordMerge(String text, List<String> conflicts) {
  /** Merges two records that come from a base, if they have one. */
  public static RecordMerge of(Optional<SweepRecord> base, SweepRecord ours, SweepRecord theirs) {
    HeaderMerge header =
        HeaderMerge.of(base.map(SweepRecord::header), ours.header(), theirs.header());
    List<String> conflicts = new ArrayList<>(header.clean() ? List.of() : List.of("the header"));
    StringBuilder text = new StringBuilder(header.text());
    RecordVersion first = base.orElse(ours).header().version();
    RecordVersion version = (ours.header().version() == first ? theirs : ours).header().version();
    SortedSet<SpecId> specs = new TreeSet<>();
    specs.addAll(ours.judgements().keySet());
    specs.addAll(theirs.judgements().keySet());
    for (SpecId spec : specs) {
      String was = base.map(record -> line(spec, record)).orElse("");
      String our = line(spec, ours);
      String their = line(spec, theirs);
      if (our.equals(their) || (their.equals(was) && fits(our, ours, version))) {
        text.append(our);
      } else if (our.equals(was) && fits(their, theirs, version)) {
        text.append(their);
      } else {
        conflicts.add(spec.toString());
        text.append(marked(our, their));
      }
    }
    return new RecordMerge(text.toString(), conflicts);
  }

  /** A row of format 1 cannot stand in a later record. */
  private static boolean fits(String line, SweepRecord side, RecordVersion version) {
    return line.isEmpty() || side.header().version().hasPlaces() == version.hasPlaces();
  }

  private static String line(SpecId spec, SweepRecord record) {
    Judgement judgement = record.judgements().get(spec);
    return judgement == null ? "" : new Row(spec, judgement).line(record.header().version()) + "\n";
  }

  static String marked(String ours, String theirs) {
    return "<<<<<<< ours\n" + ours + "=======\n" + theirs + ">>>>>>> theirs\n";
  }
}
