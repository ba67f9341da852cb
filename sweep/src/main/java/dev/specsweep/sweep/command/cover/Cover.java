package dev.specsweep.sweep.command.cover;

import dev.specsweep.classifier.Judgement;
import dev.specsweep.limits.Cancelled;
import dev.specsweep.limits.Fault;
import dev.specsweep.limits.Folders;
import dev.specsweep.limits.Runner;
import dev.specsweep.limits.WorkFolder;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.files.RealPaths;
import dev.specsweep.record.log.StateFolder;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.record.store.SweepRecord;
import dev.specsweep.sweep.command.SubjectBuild;
import dev.specsweep.sweep.command.Workspace;
import dev.specsweep.sweep.command.changes.OutdatedCoverage;
import dev.specsweep.sweep.command.changes.SourceFiles;
import dev.specsweep.sweep.config.CoverageSettings;
import dev.specsweep.sweep.context.Context;
import dev.specsweep.sweep.coverage.Counts;
import dev.specsweep.sweep.coverage.CoverageMap;
import dev.specsweep.sweep.coverage.CoverageTool;
import dev.specsweep.sweep.coverage.MapFile;
import dev.specsweep.sweep.coverage.Source;
import dev.specsweep.sweep.coverage.ToolRunner;
import dev.specsweep.sweep.exec.Job;
import dev.specsweep.sweep.project.Project;
import dev.specsweep.sweep.schedule.Engine;
import dev.specsweep.sweep.spec.Selection;
import dev.specsweep.sweep.spec.SpecFilter;
import dev.specsweep.sweep.testbed.Testbed;
import dev.specsweep.sweep.text.Words;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.roaringbitmap.RoaringBitmap;

/** {@code cover}: runs the specs that the map lacks under the instrumented build, and adds them. */
public final class Cover {
  private static final Duration SAVE_EVERY = Duration.ofSeconds(20);

  /** If so many specs end well without counts before one has them, none will. */
  private static final int MOST_IN_VAIN = 50;

  /** Where compilers and package managers keep code that is not the project's. */
  private static final Pattern FOREIGN =
      Pattern.compile(
          "(?s)/(usr/(local/)?(include|lib\\w*)|Library|Applications)/.*|.*/(\\.cargo|\\.rustup|node_modules|site-packages)/.*");

  private static final Pattern INCLUDE =
      Pattern.compile("(?m)^[ \\t]*#[ \\t]*include \"([\\w./+-]+)\"");

  /**
   * What came of it.
   *
   * @param ran how many specs ran this time
   * @param unmapped those of the selected specs that are not in the map
   * @param differing those in the map that have other rows in the record
   */
  public record Report(
      CoverageMap map, int selected, int ran, List<SpecId> unmapped, List<SpecId> differing) {}

  private final Testbed testbed;
  private final CoverageTool tool;
  private final CoverageMap map;
  private final SourceFiles files;
  private final Map<Path, Optional<String>> names = new HashMap<>();
  private final RoaringBitmap numbers;
  private final List<String> problems = new ArrayList<>();

  /** Whether this build is known to leave counters. Until then the old map is not replaced. */
  private boolean proven;

  private long lastSave = System.nanoTime();

  private Cover(Testbed testbed, CoverageTool tool, CoverageMap map, boolean proven) {
    this.testbed = testbed;
    this.tool = tool;
    this.map = map;
    this.proven = proven;
    this.files = new SourceFiles(testbed.config().file());
    this.numbers = map.numbersOf(map.specs().keySet().stream());
  }

  /**
   * Brings the map up to date for the selected specs, after building both interpreters if asked to.
   */
  public static Report run(Project plain, SpecFilter filter, boolean build, Context context) {
    CoverageSettings settings = CoverageSettings.read(plain.config().file());
    if (build) {
      SubjectBuild.first(List.of(plain), context);
      settings
          .build()
          .build()
          .ifPresent(command -> SubjectBuild.run(command, plain.config().file().folder(), context));
    }
    Instant now = Instant.now();
    Tools tools = new Tools(plain.config(), settings, context.caller());
    CoverageTool tool = tools.find();
    try (Workspace workspace = new Workspace(context)) {
      List<Testbed> both =
          workspace.prepare(
              List.of(plain, plain.withSubject(settings.build().countingBy(tool.environment()))),
              filter);
      Testbed testbed = both.get(1);
      Selection selection = testbed.selection();

      Optional<OutdatedCoverage> outdatedMap =
          MapFile.read(plain.state().coverage())
              .map(old -> new OutdatedCoverage(old, both.get(0), settings));
      outdatedMap
          .flatMap(OutdatedCoverage::unplaced)
          .ifPresent(why -> context.warn().accept("the map is made anew, as " + why));
      outdatedMap = outdatedMap.filter(it -> it.unplaced().isEmpty());
      CoverageMap map =
          outdatedMap
              .map(it -> it.rest(now))
              .orElseGet(
                  () ->
                      new CoverageMap(
                          now,
                          OutdatedCoverage.basisOf(both.get(0)),
                          new HashMap<>(),
                          new TreeMap<>()));
      boolean edited = outdatedMap.map(OutdatedCoverage::hasEdits).orElse(true);
      // One spec runs in any case after an edit, to show which of the new lines have code.
      map.remove(
          map.numbersOf(
              Stream.concat(
                  map.specs().keySet().stream().filter(spec -> !selection.exists(spec)),
                  selection.specs().stream()
                      .filter(map.specs()::containsKey)
                      .limit(edited ? 1 : 0))));

      Cover cover = new Cover(testbed, tool, map, !edited && !map.specs().isEmpty());
      SourceFiles.named(plain, settings).forEach(cover::addSource);
      List<SpecId> missing =
          selection.specs().stream().filter(spec -> !map.specs().containsKey(spec)).toList();
      cover.sweep(missing, workspace, tools);

      Optional<SweepRecord> record = plain.record().read();
      return new Report(
          map,
          selection.specs().size(),
          missing.size(),
          missing.stream().filter(spec -> !map.specs().containsKey(spec)).toList(),
          map.specs().entrySet().stream()
              .filter(
                  one ->
                      record
                          .filter(
                              it ->
                                  OutdatedCoverage.stampIn(it, one.getKey(), selection)
                                      != one.getValue().stamp())
                          .isPresent())
              .map(Map.Entry::getKey)
              .sorted()
              .toList());
    }
  }

