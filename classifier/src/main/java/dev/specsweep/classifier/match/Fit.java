package dev.specsweep.classifier.match;

/**
 * Output, held against a wanted text. Each rule works by making the two alike wherever it accepts
 * the output, so that causes, places and diffs know only of equal and unequal lines.
 *
 * @param got the output, with the wanted text in place of each part that is accepted
 * @param shown the wanted text, with the output in place of each part that accepts it
 * @param refused whether the two were too large to match
 */
public record Fit(String want, String got, String shown, boolean refused) {
  /**
   * Fits two texts that have been masked and trimmed.
   *
   * @param json whether they are JSON in its canonical spelling
   */
  public static Fit of(ExpectedText wanted, String got, Leeway leeway, boolean json) {
    String want = wanted.text();
    boolean isStrict = leeway.numbers().isEmpty() && leeway.order() == Leeway.Order.EXACT;
    return !wanted.isLoose(want) && (isStrict || got.equals(want))
        ? new Fit(want, got, want, false)
        : new Fitter(wanted, got, leeway, json).fit();
  }

  public boolean isEqual() {
    return !refused && got.equals(want);
  }
}
