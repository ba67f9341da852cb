package dev.specsweep.sweep.config;

import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The keys in which two texts of a config differ, as one subject sees them. */
public final class ChangedKeys {
  private static final String MATCH = "override.match";

  private ChangedKeys() {}

  /** Those of the wanted keys that differ, and {@code override.match} if one holds elsewhere. */
  public static NavigableSet<String> between(
      ConfigFile old, ConfigFile now, Predicate<String> wanted) {
    NavigableSet<String> changed = new TreeSet<>();
    Map<String, Object> before = old.root().leaves();
    Map<String, Object> after = now.root().leaves();
    String own = SubjectTables.NAME + "." + now.subject() + ".";
    Stream.concat(before.keySet().stream(), after.keySet().stream())
        .filter(key -> !key.startsWith(SubjectTables.NAME + ".") || key.startsWith(own))
        .filter(key -> wanted.test(key) && !Objects.equals(before.get(key), after.get(key)))
        .forEach(changed::add);

    List<Map<String, Object>> were = overrides(old);
    List<Map<String, Object>> are = overrides(now);
    for (String key :
        Stream.concat(were.stream(), are.stream())
            .flatMap(table -> table.keySet().stream())
            .filter(wanted)
            .distinct()
            .toList()) {
      if (!where(were, key, key).equals(where(are, key, key))) {
        changed.add(key);
      } else if (!where(were, key, MATCH).equals(where(are, key, MATCH))) {
        changed.add(MATCH);
      }
    }
    return changed;
  }

  private static List<Map<String, Object>> overrides(ConfigFile file) {
    return OverrideTables.tables(file).stream().map(Table::leaves).toList();
  }

  /** One key's values, in the tables that have another. */
  private static List<Object> where(List<Map<String, Object>> tables, String has, String key) {
    return tables.stream()
        .filter(table -> table.containsKey(has))
        .map(table -> table.getOrDefault(key, ""))
        .toList();
  }
}
