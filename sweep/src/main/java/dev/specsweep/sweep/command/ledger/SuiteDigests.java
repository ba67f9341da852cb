package dev.specsweep.sweep.command.ledger;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import dev.specsweep.limits.Fault;
import dev.specsweep.record.files.Checksum;
import dev.specsweep.record.files.Digest;
import dev.specsweep.record.store.SpecDigests;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.record.store.SweepRecord;
import dev.specsweep.sweep.config.ConfigFile;
import dev.specsweep.sweep.context.Context;
import dev.specsweep.sweep.format.SuiteFiles;
import dev.specsweep.sweep.format.expect.Expect;
import dev.specsweep.sweep.format.expect.Sidecars;
import dev.specsweep.sweep.project.Project;
import dev.specsweep.sweep.project.Sources;
import dev.specsweep.sweep.spec.Selection;
import dev.specsweep.sweep.spec.SplitCase;
import dev.specsweep.sweep.testbed.Specs;
import dev.specsweep.sweep.testbed.Testbed;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The digests of the suite as it lies there now, for a config with {@code record.specs}. Files are
 * read when they are asked for.
 */
public final class SuiteDigests {
  private final Project project;
  private final Selection selection;
  private final Sources sources;
  private final SuiteFiles files;
  private final Optional<Sidecars> sidecars;
  private final LoadingCache<SpecId, Optional<String>> digests =
      Caffeine.newBuilder().build(this::compute);

  private SuiteDigests(Project project, Selection selection) {
    this.project = project;
    this.selection = selection;
    this.sources = new Sources(project.config().suite(), selection.split());
    this.sidecars =
        Optional.of(project.config())
            .filter(config -> project.format() instanceof Expect)
            .map(Sidecars::new);
    NavigableSet<String> names =
        sidecars.isPresent()
            ? new TreeSet<>(selection.suite().entries().keySet())
            : Collections.emptyNavigableSet();
    this.files =
        new SuiteFiles(
            selection.suite().root(),
            Map.of(),
            selection.split(),
            start -> names.tailSet(start).stream().takeWhile(name -> name.startsWith(start)));
  }

  public static Optional<SuiteDigests> of(Testbed testbed) {
    return Optional.of(testbed)
        .filter(it -> it.project().record().hasDigests())
        .map(it -> new SuiteDigests(it.project(), it.selection()));
  }

  /** The same, on a machine that need not have the suite. */
  public static Optional<SuiteDigests> of(ConfigFile config, Context context) {
    return Optional.of(config)
        .filter(it -> it.record().hasDigests() && it.hasSuite())
        .map(it -> Project.of(context.caller(), it))
        .map(project -> new SuiteDigests(project, Specs.select(project, List.of(), context)));
  }

  /**
   * What a file says the suite was. One that is damaged says nothing, since it must never fail a
   * check.
   */
  public static SpecDigests stored(
      Supplier<Optional<String>> text, String name, Consumer<String> warn) {
    try {
      return text.get().map(it -> SpecDigests.parse(it, name)).orElse(SpecDigests.NONE);
    } catch (Fault e) {
      warn.accept(String.valueOf(e.getMessage()));
      return SpecDigests.NONE;
    }
  }

  public Optional<String> of(SpecId spec) {
    return digests.get(spec);
  }

  /** Git may give a checkout other line ends, so those do not count. */
  private Optional<String> compute(SpecId spec) {
    if (!selection.has(spec) && Collections.binarySearch(selection.all(), spec) < 0) {
      return Optional.empty();
    }
    Optional<SplitCase> split = sources.caseOf(spec);
    Digest digest = new Digest();
    Stream.of(
            split.map(SplitCase::content).stream(),
            split.flatMap(SplitCase::text).isPresent()
                ? Stream.<String>empty()
                : Stream.of(content(spec.file())),
            answersOf(spec).stream().map(this::content))
        .flatMap(texts -> texts)
        .forEach(text -> digest.add(text.replace("\r\n", "\n")));
    return Optional.of(digest.hex().substring(0, SpecDigests.LENGTH));
  }

  private String content(String name) {
    try {
      return sources.ofFile(name).orElse("");
    } catch (Fault e) {
      return Checksum.ofAll(selection.suite().path(name)); // It is too large to hold.
    }
  }

  private List<String> answersOf(SpecId spec) {
    return sidecars.map(it -> it.of(spec, files)).orElse(List.of());
  }

  /**
   * Where the suite is the whole project, its other files are the interpreter's, and have no
   * digest.
   */
  private String others() {
    if (project.config().file().folder().startsWith(selection.suite().root())) {
      return "";
    }
    Set<String> own =
        selection.all().stream()
            .flatMap(spec -> Stream.concat(Stream.of(spec.file()), answersOf(spec).stream()))
            .collect(Collectors.toSet());
    Digest digest = new Digest();
    selection.suite().files().filter(name -> !own.contains(name)).toList().parallelStream()
        .map(name -> name + "\0" + Checksum.ofAll(selection.suite().path(name)))
        .forEachOrdered(digest::add);
    return digest.hex().substring(0, SpecDigests.LENGTH);
  }

  /** Whether a sweep of the whole suite finds its other files changed. */
  boolean othersDifferFrom(SpecDigests then) {
    return selection.full() && !then.others().isEmpty() && !then.others().equals(others());
  }

  /** The digests that some specs have, and that the record does not have for them. */
  public List<String> freshAmong(Predicate<SpecId> specs, SpecDigests then) {
    return selection.all().stream()
        .filter(specs)
        .filter(spec -> !of(spec).equals(then.of(spec)))
        .flatMap(spec -> of(spec).stream())
        .toList();
  }

  /**
   * The digests that go with a new record.
   *
   * @param confirmed whether the record has a spec's rows as it gave them just now. The others keep
   *     their digests
   */
  SpecDigests after(SweepRecord record, Predicate<SpecId> confirmed, SpecDigests then) {
    SortedMap<SpecId, String> specs = new TreeMap<>(then.specs());
    List<SpecId> fresh = selection.all().stream().filter(confirmed).toList();
    fresh.parallelStream().forEach(this::of);
    fresh.forEach(spec -> specs.put(spec, of(spec).orElseThrow()));
    specs.keySet().retainAll(record.judgements().keySet());
    return new SpecDigests(
        specs, fresh.size() == selection.all().size() ? others() : then.others());
  }
}
