package dev.specsweep.sweep.config;

import dev.specsweep.classifier.CompareRules;
import dev.specsweep.classifier.RequiredEnding;
import dev.specsweep.classifier.cases.CaseProtocol;
import dev.specsweep.limits.Bounds;
import dev.specsweep.limits.Limit;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.sweep.text.Glob;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The settings of a sweep. */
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
    Optional<SplitSettings> split) {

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
      Optional<RequiredEnding> want) {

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

  /**
   * One {@code [[override]]}.
   *
   * @param limits in their canonical spelling
   * @param shared whether it holds for several subjects
   * @param forAll whether it names no subjects
   * @param inHeader whether it names no platforms, which all share one header
   * @param skip the reason; an empty one takes back an earlier one, as for {@code known} and {@code
   *     flaky}
   */
  public record SpecOverride(
      List<SpecPattern> match,
      String place,
      boolean shared,
      boolean forAll,
      boolean inHeader,
      Map<Limit, String> limits,
      Optional<Isolation> isolation,
      Optional<String> skip,
      Optional<String> known,
      Optional<Flaky> flaky,
      Optional<Boolean> exclusive,
      Optional<RequiredEnding> want,
      Optional<List<String>> args,
      SortedMap<String, String> env,
      Optional<CompareTable> compare,
      List<String> tags) {
    public boolean covers(SpecId spec, Predicate<SpecId> exists) {
      return match.stream().anyMatch(pattern -> pattern.matches(spec, exists));
    }

    private SpecOverride withCpuAtMost(Bounds most) {
      Map<Limit, String> own = new TreeMap<>(limits);
      own.computeIfPresent(
          Limit.CPU,
          (limit, time) ->
              limit.set(most, time).cpu().compareTo(most.cpu()) > 0 ? limit.spell(most) : time);
      return new SpecOverride(
          match, place, shared, forAll, inHeader, own, isolation, skip, known, flaky, exclusive,
          want, args, env, compare, tags);
    }

    /** Whether it may cover cases that a file reports. */
    public boolean namesCasesOf(String file) {
      return match.stream().anyMatch(pattern -> pattern.namesCasesOf(file));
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
        split);
  }

  /** This config with another CPU bound, which no override may exceed. */
  public SweepConfig withCpu(String time) {
    Bounds bounds = Limit.CPU.set(limits, time);
    List<SpecOverride> capped =
        overrides.stream().map(override -> override.withCpuAtMost(bounds)).toList();
    return with(bounds, capped);
  }

  /** This config, less the overrides that name subjects. */
  public SweepConfig forAnySubject() {
    return with(limits, overrides.stream().filter(SpecOverride::forAll).toList());
  }

  private SweepConfig with(Bounds bounds, List<SpecOverride> kept) {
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
        split);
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
                .flatMap(it -> it.compare().stream())
                .map(table -> table.change().apply(compare)))
        .flatMap(rules -> rules.judge().stream())
        .distinct()
        .map(judge -> new CommandWords(judge.words(), judge.place()))
        .toList();
  }

  /** Whether the suite or an override has a {@code want}. */
  public boolean hasWants() {
    return suite.want().isPresent()
        || overrides.stream().anyMatch(override -> override.want().isPresent());
  }

  /**
   * What the overrides say of a spec. The suite's own {@code want} is not in it, since a case's
   * comes first.
   *
   * @param exists which ids the suite has
   */
  public SpecSettings settingsOf(SpecId spec, Predicate<SpecId> exists) {
    Bounds bounds = limits;
    Isolation isolation = sandbox.isolation();
    String skip = "";
    Optional<Flaky> flaky = Optional.empty();
    boolean exclusive = false;
    Optional<RequiredEnding> want = Optional.empty();
    List<String> args = List.of();
    Map<String, String> env = new TreeMap<>();

    for (SpecOverride override : overrides) {
      if (override.covers(spec, exists)) {
        for (Map.Entry<Limit, String> limit : override.limits().entrySet()) {
          bounds = limit.getKey().set(bounds, limit.getValue());
        }
        isolation = override.isolation().orElse(isolation);
        skip = override.skip().orElse(skip);
        flaky = override.flaky().isPresent() ? override.flaky() : flaky;
        exclusive = override.exclusive().orElse(exclusive);
        want = override.want().isPresent() ? override.want() : want;
        args = override.args().orElse(args);
        env.putAll(override.env());
      }
    }
    return new SpecSettings(
        bounds,
        isolation,
        skip.isEmpty() ? Optional.empty() : Optional.of(skip),
        flaky.filter(it -> !it.reason().isEmpty()),
        exclusive,
        want,
        args,
        env.isEmpty() ? Map.of() : env,
        CompareTable.rulesOf(spec, exists, compare, overrides));
  }
}
