package dev.specsweep.record.store;

import dev.specsweep.classifier.Judgement;

/**
 * The share of the compared rows that match. Skipping a failure raises it, so the count of the rows
 * that were not compared always goes with it.
 */
public record Rate(int matching, int compared, int skipped) {
  public static final Rate NONE = new Rate(0, 0, 0);

  public static Rate of(Judgement row) {
    return new Rate(row.isMatch() ? 1 : 0, row.compared() ? 1 : 0, row.compared() ? 0 : 1);
  }

  public static Rate of(SweepRecord record) {
    return record.leaves().stream().map(row -> of(row.judgement())).reduce(NONE, Rate::plus);
  }

  public Rate plus(Rate other) {
    return new Rate(matching + other.matching, compared + other.compared, skipped + other.skipped);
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
    return percent() + " (" + matching + "/" + compared + "), " + skipped + " skipped";
  }
}
