package dev.specsweep.sweep.config;

import dev.specsweep.classifier.text.UserPattern;
import dev.specsweep.record.store.PlatformFile;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads the {@code [[override]]} tables. They need no suite, so a report can have them too. */
public final class OverrideTables {
  private static final List<String> SAYING =
      Stream.concat(Directive.keys(traits -> true).stream(), Stream.of(SpecOverride.SCENARIO))
          .toList();
  private static final List<String> KEYS =
      Stream.concat(SAYING.stream(), Stream.of("match", "when", "subjects", "platforms")).toList();

  /** Those that a comment hands on. The others of its keys are part of its answer. */
  static final List<String> OF_COMMENTS =
      SAYING.stream().filter(key -> !List.of("skip", "want", "exit").contains(key)).toList();

  private OverrideTables() {}

  /** Those that hold for the config's subject. */
  public static List<SpecOverride> read(ConfigFile file) {
    return Stream.concat(
            file.root().table(ExpectSettings.NAME).tables("comment").stream()
                .filter(comment -> OF_COMMENTS.stream().anyMatch(comment::has))
                .map(comment -> read(comment, "pattern", OF_COMMENTS, file)),
            tables(file).stream().map(table -> read(table, "when", SAYING, file)))
        .toList();
  }

  private static List<Table> tables(ConfigFile file) {
    List<String> names = SubjectTables.names(file.root());
    return file.root().tables("override").stream()
        .filter(table -> holds(table.only(KEYS), names, file.subject()))
        .filter(table -> holdsOn(table, file.platform()))
        .toList();
  }

  /** Those that give tags, whichever subjects they name: a spec has the same tags under all. */
  public static List<SpecOverride> tagging(ConfigFile file) {
    return file.subjects().stream()
        .flatMap(subject -> read(subject).stream())
        .filter(override -> override.gives(Directive.TAGS))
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

  private static SpecOverride read(
      Table override, String whenKey, List<String> keys, ConfigFile file) {
    Optional<UserPattern> when = override.parsed(whenKey, UserPattern::compile);
    Table own = override.keeping(keys::contains);
    when.ifPresent(pattern -> own.requireGroups(whenKey, pattern));
    Table table = when.isPresent() ? own.asTemplate() : own;
    Directives says = Directives.read(table);
    SpecOverride.scenariosIn(table);
    SpecOverride.requireStep(table, says, file);
    says.get(Directive.COMPARE)
        .ifPresent(it -> it.over(SweepTables.compare(file), table.table("compare"), file));
    for (String key : Directive.keys(traits -> traits.contains(Directive.Trait.WHOLE_SPEC))) {
      if (table.has(key) && table.has(SpecOverride.SCENARIO)) {
        throw table.bad(key, "it holds for a whole spec; move it to a table without \"scenario\"");
      }
    }
    String format = file.root().table("suite").string("format").orElse("");
    if (table.has("exit") && !format.equals(ExpectSettings.NAME)) {
      throw table.bad(
          "exit", "only the expect format states a status; set suite.format, or use want");
    }
    if (table.has("run") && format.equals(Test262Settings.NAME)) {
      throw table.bad("run", "test262's hosts drive one command; remove this key");
    }
    return new SpecOverride(
        override.list("match", SpecPattern::parse).orElse(List.of(SpecPattern.parse("**"))),
        when,
        override.place(override.has("match") || when.isEmpty() ? "match" : whenKey),
        override
                .list("subjects", name -> name)
                .orElseGet(() -> SubjectTables.names(file.root()))
                .size()
            > 1,
        !override.has("subjects"),
        !override.has("platforms"),
        table,
        says);
  }
}
