package dev.specsweep.sweep.config;

import dev.specsweep.classifier.text.Lines;
import dev.specsweep.classifier.text.Signs;
import dev.specsweep.classifier.text.UserPattern;
import dev.specsweep.limits.Fault;
import dev.specsweep.record.store.SpecId;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * One {@code [[override]]}, or what an {@code [[expect.comment]]} says of how a spec is run.
 *
 * @param shared whether it holds for several subjects
 * @param forAll whether it names no subjects
 * @param inHeader whether it names no platforms, which all share one header
 * @param table its directives and its {@code scenario}
 * @param says those directives, as far as they can be read without a line of a spec
 */
public record SpecOverride(
    List<SpecPattern> match,
    Optional<UserPattern> when,
    String place,
    boolean shared,
    boolean forAll,
    boolean inHeader,
    Table table,
    Directives says) {
  static final String SCENARIO = "scenario";

  /** It becomes words of a command, whose length the system limits. */
  private static final int LONGEST_LINE = 32 << 10;

  /** Whether it holds for a spec whatever its text, and in every scenario. */
  public boolean covers(SpecId spec, Predicate<SpecId> exists) {
    return !isConditional() && names(spec, exists);
  }

  public boolean isConditional() {
    return when.isPresent() || table.has(SCENARIO);
  }

  boolean names(SpecId spec, Predicate<SpecId> exists) {
    return match.stream().anyMatch(pattern -> pattern.matches(spec, exists));
  }

  /** Whether it may cover cases that a file reports. */
  public boolean namesCasesOf(String file) {
    return !isConditional() && match.stream().anyMatch(pattern -> pattern.namesCasesOf(file));
  }

  public boolean gives(Directive<?> directive) {
    return directive.keys.stream().anyMatch(table::has);
  }

  static List<String> scenariosIn(Table table) {
    return table.joined(SCENARIO, Directive::names).orElse(List.of());
  }

  /** The lines of a spec that {@code when} is found in. */
  public List<Lines.Numbered> linesIn(String text) {
    UserPattern pattern = when.orElseThrow();
    return Lines.holding(text, Signs.of(pattern.sign())).stream()
        .filter(line -> pattern.isFoundIn(line.text()))
        .toList();
  }

  /** What it says for one of those lines. */
  SpecSettings.Said at(Lines.Numbered line, SweepConfig config) {
    try {
      if (line.text().length() > LONGEST_LINE) {
        throw new Fault("it has over " + LONGEST_LINE + " characters; split it");
      }
      Table filled = table.filled(when.orElseThrow().first(line.text()).orElseThrow()::fill);
      Directives directives = Directives.read(filled);
      requireStep(filled, directives, config.file());
      return new SpecSettings.Said(directives, scenariosIn(filled), Optional.of(line));
    } catch (Fault e) {
      return new SpecSettings.Said(
          Directives.NONE.then(Directive.MISTAKE, String.valueOf(e.getMessage())),
          List.of(),
          Optional.of(line));
    }
  }

  static void requireStep(Table table, Directives says, ConfigFile file) {
    if (says.get(Directive.WANT).filter(want -> !want.step().isEmpty()).isPresent()) {
      table.parsed("want", text -> SweepTables.want(text, SweepTables.subject(file)));
    }
  }

  /** The keys that can change a verdict, unless the header spells out all that it has of those. */
  public Optional<String> rule() {
    Table rest =
        table.keeping(
            Directive.keys(traits -> traits.contains(Directive.Trait.IN_HEADER))::contains);
    boolean isNew =
        (isConditional() && !rest.keys().isEmpty())
            || Stream.of(Directive.RUN, Directive.SCENARIOS, Directive.EXIT).anyMatch(this::gives);
    return isNew
        ? Optional.of(when + table.keeping(SCENARIO::equals).canonical() + rest.canonical())
        : Optional.empty();
  }
}
