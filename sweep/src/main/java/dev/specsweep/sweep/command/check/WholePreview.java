package dev.specsweep.sweep.command.check;

import dev.specsweep.limits.Fault;
import dev.specsweep.record.log.FinishedLog;
import dev.specsweep.sweep.testbed.Testbed;

/** A preview that {@code accept} can take with its header, since it has a row for every spec. */
final class WholePreview {
  private WholePreview() {}

  /**
   * @param allRows whether {@code accept} was asked for every row
   */
  static void require(Testbed testbed, FinishedLog log, boolean allRows) {
    if (log.sweep().parsedHeader().filter(testbed.header()::isComparableWith).isEmpty()) {
      throw refusal("under --cpu, or under settings that have changed since");
    }
    if (!log.rows().keySet().containsAll(testbed.selection().all())) {
      throw refusal("of only part of the suite");
    }
    if (!allRows) {
      throw new Fault(
          "the last check was a preview, whose header holds for all rows or for none; run `specsweep accept` without selecting specs");
    }
  }

  private static Fault refusal(String kind) {
    return new Fault(
        "the last check was a preview "
            + kind
            + "; to move to the config's header, use `specsweep run`, or accept a `check --preview` of the whole suite");
  }
}
