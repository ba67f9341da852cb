package dev.specsweep.record.store;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;

import dev.specsweep.classifier.RecordVersion;
import dev.specsweep.classifier.text.Escapes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The settings under which a record's rows were made. */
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
  public static final String REFERENCE = "reference";

  static final String MAGIC = "# specsweep record ";

  /** The values of the lines that have a key, in order. */
  public List<String> values(String key) {
    return entries.stream().filter(entry -> entry.key.equals(key)).map(Entry::value).toList();
  }

  /**
   * The keys whose lines differ. Of an older format, only the reference and the bounds can be held
   * against today's.
   */
  public SortedSet<String> differences(Header other) {
    boolean isMixed = (version == RecordVersion.V3) != (other.version == RecordVersion.V3);
    Map<String, List<String>> ours = byKey(isMixed);
    Map<String, List<String>> theirs = other.byKey(isMixed);
    return Stream.concat(ours.keySet().stream(), theirs.keySet().stream())
        .filter(key -> !Objects.equals(ours.get(key), theirs.get(key)))
        .collect(toCollection(TreeSet::new));
  }

  private Map<String, List<String>> byKey(boolean boundsOnly) {
    Map<String, List<String>> lines = new HashMap<>();
    for (Entry entry : entries) {
      String value =
          boundsOnly
              ? entry.value.replaceFirst("( (want|args|env|compare|match)=\\S+)+$", "")
              : entry.value;
      if (!boundsOnly
          || List.of(REFERENCE, LIMITS).contains(entry.key)
          || (entry.key.equals(OVERRIDE) && value.matches("(?s).* [a-z-]+=[\\w.]+"))) {
        lines.computeIfAbsent(entry.key, key -> new ArrayList<>()).add(value);
      }
    }
    return lines;
  }

  public boolean isComparableWith(Header other) {
    return differences(other).isEmpty();
  }

  /** The header as the record spells it. */
  public String lines() {
    return MAGIC
        + version.number()
        + "\n"
        + entries.stream().map(entry -> entry + "\n").collect(joining());
  }

  /** The lines by which two headers differ, each marked with the name of its record. */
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
    Set<String> keys = differences(other);
    onlyIn(this, other, keys, name + " ".repeat(width - name.length()), out);
    onlyIn(other, this, keys, otherName + " ".repeat(width - otherName.length()), out);
    return out.isEmpty() && !keys.isEmpty()
        ? "\n  the same overrides, in another order"
        : out.toString();
  }

  private static void onlyIn(
      Header one, Header other, Set<String> keys, String label, StringBuilder out) {
    for (Entry entry : one.entries) {
      if (keys.contains(entry.key) && !other.entries.contains(entry)) {
        out.append("\n  ").append(label).append(entry);
      }
    }
    keys.stream()
        .filter(key -> one.values(key).isEmpty())
        .forEach(key -> out.append("\n  ").append(label).append(key).append(" is not set"));
  }
}
