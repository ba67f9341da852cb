package dev.specsweep.classifier;

import java.util.stream.Stream;

/** A format of the record. Each can be read, and sweeps write the newest. */
public enum RecordVersion {
  /** It has neither cases nor places. */
  V1(1),
  /** One checksum, in the header's line {@code rules}, stands for most settings. */
  V2(2),
  V3(3);

  public static final RecordVersion NEWEST = V3;

  private final int number;

  RecordVersion(int number) {
    this.number = number;
  }

  public boolean hasPlaces() {
    return this != V1;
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
