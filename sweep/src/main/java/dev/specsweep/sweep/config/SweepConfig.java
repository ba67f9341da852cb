package dev.specsweep.sweep.config;

import dev.specsweep.classifier.CompareRules;
import dev.specsweep.limits.Bounds;
import dev.specsweep.limits.Limit;
import dev.specsweep.record.store.SpecId;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.SortedSet;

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
    List<Overriding> overrides) {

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

  /** Whether private runs can write to the host's files. */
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
      Optional<String> stdin) {

    /** Whether a file of the suite is a spec. */
    public boolean selects(String path) {
      return Glob.anyMatches(include, path) && !Glob.anyMatches(exclude, path);
    }
  }

  /** The {@code [env]} table. */
  public record Environment(SortedSet<String> pass, SortedMap<String, String> set) {}

  /** The {@code [sandbox]} table. */
  public record Sandbox(
      Isolation isolation,
      Network network,
      Optional<String> user,
      Host host,
      List<Path> writable) {}

  /**
   * One {@code [[override]]}.
   *
   * @param limits in their canonical spelling
   * @param skip the reason; an empty one takes back an earlier skip
   */
  public record Overriding(
      List<Glob> match,
      String place,
      Map<Limit, String> limits,
      Optional<Isolation> isolation,
      Optional<String> skip,
      Optional<Boolean> exclusive) {}

  /** The reference, for work that cannot do without one. */
  public Interpreter requireReference() {
    return reference.orElseThrow(
        () -> file.root().table("reference").missing("command", "[\"bash\", \"{spec}\"]"));
  }

  public SweepConfig withSubject(Interpreter other) {
    return new SweepConfig(
        file, suite, format, other, reference, limits, environment, compare, sandbox, overrides);
  }

  public SpecSettings settingsOf(SpecId spec) {
    Bounds bounds = limits;
    Isolation isolation = sandbox.isolation();
    String skip = "";
    boolean exclusive = false;
    for (Overriding override : overrides) {
      if (Glob.anyMatches(override.match(), spec.file())) {
        for (Map.Entry<Limit, String> limit : override.limits().entrySet()) {
          bounds = limit.getKey().set(bounds, limit.getValue());
        }
        isolation = override.isolation().orElse(isolation);
        skip = override.skip().orElse(skip);
        exclusive = override.exclusive().orElse(exclusive);
      }
    }
    return new SpecSettings(
        bounds, isolation, skip.isEmpty() ? Optional.empty() : Optional.of(skip), exclusive);
  }
}
