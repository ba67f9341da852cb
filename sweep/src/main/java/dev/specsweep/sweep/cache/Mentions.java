package dev.specsweep.sweep.cache;

import dev.specsweep.limits.Fault;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.sweep.config.Placeholders;
import dev.specsweep.sweep.format.SuiteFiles;
import dev.specsweep.sweep.format.expect.Sidecars;
import dev.specsweep.sweep.testbed.Testbed;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Finds the specs that may include another, by the names that they mention. */
public final class Mentions {
  /** The search takes longer with each name, so past so many all specs count as concerned. */
  private static final int MOST_NAMES = 50;

  private Mentions() {}

  /**
   * The specs that own some changed files, and those that may include one of them, directly or not.
   * Nothing if that may be any spec.
   *
   * @param all the specs from before and after the change
   */
  public static Optional<Set<SpecId>> concerned(
      List<String> changed, List<SpecId> all, Testbed testbed) {
    Set<SpecId> concerned = new HashSet<>();
    Set<String> sought = new HashSet<>();
    List<String> found = changed;
    while (true) {
      List<SpecId> owners = Sidecars.owners(found, all);
      concerned.addAll(owners);
      List<String> names = owners.stream().map(Mentions::nameOf).filter(sought::add).toList();
      if (names.isEmpty()) {
        return Optional.of(concerned);
      }
      if (sought.size() > MOST_NAMES || mentions(commandWords(testbed), names)) {
        return Optional.empty();
      }
      found = filesThatMention(names, testbed);
      if (!found.stream().allMatch(Sidecars.ownedBy(all))) {
        return Optional.empty();
      }
    }
  }

  /** An interpreter's command or variables may load one spec before each of the others. */
  private static String commandWords(Testbed testbed) {
    return testbed.project().interpreters().stream()
        .map(
            side ->
                side.steps().stream().map(step -> step.command().words()).toList()
                    + " "
                    + testbed.commands().configured(Optional.of(side)).values())
        .toList()
        .toString();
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
