package dev.specsweep.sweep.testbed;

import dev.specsweep.classifier.Classifier;
import dev.specsweep.classifier.RecordVersion;
import dev.specsweep.classifier.text.Redactor;
import dev.specsweep.limits.WorkFolder;
import dev.specsweep.record.files.Digest;
import dev.specsweep.record.log.SweepFacts;
import dev.specsweep.record.store.Header;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.sweep.config.Isolation;
import dev.specsweep.sweep.config.Placeholders;
import dev.specsweep.sweep.config.Spelling;
import dev.specsweep.sweep.config.SweepConfig;
import dev.specsweep.sweep.context.Context;
import dev.specsweep.sweep.context.Stopwatch;
import dev.specsweep.sweep.format.SuiteFiles;
import dev.specsweep.sweep.project.Headers;
import dev.specsweep.sweep.project.Project;
import dev.specsweep.sweep.project.Target;
import dev.specsweep.sweep.spec.Listing;
import dev.specsweep.sweep.spec.Selection;
import dev.specsweep.sweep.spec.SplitCase;
import dev.specsweep.sweep.testbed.cache.OpenCaches;
import dev.specsweep.sweep.testbed.sandbox.Commands;
import dev.specsweep.sweep.testbed.sandbox.Sandboxes;
import dev.specsweep.sweep.testbed.tree.FixtureTree;
import dev.specsweep.sweep.testbed.tree.KeptTree;
import dev.specsweep.sweep.testbed.tree.LinkCopies;
import dev.specsweep.sweep.testbed.tree.SuiteStamps;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * A project made ready to run: its interpreters found, its tree built, its header known. It serves
 * any number of sweeps, for as long as its work folder is open. Several subjects have a testbed
 * each, over one tree.
 *
 * @param formatFiles what the formats lay over the tree
 */
