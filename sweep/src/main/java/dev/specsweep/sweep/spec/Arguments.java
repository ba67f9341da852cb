package dev.specsweep.sweep.spec;

import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.limits.Fault;
import dev.specsweep.record.files.RealPaths;
import dev.specsweep.record.host.Caller;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.sweep.config.Spelling;
import dev.specsweep.sweep.config.SweepConfig;
import dev.specsweep.sweep.text.Glob;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What the paths, globs and case ids on a command line select. */
final class Arguments {
  private final SweepConfig config;
  private final Listing suite;
  private final List<String> files;
  private final Set<String> known;

  private final Caller caller;
  private final Set<String> namedFiles = new HashSet<>();
  private final List<Predicate<String>> patterns = new ArrayList<>();
  private final List<Predicate<String>> filesOfReported = new ArrayList<>();
  private final Map<String, Predicate<SpecId>> cases = new LinkedHashMap<>();

  Arguments(SweepConfig config, Listing suite, List<String> files, Caller caller) {
    this.config = config;
    this.suite = suite;
    this.files = files;
    this.known = new HashSet<>(files);

    this.caller = caller;
  }

  /** The files in which some arguments select anything. */
  List<String> filesOf(List<String> arguments) {
    Set<String> exact = new HashSet<>();
    List<Predicate<String>> others = new ArrayList<>();
    for (String argument : arguments) {
      String path = pathOf(argument);
      knownFile(path).ifPresentOrElse(exact::add, () -> others.add(interpret(path)));
    }
    return files.stream().filter(file -> exact.contains(file) || any(others, file)).toList();
  }

  /** An argument without its case or its line. */
  private String pathOf(String argument) {
    if (knownFile(argument).isPresent()) {
      return argument;
    }
    if (config.hasCases() && argument.contains(SpecId.SEPARATOR)) {
      // A path that is not escaped may hold the separator too.
      return argument.substring(
          0,
          IntStream.range(0, argument.length())
              .filter(
                  i ->
                      argument.startsWith(SpecId.SEPARATOR, i)
                          && knownFile(argument.substring(0, i)).isPresent())
              .findFirst()
              .orElse(argument.indexOf(SpecId.SEPARATOR)));
    }
    return config.split().isPresent()
        ? argument.replaceFirst("(?s)(?<=.):\\d{1,9}\\z", "")
        : argument;
  }

  /** Takes in an argument, given the cases of its files. */
  void add(String argument, Map<SpecId, SplitCase> split) {
    String path = pathOf(argument);
    Optional<String> file = knownFile(path);
    Predicate<String> inFile = file.isPresent() ? file.get()::equals : interpret(path);
    if (argument.startsWith(SpecId.SEPARATOR, path.length())) {
      addCase(argument, path, inFile, split.keySet());
    } else if (!path.equals(argument)) {
      addCaseAtLine(
          argument, Integer.parseInt(argument.substring(path.length() + 1)), inFile, split);
    } else {
      file.ifPresentOrElse(namedFiles::add, () -> patterns.add(inFile));
    }
  }

  private Optional<String> knownFile(String argument) {
    return Stream.of(argument, unescaped(argument)).filter(known::contains).findFirst();
  }

  /** Selects the case that holds a line: the last that starts there or before it. */
  private void addCaseAtLine(
      String argument, int line, Predicate<String> inFile, Map<SpecId, SplitCase> split) {
    Map<SpecId, Integer> starts = new HashMap<>();
    split.forEach(
        (spec, one) -> {
          if (spec.isCase() && inFile.test(spec.file()) && one.line() <= line) {
            starts.put(spec, one.line());
          }
        });
    int start =
        starts.values().stream()
            .max(Integer::compare)
            .orElseThrow(
                () ->
                    new Fault(
                        "\""
                            + Escapes.escape(argument)
                            + "\" lies before the file's first case; `specsweep run --list FILE` has their names"));
    cases.put(argument, spec -> starts.getOrDefault(spec, 0) == start);
  }

