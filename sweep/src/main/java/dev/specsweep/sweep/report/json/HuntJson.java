package dev.specsweep.sweep.report.json;

import dev.specsweep.record.host.Caller;
import dev.specsweep.record.json.OmitNull;
import dev.specsweep.sweep.command.hunt.Hunt;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What {@code hunt} prints. */
public record HuntJson(
    long tries,
    long accepted,
    long known,
    long unsteady,
    long refused,
    long elapsedMs,
    List<Found> findings,
    List<String> fixed) {
  /** One bug. */
  public record Found(
      String file,
      RecordJson.Judged row,
      long seed,
      long count,
      @OmitNull @Nullable String subject) {}

  public static HuntJson of(Hunt.Report report, Caller caller) {
    return new HuntJson(
        report.tries(),
        report.accepted(),
        report.known(),
        report.unsteady(),
        report.refused(),
        report.elapsed().toMillis(),
        report.findings().stream()
            .map(
                one ->
                    new Found(
                        caller.show(one.file()),
                        RecordJson.Judged.of(one.row()),
                        one.seed(),
                        one.count(),
                        one.subject().isEmpty() ? null : one.subject()))
            .toList(),
        report.fixed().stream().map(caller::show).toList());
  }
}