public record Testbed(
    WorkFolder work,
    Project project,
    Context context,
    Commands commands,
    InterpreterFiles interpreters,
    FixtureTree tree,
    Map<String, String> formatFiles,
    Sandboxes sandboxes,
    OpenCaches caches,
    Classifier classifier,
    Header header,
    Map<SpecId, SplitCase> split) {
  /** The parts of a {@link #fingerprint} that may rightly differ between machines. */
  public static final String ENVIRONMENT = "PATH or a passed variable";

  public static final String ISOLATION = "isolation";
  public static final String FOLDERS = "content of a folder that an interpreter reads";

  private static final String SUITE = "suite";

  /** Whether a large tree is kept in the state folder for the next command. */
  public enum TreeLife {
    KEPT,
    TEMPORARY
  }

  /** Opens a testbed for a command that reports no phases. */
  public static Testbed open(
      WorkFolder work, Project project, Selection selection, Context context) {
    return open(
            work, List.of(new Target(project, selection)), context, new Stopwatch(), TreeLife.KEPT)
        .get(0);
  }

  /** Opens a testbed for each of a config's subjects. */
  public static List<Testbed> open(
      WorkFolder work, List<Target> targets, Context context, Stopwatch stopwatch, TreeLife life) {
    List<Project> projects = targets.stream().map(Target::project).toList();
    Listing suite = targets.get(0).selection().suite();
    stopwatch.mark("discovery");
    SweepConfig config = projects.get(0).config();
    Commands commands = new Commands(config, context.caller());
    List<InterpreterFiles> interpreters =
        projects.stream()
            .map(
                project ->
                    new InterpreterFiles(
                        project.config(), commands, project.format().interpreters()))
            .toList();
    targets.stream()
        .flatMap(target -> target.project().likelyMistakes(target.selection()).stream())
        .distinct()
        .forEach(context.warn());
    SetupRunner setup = new SetupRunner(work, config, commands, context.interrupt());
    stopwatch.mark("prepare");
    Map<String, String> formatFiles = new HashMap<>();
    projects.forEach(project -> formatFiles.putAll(project.format().treeFiles()));

    FixtureTree tree =
        setup.buildTree(
            work.tree(),
            suite,
            formatFiles,
            life == TreeLife.KEPT ? takeKeptTree(work, projects, suite) : Optional.empty());
    stopwatch.mark("tree");

    Set<String> needed = new TreeSet<>(tree.outsideTargets());
    for (InterpreterFiles files : interpreters) {
      needed.addAll(files.mentioned());
      files.watchLinkTargets(tree.outsideTargets());
    }
    tree.unprotected()
        .forEach(
            target ->
                context
                    .warn()
                    .accept(
                        "a link leads to "
                            + target
                            + ", which is too large to copy (over "
                            + LinkCopies.MOST_ENTRIES
                            + " entries or "
                            + LinkCopies.LARGEST
                            + " in all), so a spec's writes can reach it; link to less, or allow that in sandbox.writable"));
    Sandboxes sandboxes = new Sandboxes(work, config, tree, needed, context);
    work.beforeClosing(sandboxes::close);
    sandboxes.resolve(config.sandbox().isolation());

    Optional<String> version =
        projects.get(0).reference().flatMap(it -> setup.version(it, tree, sandboxes));
    OpenCaches caches = new OpenCaches();
    work.beforeClosing(caches::close);
    List<Testbed> testbeds = new ArrayList<>();
    for (int i = 0; i < projects.size(); i++) {
      Project project = projects.get(i);
      Redactor redactor =
          project.redactor(commands.passed(), interpreters.get(i).machinePrograms());
      testbeds.add(
          new Testbed(
              work,
              project,
              context,
              commands,
              interpreters.get(i),
              tree,
              formatFiles,
              sandboxes,
              caches,
              new Classifier(
                  project.compare(),
                  project.version() == RecordVersion.V1 ? redactor : redactor.thorough(),
                  project.version()),
              Headers.of(
                  project.config(),
                  project.format(),
                  project.version(),
                  version.map(redactor::cause),
                  redactor),
              targets.get(i).selection().split()));
    }
    return testbeds;
  }

  private static boolean allPrivate(WorkFolder work, List<Project> projects) {
    return projects.stream().allMatch(project -> Sandboxes.allPrivate(work, project.config()));
  }

  /** Runs as another user own the tree, and a setup sees its real path. */
  private static Optional<KeptTree> takeKeptTree(
      WorkFolder work, List<Project> projects, Listing suite) {
    SweepConfig config = projects.get(0).config();
    Optional<KeptTree> kept =
        config.sandbox().user().isPresent()
            ? Optional.empty()
            : KeptTree.take(
                config.file().state(),
                suite,
                work,
                () -> config.suite().setup().isEmpty() && allPrivate(work, projects));
    kept.ifPresent(it -> work.beforeClosing(it::close));
    return kept;
  }

  /**
   * This testbed, with the subject as it is now. Empty if a new one must be opened, because the
   * reference changed, or runs need to see other paths.
   */
  public Optional<Testbed> withNewBuild() {
    Commands found = new Commands(config(), context.caller());
    InterpreterFiles now = new InterpreterFiles(config(), found, project.format().interpreters());
    now.watchLinkTargets(tree.outsideTargets());
    boolean fits =
        now.mentioned().equals(interpreters.mentioned())
            && project
                .reference()
                .filter(
                    reference ->
                        !now.localDigest(reference).equals(interpreters.localDigest(reference)))
                .isEmpty();
    return fits
        ? Optional.of(
            new Testbed(
                work,
                project,
                context,
                found,
                now,
                tree,
                formatFiles,
                sandboxes,
                caches,
                classifier,
                header,
                split))
        : Optional.empty();
  }

  public Testbed withSplit(Map<SpecId, SplitCase> cases) {
    return new Testbed(
        work,
        project,
        context,
        commands,
        interpreters,
        tree,
        formatFiles,
        sandboxes,
        caches,
        classifier,
        header,
        cases);
  }

  /**
   * Brings some files of the tree up to date with the suite's listing. False if only a new tree
   * will do.
   */
  public boolean refresh(Listing suite, Set<String> names) {
    return config().suite().setup().isEmpty() && sandboxes.release() && tree.refresh(suite, names);
  }

  public SweepConfig config() {
    return project.config();
  }

  /** The isolation of the specs that no override changes. */
  public Isolation isolation() {
    return sandboxes.resolve(config().sandbox().isolation());
  }

  public Classifier classifierFor(SpecId spec) {
    return classifier.forSpec(
        Placeholders.SUITE + "/" + spec.file(), line -> files(Map.of()).lineInFile(spec, line));
  }

  /** The tree's files, with others laid over them. */
  public SuiteFiles files(Map<String, String> overrides) {
    return new SuiteFiles(tree.root(), overrides, split);
  }

  /**
   * Makes sure that the suite can tell a good subject from a bad one. A spec that has a want can.
   */
  public void requireTestable(Selection selection) {
    boolean someWant =
        config().hasWants()
            || split.values().stream().anyMatch(one -> one.demand().want().isPresent());
    if (!someWant) {
      project.format().requireTestable(selection.all(), files(Map.of()));
    }
  }

  /** Digests of all that the rows depend on, by what a message calls each part. */
  public Map<String, String> fingerprint() {
    return fingerprint(tree.sourceDigest());
  }

  /** The same, for a log that only this machine will go on from. */
  public Map<String, String> localFingerprint(Selection selection) {
    return fingerprint(tree.sourceDigest());
  }

  private Map<String, String> fingerprint(String suite) {
    Map<String, String> parts = new LinkedHashMap<>();
    parts.put("config", config().file().digest());
    parts.put(SUITE, suite);
    if (!split.isEmpty()) {
      Digest cases = new Digest();
      new TreeMap<>(split).forEach((spec, one) -> cases.add(spec.name()).add(one.toString()));
      parts.put("cases that the files were split into", cases.hex());
    }
    parts.putAll(interpreters.digests());
    parts.put("reference's version", new Digest().add(header.entries().toString()).hex());
    Digest passed = new Digest();
    commands.passed().forEach((name, value) -> passed.add(name + "=" + value));
    parts.put(ENVIRONMENT, passed.hex());
    interpreters.folderDigest().ifPresent(digest -> parts.put(FOLDERS, digest));
    parts.put(ISOLATION, Spelling.of(isolation()));
    return parts;
  }

  /** The first part of the fingerprint that is not as a log has it. */
  public Optional<String> changedSince(SweepFacts sweep, Listing suite) {
    Map<String, String> then = Objects.requireNonNullElse(sweep.fingerprint(), Map.of());
    boolean byStamps = SuiteStamps.gave(then.getOrDefault(SUITE, ""));
    return fingerprint(byStamps ? SuiteStamps.of(suite) : tree.sourceDigest()).entrySet().stream()
        .filter(
            part ->
                !part.getValue()
                    .equals(
                        then.getOrDefault(
                            part.getKey(), part.getKey().equals(FOLDERS) ? part.getValue() : "")))
        .map(Map.Entry::getKey)
        .findFirst();
  }

  /** Builds the tree once more, in a folder that outlasts the testbed. */
  public void buildTreeIn(Path folder, Listing suite) {
    new SetupRunner(work, config(), commands, context.interrupt())
        .buildTree(folder, suite, formatFiles, Optional.empty());
  }
}
