package dev.specsweep.classifier.text;

import java.util.stream.IntStream;

/** Levenshtein's distance, over lines or letters that have been given numbers. */
public final class EditDistance {
  private EditDistance() {}

  /** The fewest items to change, add or remove to make one sequence the other. */
  public static int between(int[] a, int[] b) {
    int[] row = IntStream.rangeClosed(0, b.length).toArray();
    for (int item : a) {
      int diagonal = row[0]++;
      for (int j = 1; j <= b.length; j++) {
        int changed = diagonal + (item == b[j - 1] ? 0 : 1);
        diagonal = row[j];
        row[j] = Math.min(changed, Math.min(row[j], row[j - 1]) + 1);
      }
    }
    return row[b.length];
  }
}
