package dev.specsweep.sweep.command.bisect;

import static java.util.stream.Collectors.joining;

import dev.specsweep.classifier.Judgement;
import dev.specsweep.record.causes.CauseShape;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** The row of each run that was made, at one commit or at several. */
record Rows(List<Judgement> all) {
  static final Rows NONE = new Rows(List.of());

  /** The chance at which a row that comes and goes is no longer put down to luck. */
  private static final double LUCK = 1e-4;

  int runs() {
    return all.size();
  }

  Rows plus(Rows other) {
    return new Rows(Stream.concat(all.stream(), other.all.stream()).toList());
  }

  /** Those that are not among some old ones. */
  Rows newTo(Rows old) {
    List<Judgement> known = old.all.stream().distinct().toList();
    // Where the old values vary from run to run, yet another value is no news.
    List<String> varying =
        known.stream()
            .filter(row -> known.stream().filter(it -> kind(it).equals(kind(row))).count() > 1)
            .map(Rows::kind)
            .toList();
    return new Rows(
        all.stream().filter(row -> !known.contains(row) && !varying.contains(kind(row))).toList());
  }

  private static String kind(Judgement row) {
    return row.verdict() + " " + CauseShape.kindOf(row.cause());
  }

  Judgement commonest() {
    return Collections.max(all, Comparator.comparingInt(row -> Collections.frequency(all, row)));
  }

  /**
   * Fisher's exact test: whether it is beyond luck that a row came in some of the runs at a commit,
   * and in none of those before it.
   */
  static boolean isBeyondLuck(int shown, int runs, int runsBefore) {
    double chance = 1;
    for (int i = 0; i < shown; i++) {
      chance *= (runs - i) / (double) (runs + runsBefore - i);
    }
    return chance < LUCK;
  }

  @Override
  public String toString() {
    List<Judgement> distinct = all.stream().distinct().toList();
    return distinct.size() == 1
        ? all.get(0).inFull()
        : distinct.stream()
                .limit(3)
                .map(row -> row.inFull() + " in " + Collections.frequency(all, row))
                .collect(joining(", ", "", distinct.size() > 3 ? ", and others," : ""))
            + " of "
            + runs()
            + " runs";
  }
}
