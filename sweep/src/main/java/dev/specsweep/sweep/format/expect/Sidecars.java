package dev.specsweep.sweep.format.expect;

import dev.specsweep.classifier.CompareRules;
import dev.specsweep.classifier.Transcript;
import dev.specsweep.classifier.cause.Channel;
import dev.specsweep.classifier.match.ExpectedText;
import dev.specsweep.classifier.match.Wildcards;
import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.limits.Fault;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.sweep.config.Directive;
import dev.specsweep.sweep.config.ExpectSettings;
import dev.specsweep.sweep.config.Placeholders;
import dev.specsweep.sweep.config.SweepConfig;
import dev.specsweep.sweep.format.SuiteFiles;
import dev.specsweep.sweep.spec.Selection;
import dev.specsweep.sweep.text.Glob;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The files that hold a spec's answers: {@code x.out}, {@code x.stderr}, {@code x.err} and {@code
 * x.exit} for {@code x.lang}, or {@code x.lang.out} and so on, or wherever a glob says. Those of
 * its cases lie in a folder {@code x.cases}.
 */
public final class Sidecars {
  final List<String> stdout;

  /** The places of patterns for lines of stderr. */
  final List<String> stderr;

  /**
   * The place of all of stderr, beside stdout; none if the config gives that to another sidecar.
   */
  final List<String> wholeStderr;

  /** The place of each written file that has a snapshot. */
  final Map<Channel, List<String>> files = new TreeMap<>();

  final List<String> exit;
  private final Map<Channel, String> snapshots;
  private final List<String> extensions;
  private final Wildcards wildcards;

  /** What the answers in other places look like, where no spec can look the same. */
  private final List<Glob> elsewhere;

  public Sidecars(SweepConfig config) {
    stdout = config.expect().stdoutFiles();
    stderr = config.expect().stderrFiles();
    exit = config.expect().exitFiles();
    wildcards = config.expect().wildcards();
    snapshots = config.expect().snapshots();
    snapshots.keySet().stream()
        .filter(Channel::isFile)
        .forEach(file -> files.put(file, List.of(snapshots.get(file))));
    wholeStderr =
        Stream.of(
                snapshots.getOrDefault(
                    Channel.STDERR, stdout.get(0).replaceFirst("\\.[^./}]*$", "") + ".stderr"))
            .filter(
                place ->
                    Stream.of(stdout, stderr, exit).noneMatch(others -> others.contains(place)))
            .toList();
    extensions =
        all()
            .flatMap(List::stream)
            .filter(ExpectSettings::isExtension)
            .map(place -> in("", place))
            .toList();
    elsewhere =
        all()
            .flatMap(List::stream)
            .filter(
                place ->
                    !ExpectSettings.isExtension(place)
                        && place.matches(".*\\.\\w+")
                        && !place.contains("../"))
            .filter(
                place ->
                    config.suite().include().stream()
                        .noneMatch(
                            glob ->
                                glob.toString().endsWith(place.substring(place.lastIndexOf('.')))))
            .map(
                place ->
                    Glob.parse(
                        Placeholders.expand(
                            place.replace("." + Placeholders.SCENARIO, "*"),
                            Map.of(
                                Placeholders.SCENARIO,
                                "*",
                                Placeholders.RELATIVE,
                                "**/*",
                                Placeholders.DIR,
                                "**",
                                Placeholders.NAME,
                                "*",
                                Placeholders.STEM,
                                "*"))))
            .toList();
  }

  Stream<List<String>> all() {
    return Stream.concat(Stream.of(stdout, stderr, exit, wholeStderr), files.values().stream());
  }

  boolean areSnapshots() {
    return !snapshots.isEmpty();
  }

  /** A place in a scenario. Where there is none, the dot before its name goes too. */
  private static String in(String scenario, String place) {
    return scenario.isEmpty()
        ? place.replaceAll("\\.?\\{scenario}", "")
        : place.replace(Placeholders.SCENARIO, scenario);
  }

  private static List<String> in(SuiteFiles files, List<String> places) {
    return places.toString().contains(Placeholders.SCENARIO)
        ? places.stream().map(place -> in(files.scenario(), place)).toList()
        : places;
  }

  public boolean isSidecar(String path) {
    return extensions.stream().anyMatch(path::endsWith) || Glob.anyMatches(elsewhere, path);
  }

  /** The specs that some files are, or may be the sidecars of, in the files' order. */
  public static List<SpecId> owners(Collection<String> files, List<SpecId> specs) {
    Map<String, List<SpecId>> byStem = new LinkedHashMap<>();
    files.forEach(file -> byStem.put(stemOfOwner(file), new ArrayList<>()));
    for (SpecId spec : files.isEmpty() ? List.<SpecId>of() : specs) {
      Optional.ofNullable(
              byStem.getOrDefault(Placeholders.stem(spec.file()), byStem.get(spec.file())))
          .ifPresent(owners -> owners.add(spec));
    }
    return byStem.values().stream().flatMap(List::stream).toList();
  }

