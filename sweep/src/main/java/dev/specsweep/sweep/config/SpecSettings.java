package dev.specsweep.sweep.config;

import dev.specsweep.classifier.CompareRules;
import dev.specsweep.classifier.RequiredEnding;
import dev.specsweep.classifier.text.Lines;
import dev.specsweep.limits.Bounds;
import dev.specsweep.limits.Limit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * What holds for one spec, or for one of its scenarios: the config's defaults, and then all that is
 * said of it.
 */
public final class SpecSettings {
  /** What holds where nothing is said. */
  public record Defaults(
      Bounds bounds, Isolation isolation, Optional<RequiredEnding> want, CompareRules compare) {}

  /**
   * What an override, a case or a line of the spec says.
   *
   * @param scenarios the only ones that it holds in, if there are any
   */
  public record Said(Directives says, List<String> scenarios, Optional<Lines.Numbered> line) {
    public Said(Directives says) {
      this(says, List.of(), Optional.empty());
    }

    boolean holdsIn(String scenario) {
      return scenarios.isEmpty() || Stream.of(scenario.split("/")).anyMatch(scenarios::contains);
    }
  }

  private final Defaults defaults;
  private final List<Said> said;
  private final Directives imposed;
  private final UnaryOperator<Bounds> adjust;
  private final String scenario;
  private final Directives stated;
  private final Bounds bounds;
  private final CompareRules compare;

  public SpecSettings(Defaults defaults, List<Said> said) {
    this(defaults, said, Directives.NONE, UnaryOperator.identity(), "");
  }

  private SpecSettings(
      Defaults defaults,
      List<Said> said,
      Directives imposed,
      UnaryOperator<Bounds> adjust,
      String scenario) {
    this.defaults = defaults;
    this.said = said;
    this.imposed = imposed;
    this.adjust = adjust;
    this.scenario = scenario;
    Directives all = Directives.NONE;
    for (Said one : said) {
      all = one.holdsIn(scenario) ? all.then(one.says) : all;
    }
    stated = all.then(imposed);
    Bounds own = defaults.bounds;
    for (Map.Entry<Limit, String> limit :
        stated.get(Directive.LIMITS).orElse(Map.of()).entrySet()) {
      own = limit.getKey().set(own, limit.getValue());
    }
    bounds = adjust.apply(own);
    compare =
        stated
            .get(Directive.COMPARE)
            .map(it -> it.change().apply(defaults.compare))
            .orElse(defaults.compare);
  }

  /**
   * Those of a scenario. A name of the spec's own and one of its format's are joined by a slash.
   */
  public SpecSettings in(String name) {
    return name.equals(scenario) ? this : new SpecSettings(defaults, said, imposed, adjust, name);
  }

  /** These settings, once the spec says other things. */
  public SpecSettings saying(List<Said> other) {
    return new SpecSettings(defaults, other, imposed, adjust, scenario);
  }

  /** These settings, with each scenario's bounds changed. */
  public SpecSettings within(UnaryOperator<Bounds> change) {
    return new SpecSettings(
        defaults, said, imposed, stated -> change.apply(adjust.apply(stated)), scenario);
  }

  public <T> SpecSettings imposing(Directive<T> directive, T value) {
    return new SpecSettings(defaults, said, imposed.then(directive, value), adjust, scenario);
  }

  /** What is wrong with its directives, given the scenarios that it has. */
  public Optional<String> mistake(List<String> scenarios, IntUnaryOperator lineInFile) {
    for (Said one : said) {
      Optional<String> mistake =
          one.says
              .get(Directive.MISTAKE)
              .or(
                  () ->
                      one.scenarios.stream()
                          .filter(
                              name ->
                                  scenarios.stream()
                                      .noneMatch(own -> List.of(own.split("/")).contains(name)))
                          .findFirst()
                          .map(
                              name ->
                                  "scenario: the spec has none called \""
                                      + name
                                      + "\"; add it to its scenarios"));
      if (mistake.isPresent()) {
        return Optional.of(
            "bad directive"
                + one.line.map(it -> " at line " + lineInFile.applyAsInt(it.number())).orElse("")
                + ": "
                + mistake.get());
      }
    }
    return Optional.empty();
  }

  public List<Said> said() {
    return said;
  }

  /** Empty for the spec as a whole. */
  public String scenario() {
    return scenario;
  }

  /** All that is said, without the defaults. */
  public Directives stated() {
    return stated;
  }

  public Bounds bounds() {
    return bounds;
  }

  public CompareRules compare() {
    return compare;
  }

  public Isolation isolation() {
    return stated.get(Directive.ISOLATION).orElse(defaults.isolation);
  }

  public Optional<RequiredEnding> want() {
    return stated.get(Directive.WANT).or(defaults::want);
  }

  /** The reason not to run it. */
  public Optional<String> skip() {
    return stated.reason(Directive.SKIP);
  }

  public Optional<Flaky> flaky() {
    return stated.get(Directive.FLAKY).filter(it -> !it.reason().isEmpty());
  }

  /** Whether no other may run beside it. */
  public boolean exclusive() {
    return stated.get(Directive.EXCLUSIVE).orElse(false);
  }

  public List<String> args() {
    return stated.list(Directive.ARGS);
  }

  public Map<String, String> env() {
    return stated.get(Directive.ENV).orElse(Map.of());
  }

  /** Its own commands. A line that ends in a backslash has been joined to the next. */
  public List<String> run() {
    List<String> lines = new ArrayList<>();
    for (String line : stated.list(Directive.RUN)) {
      String last = lines.isEmpty() ? "" : lines.get(lines.size() - 1);
      if (last.endsWith("\\")) {
        lines.set(lines.size() - 1, last.substring(0, last.length() - 1) + line.strip());
      } else {
        lines.add(line.strip());
      }
    }
    return lines;
  }

  /** Whether its side's command, as it stands, runs it and gives all of its answer. */
  public boolean isPlain() {
    return args().isEmpty()
        && env().isEmpty()
        && run().isEmpty()
        && !stated.has(Directive.SCENARIOS)
        && said.stream().allMatch(one -> one.scenarios.isEmpty())
        && !compare.merge()
        && compare.files().isEmpty();
  }
}
