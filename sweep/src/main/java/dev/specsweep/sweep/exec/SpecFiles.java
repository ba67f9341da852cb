package dev.specsweep.sweep.exec;

import static java.util.stream.Collectors.toSet;

import dev.specsweep.limits.Fault;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.sweep.config.Interpreter;
import dev.specsweep.sweep.config.Placeholders;
import dev.specsweep.sweep.format.SuiteFiles;
import dev.specsweep.sweep.format.expect.Sidecars;
import dev.specsweep.sweep.testbed.Testbed;
import dev.specsweep.sweep.testbed.tree.FixtureTree;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The tree at one moment, with the specs' own files set apart from the rest.
 *
 * @param own the mode and checksum of each plain file that is a spec or a sidecar
 * @param rest a digest of all else in the tree
 */
record SpecFiles(List<SpecId> specs, Map<String, String> own, String rest) {
  /** The search takes longer with each name, so past so many all specs count as concerned. */
  private static final int MOST_NAMES = 50;

  static SpecFiles of(Testbed testbed) {
    List<SpecId> specs = List.copyOf(testbed.selection().all());
    Set<String> stems =
        specs.stream().flatMap(spec -> Sidecars.stems(spec.wholeFile()).stream()).collect(toSet());
    FixtureTree tree = testbed.suite().tree();
    Map<String, String> own = tree.plainFiles();
    own.keySet().removeIf(name -> !stems.contains(Sidecars.stemOfOwner(name)));
    return new SpecFiles(specs, own, tree.digestWithout(own.keySet()));
  }

  /**
   * The specs whose files changed, and those that may include one of them, directly or not. Nothing
   * if that may be any spec.
   */
  Optional<Set<SpecId>> concernedSince(SpecFiles before, Testbed testbed) {
    if (!rest.equals(before.rest)) {
      return Optional.empty();
    }
    List<SpecId> all = Stream.concat(before.specs.stream(), specs.stream()).toList();
    Set<SpecId> concerned = new HashSet<>();
    Set<String> sought = new HashSet<>();
    List<String> found =
        Stream.concat(before.own.keySet().stream(), own.keySet().stream())
            .filter(file -> !Objects.equals(before.own.get(file), own.get(file)))
            .toList();
    while (true) {
      List<SpecId> owners = Sidecars.owners(found, all);
      concerned.addAll(owners);
      List<String> names = owners.stream().map(SpecFiles::nameOf).filter(sought::add).toList();
      if (names.isEmpty()) {
        return Optional.of(concerned);
      }
      if (sought.size() > MOST_NAMES || mentions(referenceWords(testbed), names)) {
        return Optional.empty();
      }
      found = filesThatMention(names, testbed);
      if (!own.keySet().containsAll(found)) {
        return Optional.empty();
      }
    }
  }

  /** The reference's command or variables may load one spec before each of the others. */
  private static String referenceWords(Testbed testbed) {
    Optional<Interpreter> reference = testbed.project().reference();
    return reference.orElseThrow().steps().stream().map(step -> step.command().words()).toList()
        + " "
        + testbed.commands().configured(reference).values();
  }

  /** An include may leave out the folder and the extension. */
  private static String nameOf(SpecId spec) {
    String stem = Placeholders.stem(spec.file());
    return stem.substring(stem.lastIndexOf('/') + 1).toLowerCase(Locale.ROOT);
  }

  /** A link mentions its target, and a file that cannot be read may mention anything. */
  private static List<String> filesThatMention(List<String> names, Testbed testbed) {
    SuiteFiles files = testbed.files(Map.of());
    Set<String> plain = testbed.suite().tree().plainFiles().keySet();
    return testbed.suite().tree().checksums().entrySet().stream()
        .filter(
            file -> {
              try {
                return plain.contains(file.getKey())
                    ? files.read(file.getKey()).map(text -> mentions(text, names)).orElse(true)
                    : mentions(file.getValue(), names);
              } catch (Fault unreadable) {
                return true;
              }
            })
        .map(Map.Entry::getKey)
        .toList();
  }

  private static boolean mentions(String text, List<String> names) {
    String padded = " " + text.toLowerCase(Locale.ROOT) + " ";
    for (String name : names) {
      for (int at = padded.indexOf(name, 1);
          at > 0 && at + name.length() < padded.length();
          at = padded.indexOf(name, at + 1)) {
        if (!Character.isLetterOrDigit(padded.charAt(at - 1))
            && !Character.isLetterOrDigit(padded.charAt(at + name.length()))) {
          return true;
        }
      }
    }
    return false;
  }
}
