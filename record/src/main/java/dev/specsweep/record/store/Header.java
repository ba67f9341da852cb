package dev.specsweep.record.store;

import static java.util.stream.Collectors.joining;

import dev.specsweep.classifier.RecordVersion;
import dev.specsweep.classifier.text.Escapes;
import java.util.List;

/**
 * What makes a record's rows comparable with another's. Two records are if their headers are equal.
 */
public record Header(RecordVersion version, List<Entry> entries) {
  /** One {@code # key: value} line. */
  public record Entry(String key, String value) {
    @Override
    public String toString() {
      return "# " + key + ": " + Escapes.escape(value);
    }
  }

  public static final String LIMITS = "limits";
  public static final String OVERRIDE = "override";
  public static final String RULES = "rules";

  static final String MAGIC = "# specsweep record ";

  /** The values of the lines that have a key, in order. */
  public List<String> values(String key) {
    return entries.stream().filter(entry -> entry.key.equals(key)).map(Entry::value).toList();
  }

  /** This header, less the lines that have a key. */
  public Header without(String key) {
    return new Header(version, entries.stream().filter(entry -> !entry.key.equals(key)).toList());
  }

  /** The header as the record spells it. */
  public String lines() {
    return MAGIC
        + version.number()
        + "\n"
        + entries.stream().map(entry -> entry + "\n").collect(joining());
  }

  /** The lines that only one of two headers has, each marked with the name of its record. */
  public String contrast(String name, Header other, String otherName) {
    int width = Math.max(name.length(), otherName.length()) + 2;
    StringBuilder out = new StringBuilder();
    if (version != other.version) {
      out.append("\n  ")
          .append(name)
          .append(": format ")
          .append(version.number())
          .append("; ")
          .append(otherName)
          .append(": format ")
          .append(other.version.number());
    }
    onlyIn(this, other, name, width, out);
    onlyIn(other, this, otherName, width, out);
    return out.isEmpty() ? "\n  the same lines, in another order" : out.toString();
  }

  private static void onlyIn(Header one, Header other, String name, int width, StringBuilder out) {
    for (Entry entry : one.entries) {
      if (!other.entries.contains(entry)) {
        out.append("\n  ").append(name).append(" ".repeat(width - name.length())).append(entry);
      }
    }
  }
}
