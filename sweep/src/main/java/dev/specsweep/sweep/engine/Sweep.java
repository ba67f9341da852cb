package dev.specsweep.sweep.engine;

import static java.util.Objects.requireNonNull;

import dev.specsweep.classifier.Classifier;
import dev.specsweep.classifier.Judgement;
import dev.specsweep.classifier.Side;
import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.classifier.text.LeakRules;
import dev.specsweep.classifier.text.Redactor;
import dev.specsweep.limits.Checksum;
import dev.specsweep.limits.Digest;
import dev.specsweep.limits.WorkFolder;
import dev.specsweep.limits.os.Libc;
import dev.specsweep.record.store.Header;
import dev.specsweep.sweep.cache.ReferenceCache;
import dev.specsweep.sweep.config.Isolation;
import dev.specsweep.sweep.config.Placeholders;
import dev.specsweep.sweep.config.Spelling;
import dev.specsweep.sweep.config.SweepConfig;
import dev.specsweep.sweep.discovery.Listing;
import dev.specsweep.sweep.fixture.FixtureTree;
import dev.specsweep.sweep.fixture.KeptTree;
import dev.specsweep.sweep.pool.Commands;
import dev.specsweep.sweep.pool.Interpreters;
import dev.specsweep.sweep.pool.Observer;
import dev.specsweep.sweep.pool.Pool;
import dev.specsweep.sweep.pool.Result;
import dev.specsweep.sweep.pool.Rig;
import dev.specsweep.sweep.pool.Sandboxes;
import dev.specsweep.sweep.pool.Shortcuts;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** A project made ready to run: its interpreters found, its tree built, its header known. */
public final class Sweep {
  /**
   * Changes with the stored form of an answer, and with anything that runs can see of the harness.
   */
  private static final String CACHE_FORMAT = "1";

  /** Two of the parts of a {@link #fingerprint}. */
  public static final String ENVIRONMENT = "PATH or a passed variable";

  public static final String ISOLATION = "isolation";

  private final Project project;
  private final Context context;
  private final Chores chores;
  private final Rig rig;
  private final Pool pool;
  private final Header header;
  private final Isolation isolation;

  /** Prepares a sweep of a suite, in a work folder that must stay open while it is used. */
  public Sweep(
      WorkFolder work, Project project, Listing suite, Context context, Stopwatch stopwatch) {
    this(work, project, suite, context, stopwatch, true);
  }

  /** As above, but a tree is kept between sweeps only if {@code keep} allows. */
  public Sweep(
      WorkFolder work,
      Project project,
      Listing suite,
      Context context,
      Stopwatch stopwatch,
      boolean keep) {
    stopwatch.mark("discovery");
    this.project = project;
    this.context = context;
    SweepConfig config = project.config();
    Commands commands = new Commands(config, context.caller());
    Interpreters interpreters = new Interpreters(config, commands, project.sides());
    warnOfLikelyMistakes(suite);

    chores = new Chores(work, config, commands, context.interrupt());
    stopwatch.mark("prepare");
    // Runs as another user own the tree, and a setup sees its real path.
    Optional<KeptTree> kept =
        !keep || config.sandbox().user().isPresent()
            ? Optional.empty()
            : KeptTree.take(
                config.file().state(),
                suite,
                work,
                () -> config.suite().setup().isEmpty() && Sandboxes.allPrivate(work, config));
    kept.ifPresent(it -> work.beforeClosing(it::close));
    FixtureTree tree = chores.buildTree(work.tree(), suite, project.format(), kept);
    stopwatch.mark("tree");
    Set<String> needed = new TreeSet<>(interpreters.mentioned());
    needed.addAll(tree.outsideTargets());
    Sandboxes sandboxes = new Sandboxes(work, config, needed, context.warn());
    isolation = sandboxes.resolve(config.sandbox().isolation());

    // What the gate allows is masked all the same, since it may still differ by machine.
    LeakRules leaks = config.file().leakRules();
    Redactor redactor =
        new Redactor(
            new LeakRules(leaks.folders(), List.of(), leaks.denied()),
            commands.passed(),
            machinePrograms(interpreters));
    Optional<String> version =
        project.sides().contains(Side.REFERENCE)
            ? chores.referenceVersion().map(redactor::cause)
            : Optional.empty();
    header = Headers.of(config, project.format(), version, redactor);
    Classifier classifier = new Classifier(config.compare(), redactor);
    rig =
        new Rig(
            config,
            project.format(),
            classifier,
            commands,
            interpreters,
            tree,
            sandboxes,
            context.interrupt());
    pool = new Pool(rig, stopwatch.epoch());
  }

