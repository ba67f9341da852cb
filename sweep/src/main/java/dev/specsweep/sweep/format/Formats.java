package dev.specsweep.sweep.format;

import static java.util.Objects.requireNonNull;

import dev.specsweep.sweep.config.Spelling;
import dev.specsweep.sweep.config.SweepConfig;
import dev.specsweep.sweep.config.Table;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The formats that {@code suite.format} can name. Each owns the config's table of its name. */
public final class Formats {
  private static final String DEFAULT = "differential";

  private static final SortedMap<String, Function<SweepConfig, Format>> BY_NAME =
      new TreeMap<>(
          Map.of(DEFAULT, Differential::new, Expect.NAME, Expect::new, Test262.NAME, Test262::new));

  private Formats() {}

  /** The names of the config's tables that formats own. */
  public static Set<String> tables() {
    return BY_NAME.keySet().stream()
        .filter(name -> !name.equals(DEFAULT))
        .collect(Collectors.toSet());
  }

  /** The format that a config names, with its settings. */
  public static Format of(SweepConfig config) {
    Table root = config.file().root();
    String name =
        root.table("suite")
            .parsed("format", text -> Spelling.choose(text, BY_NAME.keySet()))
            .orElse(DEFAULT);
    for (String table : tables()) {
      if (root.has(table) && !table.equals(name)) {
        throw root.bad(
            table,
            "this table has no effect; add format = \"" + table + "\" under [suite], or remove it");
      }
    }
    return requireNonNull(BY_NAME.get(name)).apply(config);
  }
}