  private void sweep(List<SpecId> specs, Workspace workspace, Tools tools) {
    Context context = testbed.context();
    Engine engine = workspace.engine();
    engine.prove(testbed);
    WorkFolder work = workspace.work().another();
    AtomicInteger made = new AtomicInteger();
    Function<Runner, ToolRunner> runner =
        own ->
            new ToolRunner(
                own,
                Folders.create(work.place("tool-" + made.getAndIncrement())),
                tools.environment(),
                context.interrupt());
    try (CoverageReaders readers =
        new CoverageReaders(tool, context.workers(), work, runner, this::take)) {
      engine.run("covering", Job.of(specs, testbed), readers::add);
      readers.finish();
    } catch (Cancelled e) {
      save();
      throw e;
    }
    if (!proven) {
      throw inVain();
    }
    testbed.inputs().files().requireHeld(context.warn());
    save();
    Words.listed("these specs ended well, and are not in the map", problems)
        .ifPresent(context.warn());
  }

  private Fault inVain() {
    return new Fault(
        "no spec gave any coverage ("
            + (problems.isEmpty() ? "each was skipped, crashed or passed a bound" : problems.get(0))
            + "); "
            + tool.remedy());
  }

  private void take(CoverageReaders.Reading reading) {
    SpecId spec = reading.result().spec();
    Map<String, Counts.InFile> counts = new HashMap<>();
    reading
        .counts()
        .ifPresent(
            all ->
                all.files()
                    .forEach(
                        (path, file) ->
                            names
                                .computeIfAbsent(path, absent -> admit(path, file.built()))
                                .ifPresent(name -> counts.merge(name, file, Counts.InFile::plus))));
    if (counts.values().stream().anyMatch(file -> !file.reached().isEmpty())) {
      Map<SpecId, Judgement> rows = new HashMap<>();
      reading.result().forEachRow(rows::put);
      int number = (int) numbers.nextAbsentValue(0);
      numbers.add(number);
      map.add(
          spec,
          new CoverageMap.Entry(number, OutdatedCoverage.stampOf(spec, rows, testbed.selection())),
          counts);
      proven = true;
    } else {
      reading
          .problem()
          .or(
              () ->
                  reading.counts().map(none -> "it reached no line of a source file that is there"))
          .ifPresent(problem -> problems.add(spec + ": " + problem));
    }
    if (!proven && problems.size() >= MOST_IN_VAIN) {
      throw inVain();
    }
    if (System.nanoTime() - lastSave > SAVE_EVERY.toNanos()) {
      save();
    }
  }

  /**
   * The name of a file that the tool tells of, if it is the project's. Its lines must be those that
   * were built.
   */
  private Optional<String> admit(Path file, long built) {
    String name = files.nameOf(file);
    if (!Files.isRegularFile(file)
        || (!map.sources().containsKey(name)
            && FOREIGN.matcher(OsText.of(RealPaths.real(file))).matches())) {
      return Optional.empty();
    }
    if (Source.modified(file) > built) {
      throw new Fault(
          testbed.context().caller().show(files.path(name))
              + " is newer than the instrumented build; build that again, as coverage.build does if it is given");
    }
    addSource(name);
    return Optional.of(name);
  }

  /** A header that lies beside it counts too, though {@code sources} may have left it out. */
  private void addSource(String name) {
    if (!map.sources().containsKey(name)) {
      Source source = new Source(name, Source.textOf(files.path(name)).orElse(""));
      map.sources().put(name, source);
      INCLUDE
          .matcher(source.text())
          .results()
          .map(header -> files.path(name).resolveSibling(header.group(1)))
          .filter(Files::isRegularFile)
          .map(files::nameOf)
          .forEach(this::addSource);
    }
  }

  private void save() {
    if (proven) {
      StateFolder state = testbed.project().state();
      state.prepare("");
      MapFile.write(map, state.coverage());
    }
    lastSave = System.nanoTime();
  }
}
