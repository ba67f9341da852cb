package dev.specsweep.classifier;

import java.util.stream.Stream;

/**
 * A format of the record. Each has its own way to judge, which never changes once it is released.
 */
public enum RecordVersion {
  /** A cause quotes the first difference of the first scenario that failed. */
  V1(1),
  /** A cause leads with the error, a row says where it is wrong, and a fatal report is a crash. */
  V2(2);

  public static final RecordVersion NEWEST = V2;

  private final int number;

  RecordVersion(int number) {
    this.number = number;
  }

  public int number() {
    return number;
  }

  /** The format of a number from 1 to the newest's. */
  public static RecordVersion of(int number) {
    return Stream.of(values())
        .filter(version -> version.number == number)
        .findFirst()
        .orElseThrow();
  }
}
