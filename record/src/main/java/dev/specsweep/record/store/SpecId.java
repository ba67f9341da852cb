package dev.specsweep.record.store;

import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.limits.os.OsText;

/**
 * What a row is about. Ids sort as the record's rows do.
 *
 * @param file the path below the suite's root, as {@link OsText}
 */
public record SpecId(String file) implements Comparable<SpecId> {
  /** The group of the specs that lie in the suite's root itself. */
  private static final String TOP_GROUP = ".";

  /** The spec that a {@link #name} stands for. */
  public static SpecId named(String name) {
    return new SpecId(name);
  }

  /** What rows, logs, shards and JSON call the spec, before any escaping. */
  public String name() {
    return file;
  }

  /** The spec's folder. */
  public String group() {
    int slash = file.lastIndexOf('/');
    return slash < 0 ? TOP_GROUP : file.substring(0, slash);
  }

  /** The name as the first field of a line. */
  public String field() {
    return Escapes.field(name());
  }

  /**
   * Reads a {@link #field}.
   *
   * @throws IllegalArgumentException at a backslash that begins no escape
   */
  public static SpecId parse(String field) {
    return named(Escapes.unescape(field));
  }

  @Override
  public int compareTo(SpecId other) {
    return OsText.BYTE_ORDER.compare(file, other.file);
  }

  /** The escaped name, for people to read. */
  @Override
  public String toString() {
    return Escapes.escape(name());
  }
}
