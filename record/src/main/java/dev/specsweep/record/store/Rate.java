package dev.specsweep.record.store;

import dev.specsweep.classifier.Judgement;

/**
 * The share of the compared rows that match. Skipping a failure raises it, so the count of the rows
 * that were not compared always goes with it.
 *
 * @param unfinished how many files of cases did not get to their end. Each counts as one failure,
 *     however many cases it would have reported, so their count goes with the rate too
 */
public record Rate(int matching, int compared, int skipped, int unfinished) {
  public static final Rate NONE = new Rate(0, 0, 0, 0);

  /** The rate of one row, in a record that has cases or has none. */
  public static Rate of(Row row, boolean amongCases) {
    Judgement it = row.judgement();
    return new Rate(
        it.isMatch() ? 1 : 0,
        it.compared() ? 1 : 0,
        it.compared() ? 0 : 1,
        amongCases && row.isUnfinishedFile() ? 1 : 0);
  }

  public static Rate of(SweepRecord record) {
    boolean cases = record.hasCases();
    return record.leaves().stream().map(row -> of(row, cases)).reduce(NONE, Rate::plus);
  }

  public Rate plus(Rate other) {
    return new Rate(
        matching + other.matching,
        compared + other.compared,
        skipped + other.skipped,
        unfinished + other.unfinished);
  }

  /** Rounded down, so that 1000 means all. */
  public int permille() {
    return compared == 0 ? 0 : (int) (1000L * matching / compared);
  }

  /** As in "96.7%"; a dash if nothing was compared. */
  public String percent() {
    return compared == 0
        ? "-"
        : permille() / 10 + (permille() % 10 == 0 ? "" : "." + permille() % 10) + "%";
  }

  /** As in "96.7% (60/62), 3 skipped". */
  @Override
  public String toString() {
    return percent()
        + " ("
        + matching
        + "/"
        + compared
        + "), "
        + skipped
        + " skipped"
        + (unfinished > 0
            ? ", " + unfinished + (unfinished == 1 ? " file" : " files") + " unfinished"
            : "");
  }
}