  /** Whether a file is one of some specs, or may be a sidecar of one. */
  public static Predicate<String> ownedBy(Collection<SpecId> specs) {
    Set<String> stems =
        specs.stream()
            .flatMap(spec -> stems(spec.wholeFile()).stream())
            .collect(Collectors.toSet());
    return file -> stems.contains(stemOfOwner(file));
  }

  /** One of the {@link #stems} of the spec that a file is, or may be a sidecar of. */
  private static String stemOfOwner(String file) {
    return file.contains(".cases/")
        ? file.substring(0, file.lastIndexOf(".cases/"))
        : Placeholders.stem(file);
  }

  /** What the names of a spec's sidecars may be without their extensions, the usual one first. */
  public static List<String> stems(SpecId spec) {
    return spec.isCase()
        ? List.of(Placeholders.stem(spec.file()) + ".cases/" + spec.caseFileName())
        : List.of(Placeholders.stem(spec.file()), spec.file());
  }

  /** All of a spec's sidecars. */
  public List<String> of(SpecId spec, SuiteFiles files) {
    return found(spec, all().flatMap(List::stream).toList(), files);
  }

  /** A spec's files in some places, in the order of those. */
  static List<String> found(SpecId spec, List<String> given, SuiteFiles files) {
    List<String> places = in(files, given);
    if (!places.isEmpty()
        && places.stream()
            .allMatch(
                place ->
                    place.contains("..")
                        && inSuite(expand(place, spec, UnaryOperator.identity())).isEmpty())) {
      throw new Fault(
          "\""
              + places.get(0)
              + "\" leaves the suite for "
              + spec
              + ", and runs see nothing there; in [expect], give a place below suite.root, or raise that");
    }
    return places.stream()
        .flatMap(
            place ->
                found(spec, place, files)
                    .filter(name -> isPlain(place) || !isAnothers(name, spec, places, files)))
        .distinct()
        .toList();
  }

  private static boolean isPlain(String place) {
    return ExpectSettings.isExtension(place) || plainStart(place).equals(place);
  }

  /**
   * Whether a file that a glob finds is the answer of a spec with a longer name, as {@code a_2.out}
   * is of {@code a_2.sql}.
   */
  private static boolean isAnothers(
      String sidecar, SpecId spec, List<String> places, SuiteFiles files) {
    String name = sidecar.substring(sidecar.lastIndexOf('/') + 1);
    String path = spec.isCase() ? spec.caseFileName() : Placeholders.stem(spec.file());
    String own = path.substring(path.lastIndexOf('/') + 1);
    int at = name.indexOf(own);
    for (int from = 0; from <= at; from++) {
      for (int to = at + own.length(); to <= name.length(); to++) {
        String stem = name.substring(from, to);
        SpecId other =
            spec.isCase()
                ? spec.withCase(stem)
                : new SpecId(
                    path.substring(0, path.length() - own.length())
                        + stem
                        + spec.file().substring(path.length()));
        if (!stem.equals(own)
            && (spec.isCase() ? files.caseOf(other).isPresent() : files.has(other.file()))
            && places.stream()
                .flatMap(place -> found(other, place, files))
                .anyMatch(sidecar::equals)) {
          return true;
        }
      }
    }
    return false;
  }

  private static Stream<String> found(SpecId spec, String place, SuiteFiles files) {
    if (ExpectSettings.isExtension(place)) {
      return stems(spec).stream().map(stem -> stem + place).filter(files::has).limit(1);
    }
    String plain = plainStart(place);
    Optional<String> start = inSuite(expand(plain, spec, UnaryOperator.identity()));
    Stream<String> names =
        plain.equals(place)
            ? start.stream()
            : inSuite(expand(place, spec, Glob::quote)).map(Glob::parse).stream()
                .flatMap(
                    glob ->
                        start.stream()
                            .flatMap(files.namesFrom())
                            .filter(name -> glob.matches(name)));
    return names.filter(name -> !name.equals(spec.file()) && files.has(name));
  }

  /** A place up to the first character that makes it a glob. */
  private static String plainStart(String place) {
    return place.replaceFirst("(?s)(?:[*?\\[\\\\]|\\{(?!spec\\.)).*", "");
  }

  private static String expand(String place, SpecId spec, UnaryOperator<String> quote) {
    Map<String, String> parts = new HashMap<>(Placeholders.partsOf(spec.file()));
    if (spec.isCase()) {
      String path = stems(spec).get(0);
      String name = path.substring(spec.file().lastIndexOf('/') + 1);
      parts.putAll(
          Map.of(Placeholders.RELATIVE, path, Placeholders.NAME, name, Placeholders.STEM, name));
    }
    parts.replaceAll((placeholder, text) -> quote.apply(text));
    return Placeholders.expand(place, parts);
  }

  /** A path, or the start of one, without "." and "..". Empty if it leaves the suite. */
  private static Optional<String> inSuite(String path) {
    Deque<String> names = new ArrayDeque<>();
    for (String name : path.split("/", -1)) {
      if (name.equals("..") && names.pollLast() == null) {
        return Optional.empty();
      } else if (!name.equals("..") && !name.equals(".")) {
        names.add(name);
      }
    }
    return Optional.of(String.join("/", names));
  }

