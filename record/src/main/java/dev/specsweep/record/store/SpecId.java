package dev.specsweep.record.store;

import dev.specsweep.classifier.RecordVersion;
import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.files.Digest;
import java.util.SortedMap;

/**
 * What a row is about: a file, or one of its cases. Ids sort as the record's rows do.
 *
 * @param file the path below the suite's root, as {@link OsText}
 * @param caseName empty for the file itself
 */
public record SpecId(String file, String caseName) implements Comparable<SpecId> {
  /** What stands between a file and a case. */
  public static final String SEPARATOR = "::";

  /** The group of the specs that lie in the suite's root itself. */
  private static final String TOP_GROUP = ".";

  public SpecId(String file) {
    this(file, "");
  }

  public boolean isCase() {
    return !caseName.isEmpty();
  }

  public SpecId wholeFile() {
    return isCase() ? new SpecId(file) : this;
  }

  public SpecId withCase(String name) {
    return new SpecId(file, name);
  }

  /** The rows of this file's cases, as a view. */
  public <T> SortedMap<SpecId, T> casesIn(SortedMap<SpecId, T> rows) {
    return rows.subMap(withCase("\0"), new SpecId(file + "\0"));
  }

  /** Whether some rows have this id, or cases of this file. */
  public boolean isIn(SortedMap<SpecId, ?> rows) {
    return rows.containsKey(this) || (!isCase() && !casesIn(rows).isEmpty());
  }

  /** What shards, messages and JSON call the spec, before any escaping. */
  public String name() {
    return isCase() ? file + SEPARATOR + caseName : file;
  }

  /**
   * A short form of the case's name that is safe as a file's, and that no other case of the file
   * has.
   */
  public String caseFileName() {
    return caseName.matches("[a-z0-9_-]{1,60}")
        ? caseName
        : caseName.substring(0, Math.min(60, caseName.length())).replaceAll("[^\\w-]+", "_")
            + "."
            + new Digest().add(caseName).hex().substring(0, 8);
  }

  /** The spec's folder. */
  public String group() {
    int slash = file.lastIndexOf('/');
    return slash < 0 ? TOP_GROUP : file.substring(0, slash);
  }

  /**
   * The name as the first field of a line. From format 2 on, two colons in it always begin a case's
   * name.
   */
  public String field(RecordVersion version) {
    String path = Escapes.field(file);
    if (version != RecordVersion.V1 && path.contains(":")) {
      path = path.replaceAll(isCase() ? "(?<=:):|:$" : "(?<=:):", "\\\\x3a");
    }
    return isCase() ? path + SEPARATOR + Escapes.escape(caseName) : path;
  }

  /**
   * Reads a {@link #field}.
   *
   * @throws IllegalArgumentException if it is none
   */
  public static SpecId parse(String field, RecordVersion version) {
    int at = version == RecordVersion.V1 ? -1 : field.indexOf(SEPARATOR);
    if (at == 0 || (at > 0 && at + SEPARATOR.length() == field.length())) {
      throw new IllegalArgumentException("a case's id is FILE::NAME");
    }
    return at < 0
        ? new SpecId(Escapes.unescape(field))
        : new SpecId(
            Escapes.unescape(field.substring(0, at)),
            Escapes.unescape(field.substring(at + SEPARATOR.length())));
  }

  @Override
  public int compareTo(SpecId other) {
    int byFile = OsText.BYTE_ORDER.compare(file, other.file);
    return byFile != 0 ? byFile : OsText.BYTE_ORDER.compare(caseName, other.caseName);
  }

  /** The escaped name, for people to read. */
  @Override
  public String toString() {
    return Escapes.escape(name());
  }
}
