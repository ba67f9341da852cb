package dev.specsweep.classifier.match;

import dev.specsweep.classifier.text.UserPattern;

/**
 * What a stream should hold.
 *
 * @param isPattern whether the whole text is one pattern, in which a dot matches a line feed too
 */
public record ExpectedText(String text, Wildcards wildcards, boolean isPattern) {
  public static ExpectedText exactly(String text) {
    return new ExpectedText(text, Wildcards.NONE, false);
  }

  /**
   * A pattern for a whole stream.
   *
   * @throws IllegalArgumentException with a message for the user
   */
  public static ExpectedText pattern(String source) {
    UserPattern.compile("(?s)" + source);
    return new ExpectedText(source, Wildcards.NONE, true);
  }

  public ExpectedText withText(String other) {
    return new ExpectedText(other, wildcards, isPattern);
  }

  /** Whether a part of the text stands for other texts than itself. */
  boolean isLoose(String part) {
    return isPattern || wildcards.areIn(part);
  }
}
