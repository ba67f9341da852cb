package dev.specsweep.sweep.config;

import dev.specsweep.record.store.PlatformFile;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads the {@code [[override]]} tables. They need no suite, so a report can have them too. */
public final class OverrideTables {
  private static final List<String> KEYS =
      Stream.concat(
              SweepTables.LIMITS.stream(),
              Stream.of(
                  "match",
                  "subjects",
                  "platforms",
                  "isolation",
                  "skip",
                  "known",
                  "flaky",
                  "outcomes",
                  "exclusive",
                  "want",
                  "args",
                  "env",
                  "compare",
                  "tags"))
          .toList();

  private OverrideTables() {}

  /** Those that hold for the config's subject. */
  public static List<SweepConfig.SpecOverride> read(ConfigFile file) {
    return tables(file).stream().map(table -> read(table, file)).toList();
  }

  private static List<Table> tables(ConfigFile file) {
    List<String> names = SubjectTables.names(file.root());
    return file.root().tables("override").stream()
        .filter(table -> holds(table.only(KEYS), names, file.subject()))
        .filter(table -> holdsOn(table, file.platform()))
        .toList();
  }

  /** Those that give tags, whichever subjects they name: a spec has the same tags under all. */
  public static List<SweepConfig.SpecOverride> tagging(ConfigFile file) {
    return file.subjects().stream()
        .flatMap(subject -> read(subject).stream())
        .filter(override -> !override.tags().isEmpty())
        .toList();
  }

  private static boolean holdsOn(Table override, String platform) {
    Optional<List<String>> platforms = override.list("platforms", PlatformFile::requireName);
    if (platforms.filter(List::isEmpty).isPresent()) {
      throw override.bad(
          "platforms",
          "it is empty, so the override holds on none; name a platform, or remove this key");
    }
    return platforms.map(names -> names.contains(platform)).orElse(true);
  }

  private static boolean holds(Table override, List<String> names, String subject) {
    if (!override.has("subjects")) {
      return true;
    }
    if (names.isEmpty()) {
      throw override.bad("subjects", "the config has no [subjects.NAME] table; remove this key");
    }
    List<String> chosen =
        override.list("subjects", name -> Spelling.choose(name, names)).orElseThrow();
    if (chosen.isEmpty()) {
      throw override.bad(
          "subjects",
          "it is empty, so the override holds for none; name a subject, or remove this key");
    }
    return chosen.contains(subject);
  }

  private static SweepConfig.SpecOverride read(Table override, ConfigFile file) {
    return new SweepConfig.SpecOverride(
        override
            .list("match", SpecPattern::parse)
            .orElseThrow(
                () ->
                    override.bad(
                        "match",
                        "it is missing; add match = \"GLOB\" to say which specs this is for")),
        override.place("match"),
        override
                .list("subjects", name -> name)
                .orElseGet(() -> SubjectTables.names(file.root()))
                .size()
            > 1,
        !override.has("subjects"),
        !override.has("platforms"),
        SweepTables.limits(override),
        override.choice("isolation", Isolation.class),
        override.string("skip").map(String::strip),
        override.string("known").map(String::strip),
        Flaky.read(override),
        override.bool("exclusive"),
        override.parsed("want", text -> SweepTables.want(text, SweepTables.subject(file))),
        override.list("args", word -> word),
        SweepTables.variables(override.table("env")),
        override.has("compare")
            ? Optional.of(
                CompareTable.read(override.table("compare"), SweepTables.compare(file), file))
            : Optional.empty(),
        override.list("tags", tag -> tag).orElse(List.of()));
  }
}