  /** The file that {@code bless} writes: one in the first place, or else the usual one there. */
  private static String name(SpecId spec, List<String> places, SuiteFiles files) {
    String place = in(files, places).get(0);
    Optional<String> usual =
        ExpectSettings.isExtension(place)
            ? Optional.of(stems(spec).get(0) + place)
            : Optional.of(place)
                .filter(plainStart(place)::equals)
                .flatMap(it -> inSuite(expand(it, spec, UnaryOperator.identity())));
    return found(spec, List.of(place), files).stream()
        .findFirst()
        .or(() -> usual)
        .filter(name -> !name.equals(spec.file()))
        .orElseThrow(
            () ->
                new Fault(
                    "\""
                        + place
                        + "\" names no file to write for "
                        + spec
                        + "; in [expect], list a place in the suite without wildcards first"));
  }

  /** The file that holds all of a stream. */
  public String nameOf(Channel channel, SpecId spec, SuiteFiles files) {
    if (channel == Channel.STDERR && wholeStderr.isEmpty()) {
      throw new Fault(
          "the stderr of "
              + spec
              + " has no sidecar, as [expect] gives .stderr to another; remove that key, or set compare.streams = [\"stdout\"]");
    }
    return name(
        spec,
        channel == Channel.STDOUT ? stdout : this.files.getOrDefault(channel, wholeStderr),
        files);
  }

  /**
   * The text of each sidecar that says what a run did. An empty one stands for a file that must not
   * exist.
   */
  public Map<String, Optional<String>> describe(
      SpecId spec, Transcript run, CompareRules rules, SuiteFiles suite) {
    Map<String, Optional<String>> files = new LinkedHashMap<>();
    String name = nameOf(Channel.STDOUT, spec, suite);
    // Where the old text has wildcards, each line that still fits stays.
    files.put(
        name,
        Optional.of(
                suite
                    .read(name)
                    .filter(old -> wildcards.areIn(old) && !snapshots.containsKey(Channel.STDOUT))
                    .map(
                        old ->
                            rules
                                .fit(
                                    Channel.STDOUT,
                                    new ExpectedText(
                                        rules.inForm(Channel.STDOUT, old), wildcards, false),
                                    rules.normal(Channel.STDOUT, run.stdout()))
                                .got())
                    .orElseGet(() -> rules.mask(Channel.STDOUT, run.stdout())))
            .filter(text -> !text.isEmpty() || !areSnapshots()));
    int code = run.ending().status().shellCode();
    found(spec, exit, suite).forEach(old -> files.put(old, Optional.empty()));
    List<Integer> stated = suite.stated().list(Directive.EXIT);
    if (stated.isEmpty() ? code != 0 : !stated.contains(code)) {
      files.put(name(spec, exit, suite), Optional.of(code + "\n"));
    }
    String errors = rules.mask(Channel.STDERR, run.stderr());
    List<String> whole = found(spec, wholeStderr, suite);
    if (!whole.isEmpty()
        || (rules.streams().contains(Channel.STDERR) && found(spec, stderr, suite).isEmpty())) {
      whole.forEach(old -> files.put(old, Optional.empty()));
      // Without a sidecar, a run that must fail may print any error.
      if (!errors.isEmpty() || (code != 0 && !snapshots.containsKey(Channel.STDERR))) {
        files.put(nameOf(Channel.STDERR, spec, suite), Optional.of(errors));
      } else if (!wholeStderr.isEmpty()) {
        files.putIfAbsent(nameOf(Channel.STDERR, spec, suite), Optional.empty());
      }
    }
    for (Channel file : rules.files()) {
      if (this.files.containsKey(file)) {
        files.put(
            nameOf(file, spec, suite),
            Optional.of(rules.mask(file, run.text(file))).filter(text -> !text.isEmpty()));
      }
    }
    return files;
  }

  /**
   * The files with a sidecar's extension that have no spec. One of a file that the config excludes
   * is no orphan.
   */
  List<String> orphans(Selection selection) {
    Map<Boolean, List<String>> files =
        selection
            .suite()
            .files()
            .collect(
                Collectors.partitioningBy(
                    name ->
                        extensions.stream().anyMatch(name::endsWith)
                            && !Glob.anyMatches(elsewhere, name)));
    Set<String> stems =
        Stream.concat(
                files.getOrDefault(false, List.of()).stream().map(SpecId::new),
                selection.split().ofNamed().keySet().stream())
            .flatMap(spec -> stems(spec).stream())
            .collect(Collectors.toSet());
    boolean hasScenarios = all().toList().toString().contains(Placeholders.SCENARIO);
    return files.getOrDefault(true, List.of()).stream()
        .filter(file -> selection.scope().test(new SpecId(file)))
        .filter(
            file ->
                extensions.stream()
                    .filter(file::endsWith)
                    .noneMatch(
                        extension ->
                            Stream.of(file.substring(0, file.length() - extension.length()))
                                .anyMatch(
                                    stem ->
                                        stems.contains(stem)
                                            || (hasScenarios
                                                && stems.contains(Placeholders.stem(stem))))))
        .map(Escapes::escape)
        .toList();
  }
}
