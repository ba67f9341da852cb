package dev.specsweep.sweep.config;

import dev.specsweep.classifier.CompareRules;
import dev.specsweep.classifier.RequiredEnding;
import dev.specsweep.classifier.cases.CaseProtocol;
import dev.specsweep.limits.Bounds;
import dev.specsweep.limits.Limit;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.record.text.TextFiles;
import dev.specsweep.sweep.text.Glob;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * The settings of a sweep.
 *
 * @param cpuIsCap whether no spec may have more CPU time than the limits give
 */
public record SweepConfig(
    ConfigFile file,
    Suite suite,
    FormatSettings format,
    Interpreter subject,
    Optional<Interpreter> reference,
    Bounds limits,
    Environment environment,
    CompareRules compare,
    Sandbox sandbox,
    List<SpecOverride> overrides,
    Optional<CaseProtocol> cases,
    Optional<SplitSettings> split,
    boolean cpuIsCap) {

  /** What runs a spec's own commands, unless {@code suite.shell} says otherwise. */
  public static final List<String> SHELL = List.of("bash", "-o", "pipefail", "-c");

  /** The folder that a run starts in. */
  public enum Cwd {
    ROOT,
    SPEC,
    SCRATCH
  }

  /** Whose network a run has. */
  public enum Network {
    HOST,
    PRIVATE
  }

  /** Whether runs can write to the host's files. */
  public enum Host {
    WRITABLE,
    READ_ONLY
  }

  /** The {@code [suite]} table. */
  public record Suite(
      Path root,
      List<Glob> include,
      List<Glob> exclude,
      Optional<Path> overlay,
      Optional<CommandWords> setup,
      Cwd cwd,
      Optional<String> stdin,
      Optional<RequiredEnding> want,
      CommandWords shell,
      SortedMap<String, String> substitutions) {

    /** Whether a file of the suite is a spec. */
    public boolean selects(String path) {
      return Glob.anyMatches(include, path) && !Glob.anyMatches(exclude, path);
    }
  }

  /** The {@code [env]} table. */
  public record Environment(SortedSet<String> pass, SortedMap<String, String> set) {}

  /** The {@code [sandbox]} table. */
  public record Sandbox(
      Isolation isolation, Network network, Optional<String> user, Host host, List<Path> writable) {
    public boolean isReadOnly() {
      return host == Host.READ_ONLY;
    }
  }

  /** The reference, for work that cannot do without one. */
  public Interpreter requireReference() {
    return reference.orElseThrow(
        () -> file.root().table("reference").missing("command", "[\"bash\", \"{spec}\"]"));
  }

  /** The reference, if there is one, and the subject. */
  public List<Interpreter> interpreters() {
    return Stream.concat(reference.stream(), Stream.of(subject)).toList();
  }

  public SweepConfig withSubject(Interpreter other) {
    return new SweepConfig(
        file,
        suite,
        format,
        other,
        reference,
        limits,
        environment,
        compare,
        sandbox,
        overrides,
        cases,
        split,
        cpuIsCap);
  }

  /** This config with another CPU bound, which no override may exceed. */
  public SweepConfig withCpu(String time) {
    return with(Limit.CPU.set(limits, time), overrides, true);
  }

  /** Some directives, within {@link #cpuIsCap}. */
  public Directives capped(Directives says) {
    boolean exceeds =
        cpuIsCap
            && says.get(Directive.LIMITS)
                .map(own -> own.get(Limit.CPU))
                .filter(time -> Limit.CPU.set(limits, time).cpu().compareTo(limits.cpu()) > 0)
                .isPresent();
    return exceeds ? says.then(Directive.LIMITS, Map.of(Limit.CPU, Limit.CPU.spell(limits))) : says;
  }

  /** This config, less the overrides that name subjects. */
  public SweepConfig forAnySubject() {
    return with(limits, overrides.stream().filter(SpecOverride::forAll).toList(), cpuIsCap);
  }

  private SweepConfig with(Bounds bounds, List<SpecOverride> kept, boolean isCap) {
    return new SweepConfig(
        file,
        suite,
        format,
        subject,
        reference,
        bounds,
        environment,
        compare,
        sandbox,
        kept,
        cases,
        split,
        isCap);
  }

  /** Whether a row can be a case's. */
  public boolean hasCases() {
    return cases.isPresent() || split.isPresent();
  }

  /** Whether the specs' texts are read to select them: to split them, or for their sections. */
  public boolean cutsFiles() {
    return split.isPresent() || expect().sections().isPresent();
  }

  /** The {@code [expect]} table, or its defaults in another format. */
  public ExpectSettings expect() {
    return format instanceof ExpectSettings own ? own : ExpectSettings.DEFAULT;
  }

  /** The commands of every {@code compare.judge}. */
  public List<CommandWords> judges() {
    return Stream.concat(
            Stream.of(compare),
            overrides.stream()
                .flatMap(it -> it.says().get(Directive.COMPARE).stream())
                .map(table -> table.change().apply(compare)))
        .flatMap(rules -> rules.judge().stream())
        .distinct()
        .map(judge -> new CommandWords(judge.words(), judge.place()))
        .toList();
  }

  /** Whether the suite or an override has a {@code want}. */
  public boolean hasWants() {
    return suite.want().isPresent() || gives(Directive.WANT);
  }

  /** Whether an override may give a spec a directive. */
  public boolean gives(Directive<?> directive) {
    return overrides.stream().anyMatch(override -> override.gives(directive));
  }

  /**
   * What the overrides say of an id, whatever its text.
   *
   * @param exists which ids the suite has
   */
  public SpecSettings settingsOf(SpecId spec, Predicate<SpecId> exists) {
    return settingsOf(spec, exists, Directives.NONE, () -> "");
  }

  /**
   * What holds for a spec.
   *
   * @param own what its sections or its split command say
   * @param text gives its bytes, and is asked only if an override reads them
   */
  public SpecSettings settingsOf(
      SpecId spec, Predicate<SpecId> exists, Directives own, Supplier<String> text) {
    List<SpecSettings.Said> said = new ArrayList<>(List.of(new SpecSettings.Said(own)));
    List<SpecOverride> reading = new ArrayList<>();
    for (SpecOverride override : overrides) {
      if (!override.names(spec, exists)) {
        continue;
      }
      if (override.when().isPresent()) {
        reading.add(override);
      } else {
        said.addAll(byLines(spec, reading, text));
        reading.clear();
        said.add(
            new SpecSettings.Said(
                override.says(), SpecOverride.scenariosIn(override.table()), Optional.empty()));
      }
    }
    said.addAll(byLines(spec, reading, text));
    said.replaceAll(one -> new SpecSettings.Said(capped(one.says()), one.scenarios(), one.line()));
    return new SpecSettings(
        new SpecSettings.Defaults(limits, sandbox.isolation(), suite.want(), compare), said);
  }

  /**
   * Overrides with a {@code when} that follow each other apply in the order of the spec's lines.
   */
  private List<SpecSettings.Said> byLines(
      SpecId spec, List<SpecOverride> reading, Supplier<String> bytes) {
    if (reading.isEmpty()) {
      return List.of();
    }
    String text =
        TextFiles.decode(
            bytes.get(),
            spec.toString(),
            "directives",
            line -> reading.stream().anyMatch(it -> it.when().orElseThrow().isFoundIn(line)));
    return reading.stream()
        .flatMap(override -> override.linesIn(text).stream().map(line -> override.at(line, this)))
        .sorted(Comparator.comparingInt(one -> one.line().orElseThrow().number()))
        .toList();
  }
}
