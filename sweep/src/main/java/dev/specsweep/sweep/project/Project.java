package dev.specsweep.sweep.project;

import static java.util.Objects.requireNonNull;

import dev.specsweep.classifier.text.LeakRules;
import dev.specsweep.classifier.text.Redactor;
import dev.specsweep.limits.Bounds;
import dev.specsweep.limits.Fault;
import dev.specsweep.limits.os.FileStamp;
import dev.specsweep.record.causes.CauseFilter;
import dev.specsweep.record.files.RealPaths;
import dev.specsweep.record.host.Caller;
import dev.specsweep.record.log.StateFolder;
import dev.specsweep.record.store.RecordFolder;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.record.store.SweepRecord;
import dev.specsweep.sweep.config.ConfigFile;
import dev.specsweep.sweep.config.Directive;
import dev.specsweep.sweep.config.Directives;
import dev.specsweep.sweep.config.ExpectSettings;
import dev.specsweep.sweep.config.Interpreter;
import dev.specsweep.sweep.config.Setting;
import dev.specsweep.sweep.config.SpecOverride;
import dev.specsweep.sweep.config.SpecPattern;
import dev.specsweep.sweep.config.SpecSettings;
import dev.specsweep.sweep.config.SweepConfig;
import dev.specsweep.sweep.config.SweepTables;
import dev.specsweep.sweep.config.Test262Settings;
import dev.specsweep.sweep.format.CasesFormat;
import dev.specsweep.sweep.format.Differential;
import dev.specsweep.sweep.format.Format;
import dev.specsweep.sweep.format.expect.Expect;
import dev.specsweep.sweep.format.test262.Test262;
import dev.specsweep.sweep.spec.Listing;
import dev.specsweep.sweep.spec.Selection;
import dev.specsweep.sweep.spec.SplitCase;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * A config, read and checked, and its suite's format.
 *
 * @param interpreters those that its runs can reach, the reference first
 */