  /**
   * The programs whose paths say something of this machine. The system's own, such as /bin/sh, do
   * not.
   */
  private static Map<String, String> machinePrograms(Interpreters interpreters) {
    Map<String, String> programs = new TreeMap<>(interpreters.programs());
    programs.keySet().removeIf(path -> path.matches("(/usr)?/s?bin/[^/]+"));
    return programs;
  }

  private void warnOfLikelyMistakes(Listing suite) {
    for (String link : suite.linksToOutsideFolders()) {
      context
          .warn()
          .accept(
              Escapes.escape(link)
                  + " is a link to a folder outside the suite; no spec below it is run");
    }
    SweepConfig config = project.config();
    for (Side side : project.format().runsAsConfigured() ? project.sides() : Set.<Side>of()) {
      SweepConfig.Interpreter interpreter = config.interpreter(side);
      String uses =
          interpreter.command().words()
              + " "
              + interpreter.env()
              + config.environment().set()
              + config.suite().stdin();
      if (!uses.contains(Placeholders.SPEC) && config.suite().cwd() != SweepConfig.Cwd.SPEC) {
        context
            .warn()
            .accept(
                interpreter.command().place()
                    + " does not mention "
                    + Placeholders.SPEC
                    + ", so it runs the same thing for every spec");
      }
    }
  }

  public Project project() {
    return project;
  }

  public Context context() {
    return context;
  }

  public Rig rig() {
    return rig;
  }

  public Pool pool() {
    return pool;
  }

  public Header header() {
    return header;
  }

  /** The isolation of the specs that no override changes. */
  public Isolation isolation() {
    return isolation;
  }

  /** Digests of all that the rows depend on, by what a message calls each part. */
  public Map<String, String> fingerprint() {
    Map<String, String> parts = new LinkedHashMap<>();
    parts.put("config", project.config().file().digest());
    parts.put("suite", rig.tree().sourceDigest());
    rig.interpreters().digests().forEach((side, digest) -> parts.put(side.label(), digest));
    parts.put("reference's version", new Digest().add(header.entries().toString()).hex());
    Digest passed = new Digest();
    rig.commands().passed().forEach((name, value) -> passed.add(name + "=" + value));
    parts.put(ENVIRONMENT, passed.hex());
    parts.put(ISOLATION, Spelling.of(isolation));
    return parts;
  }

  /** Builds the tree once more, in a folder that outlasts the sweep. */
  void buildTreeIn(Path folder, Listing suite) {
    chores.buildTree(folder, suite, project.format(), Optional.empty());
  }

  /** What earlier sweeps spare this one. The cache closes with the work folder. */
  public Shortcuts shortcuts(
      WorkFolder work, boolean useCache, Supplier<Map<String, Judgement>> recorded) {
    Optional<ReferenceCache> cache = useCache ? openCache() : Optional.empty();
    cache.ifPresent(it -> work.beforeClosing(it::close));
    return cache.isPresent() ? new Shortcuts(cache, recorded.get()) : Shortcuts.NONE;
  }

  /**
   * The cache of this sweep's reference, if the config says how to tell that reference's version.
   */
  private Optional<ReferenceCache> openCache() {
    SweepConfig config = project.config();
    if (!project.sides().contains(Side.REFERENCE)
        || config.interpreter(Side.REFERENCE).version().isEmpty()) {
      return Optional.empty();
    }
    Digest shared =
        new Digest()
            .add(CACHE_FORMAT)
            .add(rig.tree().digest())
            .add(header.entries().get(0).value());
    shared.add(requireNonNull(rig.interpreters().digests().get(Side.REFERENCE)));
    shared.add(
        config.sandbox().network() + " " + config.sandbox().user() + " " + Libc.account().uid());
    for (Path input : config.interpreter(Side.REFERENCE).inputs()) {
      if (Files.notExists(input)) {
        throw config
            .file()
            .root()
            .table("reference")
            .bad(
                "inputs",
                "there is no "
                    + context.caller().show(input)
                    + "; give paths from this file's folder");
      }
      shared.add(Checksum.ofAll(input));
    }
    return Optional.of(
        new ReferenceCache(
            config.file().state().prepare("cache"),
            shared.hex().substring(0, 32),
            ReferenceCache.LARGEST));
  }

  /** Runs one spec alone. */
  public Result runOne(String spec) {
    List<Result> results = new ArrayList<>();
    pool.prove();
    runShowing("", List.of(spec), 1, results::add);
    return results.get(0);
  }

  /** Runs specs, in a pass that shows its progress and is not logged. */
  public void runShowing(String title, List<String> specs, int workers, Consumer<Result> each) {
    try (Context.Shown shown = context.progress().begin(title, specs.size(), List.of())) {
      pool.run(specs, workers, Observer.all(Observer.ofResults(each), shown));
    }
  }
}
