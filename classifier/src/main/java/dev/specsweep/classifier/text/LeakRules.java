package dev.specsweep.classifier.text;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * What must not be checked in. The redactor masks by these rules and the record gate refuses by
 * them, so a record that a sweep wrote passes its gate.
 *
 * @param folders this machine's own, such as the checkout, each with what stands for it
 * @param allowed text that passes although a built-in rule finds it
 * @param denied more text to refuse
 */
public record LeakRules(
    Map<String, String> folders, List<UserPattern> allowed, List<UserPattern> denied) {
  public static final LeakRules BUILT_IN = new LeakRules(Map.of(), List.of(), List.of());

  /** The kinds of leak. */
  public enum Kind {
    ENVIRONMENT("an environment dump"),
    TOKEN("a token or password"),
    PATH("a machine path"),
    DENIED("text that the config denies");

    private final String description;

    Kind(String description) {
      this.description = description;
    }

    public String description() {
      return description;
    }
  }

  /** A stretch of a line that must not be checked in, and what stands for it. */
  public record Leak(Kind kind, int start, int end, String standIn) {}

  /** The leaks in one line, by where they start. They may overlap. */
  public List<Leak> find(String line) {
    List<Leak> leaks = findAsItStands(line);
    if (leaks.isEmpty() && line.indexOf('\0') >= 0) {
      // NUL bytes may stand between a leak's letters, as they do in UTF-16.

      findAsItStands(line.replace("\0", ""))
          .forEach(
              leak ->
                  leaks.add(new Leak(leak.kind(), leak.start(), line.length(), leak.standIn())));
    }
    return leaks;
  }

  private List<Leak> findAsItStands(String line) {
    List<Leak> leaks = new ArrayList<>();
    folders.forEach(
        (folder, standIn) -> {
          for (int at = LeakShapes.indexOfFolder(line, folder, 0);
              at >= 0;
              at = LeakShapes.indexOfFolder(line, folder, at + 1)) {
            leaks.add(new Leak(Kind.PATH, at, at + folder.length(), standIn));
          }
        });
    LeakShapes.find(line, leaks);
    for (UserPattern pattern : leaks.isEmpty() ? List.<UserPattern>of() : allowed) {
      pattern.matches(line).forEach(match -> leaks.removeIf(leak -> covers(match, leak)));
    }
    for (UserPattern pattern : denied) {
      pattern
          .matches(line)
          .filter(match -> match.end() > match.start())
          .forEach(match -> leaks.add(new Leak(Kind.DENIED, match.start(), match.end(), "{...}")));
    }
    leaks.sort(Comparator.comparingInt(Leak::start).thenComparingInt(leak -> -leak.end()));
    return leaks;
  }

  /** Whether a line has any text that the config allows. */
  public boolean allows(String line) {
    return allowed.stream().anyMatch(pattern -> pattern.isFoundIn(line));
  }

  /** An allowed text covers a leak that it overlaps, so a folder's name allows what is below it. */
  private static boolean covers(UserPattern.Match allowed, Leak leak) {
    return allowed.start() < leak.end() && leak.start() < allowed.end();
  }

  /** Whether a line could be one of an environment dump that has a variable on each line. */
  public static Optional<String> variableSetBy(String line) {
    return LeakShapes.variableSetBy(line);
  }

  /** Whether these variables, set side by side, are an environment dump. */
  public static boolean isDump(Set<String> variables) {
    return LeakShapes.isDump(variables);
  }
}