  private void addCase(String argument, String path, Predicate<String> inFile, Set<SpecId> specs) {
    String name = argument.substring(path.length() + SpecId.SEPARATOR.length());
    Predicate<SpecId> exact =
        spec ->
            spec.isCase()
                && inFile.test(spec.file())
                && (spec.caseName().equals(name) || spec.caseName().equals(unescaped(name)));
    Predicate<SpecId> selects =
        specs.stream().anyMatch(exact) || !name.endsWith("*")
            ? exact
            : spec ->
                spec.isCase()
                    && inFile.test(spec.file())
                    && spec.caseName().startsWith(unescaped(name.substring(0, name.length() - 1)));
    if (config.cases().isPresent()) {
      filesOfReported.add(inFile);
    } else if (specs.stream().noneMatch(selects)) {
      throw new Fault(
          "\""
              + Escapes.escape(argument)
              + "\" selects no case; "
              + Spelling.nearest(
                      name,
                      specs.stream()
                          .filter(spec -> spec.isCase() && inFile.test(spec.file()))
                          .map(SpecId::caseName)
                          .sorted()
                          .toList())
                  .map(
                      near ->
                          "did you mean \""
                              + Escapes.escape(path + SpecId.SEPARATOR + near)
                              + "\"?")
                  .orElse("`specsweep run --list FILE` has their names"));
    }
    cases.put(argument, selects);
  }

  /** Whether an argument names a row, or its file. */
  boolean names(SpecId row) {
    return namedFiles.contains(row.file()) || any(patterns, row.file()) || any(cases.values(), row);
  }

  private static <T> boolean any(Collection<Predicate<T>> tests, T value) {
    for (Predicate<T> test : tests) {
      if (test.test(value)) {
        return true;
      }
    }
    return false;
  }

  /** Whether a row is named, or comes from the same run as one that is. */
  boolean covers(SpecId row) {
    return names(row) || any(filesOfReported, row.file());
  }

  Map<String, Predicate<SpecId>> reported() {
    return config.cases().isPresent() ? cases : Map.of();
  }

  /** A name as the record and {@code run --list} spell it. */
  private static String unescaped(String argument) {
    try {
      return Escapes.unescape(argument);
    } catch (IllegalArgumentException e) {
      return argument;
    }
  }

  /**
   * The first reading of an argument that selects something: from the suite's root, then from here.
   */
  private Predicate<String> interpret(String argument) {
    // In a folder of the suite, with the config found above it, "." and ".." count from there.
    boolean fromHere =
        argument.matches("\\.\\.?(/.*)?")
            && !config.file().wasNamed()
            && !caller.folder().equals(config.file().folder());
    List<String> names =
        (fromHere
                ? Stream.of(caller.resolve(argument), suite.path(argument))
                : Stream.of(suite.path(argument), caller.resolve(argument)))
            .flatMap(path -> RealPaths.nameBelow(path, suite.root()).stream())
            .toList();
    String advice =
        "give a path or a glob in " + caller.show(suite.root()) + ", or a part of a name after -k";
    for (String name : argument.isEmpty() ? List.<String>of() : names) {
      Predicate<String> literal =
          spec -> name.isEmpty() || spec.equals(name) || spec.startsWith(name + "/");
      if (files.stream().anyMatch(literal)) {
        return literal;
      }
      try {
        // As in a shell, a glob that ends in a slash matches folders alone.
        Glob glob = Glob.parse(argument.endsWith("/") ? name + "/*/**" : name);
        if (files.stream().anyMatch(glob::matches)) {
          return glob::matches;
        }
      } catch (IllegalArgumentException e) {
        advice = "it is no path, and " + e.getMessage();
      }
    }
    boolean exists = names.stream().anyMatch(name -> suite.entries().containsKey(name));
    throw new Fault(
        "\""
            + Escapes.escape(argument)
            + "\" selects no spec; "
            + (exists
                ? "it is in the suite, so check suite.include and suite.exclude"
                : NearPaths.to(names, files)
                    .map(near -> "did you mean \"" + Escapes.escape(near) + "\"?")
                    .orElse(advice)));
  }
}
