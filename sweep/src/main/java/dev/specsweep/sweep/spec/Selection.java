package dev.specsweep.sweep.spec;

import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.limits.Fault;
import dev.specsweep.record.diff.Move;
import dev.specsweep.record.files.Checksum;
import dev.specsweep.record.files.Digest;
import dev.specsweep.record.host.Caller;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.sweep.config.SweepConfig;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The specs that a command is about.
 *
 * @param all every spec of the suite
 * @param scope which rows of a record belong to it, those of specs that are gone included
 * @param full whether it is the whole suite
 * @param split the specs that were split from their files
 * @param named which of the rows in scope were asked for: a case that a run reports brings its
 *     whole file into scope
 */
public record Selection(
    Listing suite,
    List<SpecId> all,
    List<SpecId> specs,
    Predicate<SpecId> scope,
    boolean full,
    SplitCases split,
    Named named) {
  /** Fewer are matched sooner than more threads start. */
  private static final int MANY_FILES = 5000;

  /** Cuts files into specs. */
  public interface Splitter {
    Splitter NONE = (suite, all, files) -> Map.of();

    /** The cases of some of all the specs' files. One that has none stays whole. */
    Map<SpecId, SplitCase> split(Listing suite, List<String> all, List<String> files);
  }

  /**
   * What the arguments name.
   *
   * @param reported each argument that names cases which only a run can show to exist
   */
  public record Named(Predicate<SpecId> rows, Map<String, Predicate<SpecId>> reported) {}

  /**
   * Selects specs by paths and globs, or all of them if there are none.
   *
   * @param isSpec which files the config and the format take as specs
   */
  public static Selection of(
      SweepConfig config,
      Listing suite,
      Predicate<String> isSpec,
      Splitter splitter,
      List<String> arguments,
      Caller caller) {
    if (!config.hasCases()
        && !config.cutsFiles()
        && !arguments.isEmpty()
        && arguments.stream().allMatch(name -> suite.hasFile(name) && isSpec.test(name))) {
      return ofFiles(suite, isSpec, arguments);
    }
    List<String> files = specFiles(suite, isSpec);
    if (files.isEmpty()) {
      throw config
          .file()
          .bad(
              "suite",
              "include",
              "no file in "
                  + caller.show(suite.root())
                  + " is selected; the globs start from suite.root, and \"**/\" reaches into folders");
    }
    if (arguments.isEmpty()) {
      SplitCases split = new SplitCases(splitter.split(suite, files, files));
      List<SpecId> all = specsOf(files, split);
      return new Selection(
          suite, all, all, spec -> true, true, split, new Named(spec -> true, Map.of()));
    }
    Arguments given = new Arguments(config, suite, files, caller);
    List<String> named = given.filesOf(arguments);
    SplitCases split =
        config.cutsFiles()
            ? new SplitCases(
                Set.copyOf(named),
                splitter.split(suite, files, named),
                () -> splitter.split(suite, files, files))
            : SplitCases.NONE;
    arguments.forEach(argument -> given.add(argument, split.ofNamed()));
    return new Selection(
        suite,
        new LazyList<>(() -> specsOf(files, split)),
        specsOf(named, split.ofNamed()).stream().filter(given::covers).toList(),
        given::covers,
        false,
        split,
        new Named(given::names, given.reported()));
  }

  private static List<SpecId> specsOf(List<String> files, Map<SpecId, SplitCase> split) {
    Set<String> cut = split.keySet().stream().map(SpecId::file).collect(Collectors.toSet());
    Stream<SpecId> whole = files.stream().filter(file -> !cut.contains(file)).map(SpecId::new);
    return split.isEmpty()
        ? whole.toList()
        : Stream.concat(whole, split.keySet().stream()).sorted().toList();
  }

  /** Files that are named in full are selected without a look at the others. */
  private static Selection ofFiles(Listing suite, Predicate<String> isSpec, List<String> names) {
    Set<String> files = Set.copyOf(names);
    Predicate<SpecId> named = row -> files.contains(row.file());
    return new Selection(
        suite,
        new LazyList<>(() -> specFiles(suite, isSpec).stream().map(SpecId::new).toList()),
        files.stream().map(SpecId::new).sorted().toList(),
        named,
        false,
        SplitCases.NONE,
        new Named(named, Map.of()));
  }

  private static List<String> specFiles(Listing suite, Predicate<String> isSpec) {
    List<String> listed = suite.files().toList();
    return (listed.size() < MANY_FILES ? listed.stream() : listed.parallelStream())
        .filter(isSpec)
        .toList();
  }

  /** This selection, with what its cases demand of one subject. */
  public Selection forSubject(String name) {
    return new Selection(
        suite, all, specs, scope, full, split.with(one -> one.forSubject(name)), named);
  }

  /** A digest of the specs' names and contents. */
  public String digest() {
    Digest digest = new Digest();
    Map<String, String> contents = new HashMap<>();
    specs.forEach(
        spec ->
            digest
                .add(spec.name())
                .add(
                    contents.computeIfAbsent(
                        spec.file(), file -> Checksum.ofAll(suite.path(file)))));
    return digest.hex();
  }

  /** The selection of the files that the specs are in. */
  public Selection wholeFiles() {
    return only(specs.stream().map(SpecId::wholeFile).distinct().toList());
  }

  /** This selection with other specs, which are not the whole suite. */
  public Selection only(List<SpecId> some) {
    return new Selection(suite, all, some, scope, false, split, named);
  }

  public boolean has(SpecId spec) {
    return Collections.binarySearch(specs, spec) >= 0;
  }

  /** Whether the whole suite has a spec with this id, or specs that were split from this file. */
  public boolean exists(SpecId id) {
    if (id.isCase() || !suite.hasFile(id.file())) {
      return split.containsKey(id);
    }
    return hasFile(specs, id) || hasFile(all, id);
  }

  private static boolean hasFile(List<SpecId> sorted, SpecId file) {
    int at = Collections.binarySearch(sorted, file);
    return at >= 0 || (~at < sorted.size() && sorted.get(~at).file().equals(file.file()));
  }

  /** Those of a record's rows that are in scope, and that no run will give. */
  public Stream<SpecId> gone(Set<SpecId> recorded) {
    Set<SpecId> jobs = new HashSet<>(specs);
    return recorded.stream().filter(row -> !jobs.contains(jobOf(row)) && scope.test(row));
  }

  /** The spec that must run for a row. */
  public SpecId jobOf(SpecId row) {
    return split.isEmpty() ? row.wholeFile() : row;
  }

  /** Whether a move was asked about. What ends a file's run concerns each of its cases. */
  public boolean concerns(Move move) {
    return named.rows().test(move.spec())
        || (!move.spec().isCase()
            && move.after().filter(row -> !row.isMatch() && !row.sumsUpCases()).isPresent());
  }

  /** Refuses an argument that selected more than one spec. */
  public void requireOne(String argument) {
    if (specs.size() > 1) {
      throw new Fault(
          "\""
              + Escapes.escape(argument)
              + "\" selects "
              + specs.size()
              + " specs; name one, such as "
              + specs.get(0));
    }
  }

  /**
   * The row that was asked for, among those of the one spec that is selected and of the cases that
   * it reported.
   */
  public SpecId asked(String argument, Collection<String> reported) {
    SpecId spec = specs.get(0);
    List<SpecId> rows =
        named.reported().isEmpty()
            ? List.of(spec)
            : reported.stream().map(spec::withCase).filter(named.rows()).toList();
    if (rows.size() != 1) {
      throw rows.isEmpty()
          ? noSuchCase(argument)
          : new Fault(
              "\""
                  + Escapes.escape(argument)
                  + "\" selects "
                  + rows.size()
                  + " cases; name one, such as "
                  + rows.get(0));
    }
    return rows.get(0);
  }

  /** Refuses an argument that names a case which none of some rows is. */
  public void requireNamed(Set<SpecId> now, Set<SpecId> recorded) {
    named
        .reported()
        .forEach(
            (argument, cases) -> {
              if (now.stream().noneMatch(cases) && recorded.stream().noneMatch(cases)) {
                throw noSuchCase(argument);
              }
            });
  }

  private static Fault noSuchCase(String argument) {
    return new Fault(
        "\""
            + Escapes.escape(argument)
            + "\" selects no case; `specsweep show FILE` and the record have their names");
  }

  /** This selection, with only some of its rows asked for. */
  public Selection naming(Named more) {
    Map<String, Predicate<SpecId>> reported = new LinkedHashMap<>(named.reported());
    reported.putAll(more.reported());
    return new Selection(
        suite, all, specs, scope, false, split, new Named(named.rows().and(more.rows()), reported));
  }

  /** This selection, less the specs that fail a test. Their rows are then out of its scope. */
  public Selection narrowed(Predicate<SpecId> keep) {
    return new Selection(
        suite,
        all,
        specs.stream().filter(keep).toList(),
        scope.and(row -> keep.test(jobOf(row))),
        false,
        split,
        named);
  }
}
