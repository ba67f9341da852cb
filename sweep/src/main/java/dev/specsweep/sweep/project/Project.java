package dev.specsweep.sweep.project;

import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.classifier.text.LeakRules;
import dev.specsweep.classifier.text.Redactor;
import dev.specsweep.limits.Fault;
import dev.specsweep.record.files.RealPaths;
import dev.specsweep.record.host.Caller;
import dev.specsweep.record.log.StateFolder;
import dev.specsweep.record.store.RecordFolder;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.record.text.TextFiles;
import dev.specsweep.sweep.config.ConfigFile;
import dev.specsweep.sweep.config.ExpectSettings;
import dev.specsweep.sweep.config.Interpreter;
import dev.specsweep.sweep.config.Placeholders;
import dev.specsweep.sweep.config.SpecPattern;
import dev.specsweep.sweep.config.SpecSettings;
import dev.specsweep.sweep.config.SweepConfig;
import dev.specsweep.sweep.config.SweepTables;
import dev.specsweep.sweep.config.Test262Settings;
import dev.specsweep.sweep.format.Differential;
import dev.specsweep.sweep.format.Format;
import dev.specsweep.sweep.format.Reported;
import dev.specsweep.sweep.format.expect.Expect;
import dev.specsweep.sweep.format.test262.Test262;
import dev.specsweep.sweep.spec.Listing;
import dev.specsweep.sweep.spec.Selection;
import dev.specsweep.sweep.spec.SplitCase;
import dev.specsweep.sweep.text.Words;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A config, read and checked, and its suite's format. */
public record Project(Caller caller, SweepConfig config, Format format) {
  /** Room for a JVM or a Go runtime on hundreds of cores. */
  public static final int PROCESSES = 1024;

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
      return new Reported(config, config.cases().get());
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

  /** What holds for a spec. */
  public SpecSettings settingsOf(SpecId spec, Optional<SplitCase> split, Selection selection) {
    SpecSettings settings = config.settingsOf(spec, selection::exists);
    if (split.isPresent()) {
      settings = settings.or(split.get().demand().skip(), split.get().demand().want());
    } else if (config.split().isPresent()) {
      settings = settings.or(Optional.of("it has no case"), Optional.empty());
    }
    if (config.suite().want().isPresent()) {
      settings = settings.or(Optional.empty(), config.suite().want());
    }
    settings = settings.within(settings.bounds().withTimeScaled(config.file().timeScale()));
    return settings.bounds().processes() > 0
        ? settings
        : settings.within(settings.bounds().withProcesses(PROCESSES));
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

  /** The reference, if a sweep runs one. */
  public Optional<Interpreter> reference() {
    return format.interpreters().stream().filter(Interpreter::isReference).findFirst();
  }

  /**
   * Whether a sweep reads a file, by whatever name or link. Where the suite is the whole project,
   * not all of it counts.
   */
  public boolean reads(Path file) {
    Listing suite = Listing.ofSuite(config);
    boolean wholeProject = config.file().folder().startsWith(suite.root());
    return Stream.concat(
            suite
                .files()
                .filter(
                    name ->
                        !wholeProject
                            || config.suite().selects(name)
                            || (format instanceof Expect && !format.isSpec(name)))
                .map(suite::path),
            format.interpreters().stream()
                .flatMap(it -> it.words().stream())
                .filter(word -> word.contains("/"))
                .map(config.file()::resolve))
        .anyMatch(path -> RealPaths.isSame(path, file));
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
    for (SweepConfig.Overriding override : config.overrides()) {
      for (SpecPattern pattern : override.match()) {
        if (pattern.glob().isEmpty()
            && pattern.id().filter(id -> suite.entries().containsKey(id.file())).isEmpty()) {
          throw new Fault(override.place() + ": " + pattern.problem());
        }
      }
    }
  }

  /** What is allowed, and is seldom meant. */
  public List<String> likelyMistakes(Selection selection) {
    Listing suite = selection.suite();
    List<String> warnings = new ArrayList<>();
    for (String link : suite.linksToOutsideFolders()) {
      warnings.add(
          Escapes.escape(link)
              + " is a link to a folder outside the suite; no spec below it is run");
    }
    for (SweepConfig.Overriding override : config.overrides()) {
      // A skip may stand ready for files that suite.include leaves out.
      Predicate<String> counts =
          file -> override.skip().isPresent() || config.suite().selects(file);
      override.match().stream()
          .filter(
              glob ->
                  suite
                          .files()
                          .noneMatch(
                              file ->
                                  (glob.matches(new SpecId(file), selection::exists)
                                          || (config.cases().isPresent()
                                              && glob.namesCasesOf(file)))
                                      && counts.test(file))
                      && selection.split().keySet().stream()
                          .noneMatch(spec -> glob.matches(spec, selection::exists)))
          .forEach(
              glob ->
                  warnings.add(
                      override.place()
                          + ": \""
                          + glob
                          + "\" matches no spec; globs start from suite.root"));
    }
    config
        .suite()
        .overlay()
        .flatMap(
            overlay ->
                Words.listed(
                    "the overlay replaces these files of the suite, so no change to them is seen",
                    replacedBy(overlay, selection)))
        .ifPresent(warnings::add);
    if (config.split().isPresent()) {
      Words.listed(
              "these files have no case, so nothing in them runs",
              selection.specs().stream()
                  .filter(spec -> !spec.isCase())
                  .map(SpecId::toString)
                  .toList())
          .ifPresent(warnings::add);
    }
    for (Interpreter interpreter : format.interpreters()) {
      String uses =
          interpreter.words()
              + " "
              + interpreter.env()
              + config.environment().set()
              + config.suite().stdin();
      if (!Placeholders.namesTheSpec(uses)
          && config.suite().cwd() != SweepConfig.Cwd.SPEC
          && !(format instanceof Test262)
          && config.split().isEmpty()) {
        warnings.add(
            interpreter.last().command().place()
                + " does not mention "
                + Placeholders.SPEC
                + ", so it runs the same thing for every spec");
      }
    }
    return warnings;
  }

  /** The selected specs, and the companions of any, of which the overlay has another text. */
  private List<String> replacedBy(Path overlay, Selection selection) {
    Set<String> specs = selection.specs().stream().map(SpecId::file).collect(Collectors.toSet());
    Listing over = Listing.of(overlay, Set.of());
    Listing suite = selection.suite();
    return suite
        .files()
        .filter(
            name ->
                over.entries().containsKey(name)
                    || over.links().stream().anyMatch(link -> name.startsWith(link + "/")))
        .filter(name -> specs.contains(name) || !format.isSpec(name))
        .filter(name -> !TextFiles.areSame(over.path(name), suite.path(name)))
        .map(Escapes::escape)
        .toList();
  }
}