public record Project(
    Caller caller, SweepConfig config, Format format, List<Interpreter> interpreters) {
  /** Room for a JVM or a Go runtime on hundreds of cores. */
  public static final int PROCESSES = 1024;

  public Project(Caller caller, SweepConfig config, Format format) {
    this(caller, config, format, format.interpreters());
  }

  public static Project of(Caller caller, ConfigFile file) {
    return of(caller, SweepTables.read(file));
  }

  private static Project of(Caller caller, SweepConfig config) {
    return new Project(caller, config, formatOf(config));
  }

  private static Format formatOf(SweepConfig config) {
    if (config.format() instanceof ExpectSettings settings) {
      return new Expect(config, settings);
    }
    if (config.format() instanceof Test262Settings settings) {
      return new Test262(config, settings);
    }
    if (config.cases().isPresent()) {
      return new CasesFormat(config, config.cases().get());
    }
    if (!config.hasWants() && config.split().isEmpty()) {
      config.requireReference();
    }
    return new Differential(config);
  }

  public static List<ConfigFile> filesOf(List<Project> projects) {
    return projects.stream().map(project -> project.config().file()).toList();
  }

  public Project withSubject(Interpreter subject) {
    return of(caller, config.withSubject(subject));
  }

  /** This project, less the overrides that name subjects. */
  public Project forAnySubject() {
    return of(caller, config.forAnySubject());
  }

  public Project withCpu(String time) {
    return of(caller, config.withCpu(time));
  }

  /** What holds for a spec, whose text is asked for only if an override reads it. */
  public SpecSettings settingsOf(
      SpecId spec, Optional<SplitCase> split, Predicate<SpecId> exists, Supplier<String> text) {
    SpecSettings settings =
        config
            .settingsOf(
                spec,
                exists,
                split.map(one -> one.expectation().directives()).orElse(Directives.NONE),
                text)
            .within(this::scaled);
    return split.isEmpty() && config.split().isPresent() && settings.skip().isEmpty()
        ? settings.imposing(Directive.SKIP, "it has no case")
        : settings;
  }

  /** The reasons that the selected specs give for their own failure. */
  public Map<SpecId, String> statedGaps(Selection selection) {
    Sources sources = new Sources(config.suite(), selection.split());
    Map<SpecId, String> reasons = new HashMap<>();
    for (SpecId spec : config.file().letsSpecsStateGaps() ? selection.specs() : List.<SpecId>of()) {
      List<SpecSettings.Said> said = sources.settingsOf(spec, this, selection::exists).said();
      Stream.concat(Stream.of(said.get(0)), said.stream().filter(one -> one.line().isPresent()))
          .flatMap(one -> one.says().get(Directive.KNOWN).stream())
          .forEach(why -> reasons.put(spec, why));
    }
    reasons.values().removeIf(String::isEmpty);
    return reasons;
  }

  /** A config's bounds as they hold on this machine. */
  public Bounds scaled(Bounds stated) {
    Bounds bounds = stated.withTimeScaled(Setting.timeScaleOf(config.file().caller()));
    return bounds.processes() > 0 ? bounds : bounds.withProcesses(PROCESSES);
  }

  /** What the gate allows is masked all the same, since it may still differ by machine. */
  public Redactor redactor(Map<String, String> passed, Map<String, String> paths) {
    LeakRules leaks = config.file().leakRules();
    return new Redactor(new LeakRules(leaks.folders(), List.of(), leaks.denied()), passed, paths);
  }

  /** The subject's name; empty if the config has a plain {@code [subject]}. */
  public String name() {
    return config.file().subject();
  }

  public StateFolder state() {
    return config.file().state();
  }

  public RecordFolder record() {
    return config.file().record();
  }

  public CauseFilter withCause(String text, SweepRecord rows) {
    return new CauseFilter(text, rows, Optional.of(state()));
  }

  /** The reference, if a sweep runs one. */
  public Optional<Interpreter> reference() {
    return interpreters.stream().filter(Interpreter::isReference).findFirst();
  }

  /**
   * Whether a sweep reads a file, by whatever name or link. Where the suite is the whole project,
   * not all of it counts.
   */
  public boolean reads(Path file) {
    if (!Files.exists(file)) {
      return false;
    }
    long size = file.toFile().length();
    Listing suite = Listing.ofSuite(config);
    boolean wholeProject = config.file().folder().startsWith(suite.root());
    return Stream.concat(
            suite
                .files()
                .filter(name -> mayHaveSize(requireNonNull(suite.entries().get(name)), size))
                .filter(
                    name ->
                        !wholeProject
                            || config.suite().selects(name)
                            || (format instanceof Expect && !format.isSpec(name)))
                .map(suite::path),
            interpreters.stream()
                .flatMap(it -> it.words().stream())
                .filter(word -> word.contains("/"))
                .map(config.file()::resolve))
        .anyMatch(path -> RealPaths.isSame(path, file));
  }

  private static boolean mayHaveSize(FileStamp file, long size) {
    return file.isLink() || file.size() == size;
  }

  /**
   * Whether a new file would be the suite's. Where that is the whole project, only a spec counts.
   */
  public boolean wouldTakeIn(Path file) {
    Path root = RealPaths.real(config.suite().root());
    boolean wholeProject = config.file().folder().startsWith(root);
    return RealPaths.nameBelow(file, root)
        .filter(name -> !wholeProject || config.suite().selects(name))
        .isPresent();
  }

  /** The specs that paths, globs and case ids select; all of them if there are none. */
  public Selection select(Listing suite, List<String> arguments, Selection.Splitter splitter) {
    requireGlobsOrIds(suite);
    return Selection.of(
        config,
        suite,
        path -> config.suite().selects(path) && format.isSpec(path),
        splitter,
        arguments,
        caller);
  }

  /** Only the suite tells a mistyped glob from an id that holds a bracket. */
  private void requireGlobsOrIds(Listing suite) {
    for (SpecOverride override : config.overrides()) {
      for (SpecPattern pattern : override.match()) {
        if (pattern.glob().isEmpty()
            && pattern.id().filter(id -> suite.entries().containsKey(id.file())).isEmpty()) {
          throw new Fault(override.place() + ": " + pattern.problem());
        }
      }
    }
  }
}
