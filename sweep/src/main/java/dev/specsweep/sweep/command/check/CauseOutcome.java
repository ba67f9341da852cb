package dev.specsweep.sweep.command.check;

import dev.specsweep.classifier.Judgement;
import dev.specsweep.record.causes.CauseFilter;
import dev.specsweep.record.causes.CauseGroup;
import dev.specsweep.record.causes.CauseShapes;
import dev.specsweep.record.store.Row;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.sweep.spec.Selection;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What has become of the rows that {@code --cause} selected.
 *
 * @param blocking the causes that the others have now
 */
public record CauseOutcome(int specs, int passing, List<CauseGroup> blocking) {
  public static Optional<CauseOutcome> of(Check.Report report) {
    return report
        .swept()
        .map(Check.Subject::testbed)
        .flatMap(
            testbed ->
                testbed
                    .suite()
                    .filter()
                    .cause()
                    .map(
                        text ->
                            of(
                                report,
                                testbed.project().withCause(text, report.ledger().require()),
                                testbed.selection())));
  }

  private static CauseOutcome of(Check.Report report, CauseFilter cause, Selection selection) {
    Map<SpecId, Judgement> now = report.result().rows();
    List<Row> rows = new ArrayList<>();
    for (Row old : cause.rows()) {
      // A case that was not reported has its file's row.
      Judgement row = now.getOrDefault(old.spec(), now.get(selection.jobOf(old.spec())));
      if (row != null && selection.named().rows().test(old.spec())) {
        rows.add(new Row(old.spec(), row));
      }
    }
    List<CauseGroup> blocking =
        CauseGroup.rank(
            rows, new CauseShapes(report.result().header())::of, row -> Optional.empty());
    return new CauseOutcome(rows.size(), rows.size() - CauseGroup.rowsIn(blocking), blocking);
  }
}
