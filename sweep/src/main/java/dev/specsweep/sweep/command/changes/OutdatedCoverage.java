package dev.specsweep.sweep.command.changes;

import dev.specsweep.classifier.Judgement;
import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.files.Checksum;
import dev.specsweep.record.files.Digest;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.record.store.SweepRecord;
import dev.specsweep.sweep.cache.Mentions;
import dev.specsweep.sweep.config.CoverageSettings;
import dev.specsweep.sweep.coverage.CoverageMap;
import dev.specsweep.sweep.coverage.Source;
import dev.specsweep.sweep.coverage.SourceEdit;
import dev.specsweep.sweep.format.expect.Sidecars;
import dev.specsweep.sweep.spec.Selection;
import dev.specsweep.sweep.spec.SplitCase;
import dev.specsweep.sweep.testbed.Testbed;
import dev.specsweep.sweep.testbed.inputs.InputFiles;
import dev.specsweep.sweep.testbed.inputs.InputKind;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.roaringbitmap.RoaringBitmap;

/** What has changed since a map was made, and which of its specs that leaves outdated. */
public final class OutdatedCoverage {
  private static final String SETTINGS = "settings";
  private static final String FILES = "files";
  private static final String PROGRAMS = "programs";
  private static final String SUITE = "suite";

  private static final List<String> BUILD_VARIABLES =
      List.of("CC", "CXX", "CFLAGS", "CXXFLAGS", "CPPFLAGS", "LDFLAGS", "RUSTFLAGS");
  private static final Pattern PATH_IN_A_SCRIPT =
      Pattern.compile("[\\w.+-]{0,200}+/[\\w./+-]{1,200}+");

  final RoaringBitmap outdated = new RoaringBitmap();

  private final CoverageMap map;
  private final Testbed testbed;
  private final Map<String, Map<String, String>> basis;
  private final Map<String, SourceEdit> edits;
  private final SortedSet<String> named;
  private Optional<String> unplaced = Optional.empty();

  /**
   * @param testbed that of the plain subject
   */
  public OutdatedCoverage(CoverageMap map, Testbed testbed, CoverageSettings settings) {
    this.map = map;
    this.testbed = testbed;
    this.basis = basisOf(testbed);
    SourceFiles files = new SourceFiles(testbed.config().file());
    this.edits = files.editsSince(map);
    changed(SETTINGS).forEach(name -> cannotPlace(name + " changed"));
    named = SourceFiles.named(testbed.project(), settings);
    named.stream()
        .filter(name -> !map.sources().containsKey(name))
        .forEach(name -> cannotPlace(name + " is new"));
    map.sources().keySet().stream()
        .filter(name -> !Files.isRegularFile(files.path(name)))
        .forEach(name -> cannotPlace(name + " has gone"));
    edits.forEach(
        (name, edit) -> {
          edit.unplaced()
              .ifPresent(
                  line -> cannotPlace("the map cannot place the change at " + name + ":" + line));
          outdated.or(edit.affected());
        });
    changed(FILES)
        .filter(name -> !map.sources().containsKey(name))
        .forEach(name -> cannotPlace(name + " changed"));
    placeInSuite(
        changed(SUITE)
            .filter(
                name ->
                    !map.sources().containsKey(files.nameOf(testbed.suite().listing().path(name))))
            .toList());
  }

  /** All that a subject's runs depend on, apart from its sources. */
  public static Map<String, Map<String, String>> basisOf(Testbed testbed) {
    SourceFiles names = new SourceFiles(testbed.config().file());
    InputFiles inputs = testbed.inputs().files();

    Map<String, String> built = new HashMap<>();
    inputs
        .digestsOf(InputKind.SUBJECT::equals)
        .forEach(
            (file, digest) -> {
              if (isProgram(file)) {
                built.put(names.nameOf(file), digest);
              } else {
                programsNamedIn(file, testbed.config().file().folder())
                    .forEach(program -> built.put(names.nameOf(program), Checksum.ofAll(program)));
              }
            });
    Map<String, String> others = new HashMap<>();
    inputs
        .digestsOf(part -> part != InputKind.SOURCES && part != InputKind.UNCERTAIN)
        .forEach((file, digest) -> others.put(names.nameOf(file), digest));
    others.keySet().removeAll(built.keySet());
    Map<String, String> settings = new HashMap<>(testbed.commands().passed());
    settings.remove("PATH"); // The programs that it leads to are among the files.
    BUILD_VARIABLES.forEach(
        name ->
            settings.put(name, testbed.context().caller().environment().getOrDefault(name, "")));
    settings.replaceAll((name, value) -> new Digest().add(value).hex());
    Stream.of(InputKind.CONFIG, InputKind.VERSION)
        .forEach(part -> settings.put("the " + part.noun(), testbed.inputs().digest(part)));
    return Map.of(
        SETTINGS,
        settings,
        FILES,
        others,
        PROGRAMS,
        built,
        SUITE,
        testbed.suite().tree().checksums());
  }

