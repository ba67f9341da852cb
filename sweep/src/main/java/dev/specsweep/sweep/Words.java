package dev.specsweep.sweep;

/** Counts in words. */
public final class Words {
  private Words() {}

  /** As in "1 spec" and "2 specs". */
  public static String count(int number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }
}
