package dev.specsweep.sweep.spec;

import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.limits.Checksum;
import dev.specsweep.limits.Digest;
import dev.specsweep.limits.Fault;
import dev.specsweep.limits.Folders;
import dev.specsweep.limits.os.Caller;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.sweep.config.Glob;
import dev.specsweep.sweep.config.SweepConfig;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The specs that a command is about.
 *
 * @param all every spec of the suite
 * @param scope which rows of a record belong to it, those of specs that are gone included
 * @param full whether it is the whole suite
 */
public record Selection(
    Listing suite, List<SpecId> all, List<SpecId> specs, Predicate<SpecId> scope, boolean full) {

  /**
   * Selects specs by paths and globs, or all of them if there are none.
   *
   * @param isSpec which files the config and the format take as specs
   */
  public static Selection of(
      SweepConfig config, Predicate<String> isSpec, List<String> arguments, Caller caller) {
    Listing suite = Listing.ofSuite(config);
    List<String> all = suite.files().filter(isSpec).toList();
    if (all.isEmpty()) {
      throw config
          .file()
          .bad(
              "suite",
              "include",
              "no file in "
                  + caller.show(suite.root())
                  + " is selected; the globs start from suite.root, and \"**/\" reaches into folders");
    }
    Set<String> named = new HashSet<>();
    List<Predicate<String>> patterns = new ArrayList<>();
    Set<String> known = new HashSet<>(all);
    for (String argument : arguments) {
      if (known.contains(argument) || known.contains(unescaped(argument))) {
        named.add(known.contains(argument) ? argument : unescaped(argument));
      } else {
        patterns.add(interpret(argument, all, suite, caller));
      }
    }
    Predicate<String> files =
        spec ->
            arguments.isEmpty()
                || named.contains(spec)
                || patterns.stream().anyMatch(it -> it.test(spec));
    List<SpecId> ids = all.stream().map(SpecId::new).toList();
    List<SpecId> specs =
        arguments.isEmpty() ? ids : ids.stream().filter(spec -> files.test(spec.file())).toList();
    return new Selection(suite, ids, specs, spec -> files.test(spec.file()), arguments.isEmpty());
  }

  /** A name as the record and {@code run --list} spell it. */
  private static String unescaped(String argument) {
    try {
      return Escapes.unescape(argument);
    } catch (IllegalArgumentException e) {
      return argument;
    }
  }

  /** A digest of the specs' names and contents. */
  public String digest() {
    Digest digest = new Digest();
    specs.forEach(spec -> digest.add(spec.name()).add(Checksum.ofAll(suite.path(spec.file()))));
    return digest.hex();
  }

  /** This selection, less the specs that fail a test. Their rows are then out of its scope. */
  public Selection narrowed(Predicate<SpecId> keep) {
    return new Selection(suite, all, specs.stream().filter(keep).toList(), scope.and(keep), false);
  }

  /**
   * The first reading of an argument that selects something: from the suite's root, then from here.
   */
  private static Predicate<String> interpret(
      String argument, List<String> all, Listing suite, Caller caller) {
    List<String> names =
        Stream.of(suite.path(argument), caller.resolve(argument))
            .flatMap(path -> Folders.nameBelow(path, suite.root()).stream())
            .toList();
    for (String name : argument.isEmpty() ? List.<String>of() : names) {
      Predicate<String> literal =
          spec -> name.isEmpty() || spec.equals(name) || spec.startsWith(name + "/");
      if (all.stream().anyMatch(literal)) {
        return literal;
      }
      try {
        Glob glob = Glob.parse(name);
        if (all.stream().anyMatch(glob::matches)) {
          return glob::matches;
        }
      } catch (IllegalArgumentException e) {
        // It was meant as a plain path.
      }
    }
    boolean exists = names.stream().anyMatch(name -> suite.entries().containsKey(name));
    throw new Fault(
        "\""
            + Escapes.escape(argument)
            + "\" selects no spec; "
            + (exists
                ? "it is in the suite, so check suite.include and suite.exclude"
                : "give a path or a glob in " + caller.show(suite.root())));
  }
}