  /** A file of the subject that is no text is what its sources are built into. */
  private static boolean isProgram(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      return OsText.decode(in.readNBytes(4096)).contains("\0");
    } catch (IOException e) {
      return false;
    }
  }

  /** Those that a wrapper may start, by a path from its own folder or the config's. */
  private static Stream<Path> programsNamedIn(Path script, Path folder) {
    return PATH_IN_A_SCRIPT
        .matcher(Source.textOf(script).orElse(""))
        .results()
        .map(MatchResult::group)
        .distinct()
        .flatMap(word -> Stream.of(script.resolveSibling("./" + word), folder.resolve(word)))
        .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file) && isProgram(file));
  }

  private Stream<String> changed(String kind) {
    Map<String, String> then = map.basis().getOrDefault(kind, Map.of());
    Map<String, String> now = basis.getOrDefault(kind, Map.of());
    return Stream.concat(
            now.keySet().stream().filter(name -> !Objects.equals(now.get(name), then.get(name))),
            then.keySet().stream().filter(name -> !now.containsKey(name)))
        .sorted();
  }

  private void cannotPlace(String why) {
    unplaced = unplaced.or(() -> Optional.of(Escapes.printable(why)));
  }

  /**
   * A spec and its sidecars concern that spec and those that mention it. Any other file of the
   * suite may concern all.
   */
  private void placeInSuite(List<String> names) {
    if (names.isEmpty()) {
      return;
    }
    List<SpecId> all =
        Stream.of(
                map.specs().keySet().stream(),
                testbed.selection().all().stream(),
                names.stream().filter(this::isOrWasASpec).map(SpecId::new))
            .flatMap(specs -> specs)
            .toList();
    names.stream()
        .filter(Sidecars.ownedBy(all).negate())
        .forEach(name -> cannotPlace("the suite's " + name + " changed"));
    Mentions.concerned(names, all, testbed)
        .ifPresentOrElse(
            specs -> outdated.or(map.numbersOf(specs.stream())),
            () ->
                cannotPlace(
                    "the suite's " + names.get(0) + " changed, which any spec may include"));
  }

  /** That includes one that has gone, and was never in the map. */
  private boolean isOrWasASpec(String name) {
    return testbed.config().suite().selects(name) && testbed.project().format().isSpec(name);
  }

  /** Why none of the map holds, if that is so. */
  public Optional<String> unplaced() {
    return unplaced;
  }

  /**
   * Why the subject may not be the program that the map's sources and their edits make, if that is
   * so.
   */
  Optional<String> unexplained() {
    boolean hasSources = !named.isEmpty();
    return changed(PROGRAMS)
        .findFirst()
        .filter(name -> edits.values().stream().noneMatch(SourceEdit::changesCode) || !hasSources)
        .map(
            name ->
                Escapes.printable(name)
                    + " changed, and "
                    + (hasSources
                        ? "no code in its sources did"
                        : "subject.sources does not say what it is made of"));
  }

  /** Why any spec may run an edit, though none is known to. */
  Optional<String> unreached() {
    return edits.entrySet().stream()
        .flatMap(
            edit ->
                edit.getValue().unreached().stream()
                    .mapToObj(
                        line ->
                            "no spec is known to reach the change at "
                                + Escapes.printable(edit.getKey())
                                + ":"
                                + line))
        .findFirst();
  }

  /** Names the edit that selects the most specs. */
  Optional<String> widest() {
    return edits.entrySet().stream()
        .flatMap(
            edit ->
                edit.getValue().widest().stream()
                    .map(one -> Map.entry(one.getKey(), edit.getKey() + ":" + one.getValue())))
        .max(Map.Entry.comparingByKey())
        .map(
            most ->
                "the change at "
                    + Escapes.printable(most.getValue())
                    + " reaches "
                    + most.getKey()
                    + " of the "
                    + map.specs().size()
                    + " in the map");
  }

  public boolean hasEdits() {
    return !edits.isEmpty();
  }

  /** The map with today's sources, and without the outdated specs. It takes the old one apart. */
  public CoverageMap rest(Instant now) {
    edits.forEach((name, edit) -> map.sources().put(name, edit.applied()));
    map.remove(outdated);
    return new CoverageMap(now, basis, map.specs(), map.sources());
  }

  /** A checksum of a spec's rows, and for a case that was split off, of what it is. */
  public static long stampOf(SpecId spec, Map<SpecId, Judgement> rows, Selection selection) {
    StringBuilder text =
        new StringBuilder(
            Optional.ofNullable(selection.split().get(spec)).map(SplitCase::spelling).orElse(""));
    new TreeMap<>(rows)
        .forEach(
            (id, row) -> text.append('\n').append(id.name()).append('\t').append(row.inFull()));
    return Checksum.of(OsText.encode(text.toString()));
  }

  /** The same, for the rows that a record has. */
  public static long stampIn(SweepRecord record, SpecId spec, Selection selection) {
    Map<SpecId, Judgement> rows =
        new HashMap<>(spec.isCase() ? Map.of() : spec.casesIn(record.judgements()));
    Optional.ofNullable(record.judgements().get(spec)).ifPresent(row -> rows.put(spec, row));
    return stampOf(spec, rows, selection);
  }
}
