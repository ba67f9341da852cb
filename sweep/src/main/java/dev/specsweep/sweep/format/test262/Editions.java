package dev.specsweep.sweep.format.test262;

import dev.specsweep.classifier.text.Signs;
import dev.specsweep.sweep.format.Format;
import dev.specsweep.sweep.text.Resources;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The oldest edition of ECMAScript that has all that a test says it needs. */
final class Editions {
  private static final String ANY = "any";
  private static final String NEXT = "ESNext";
  private static final Pattern OLD_ID = Pattern.compile("(?m)^\\s*es([56])id\\s*:");
  private static final Signs OLD_ID_SIGNS = Signs.of("es5id", "es6id");
  private static final Map<String, String> BY_FEATURE = read();

  private Editions() {}

  private static Map<String, String> read() {
    Map<String, String> editions = new HashMap<>();
    String edition = ANY;
    for (String line : Resources.text(Editions.class, "editions.txt").lines().toList()) {
      if (line.startsWith(" ")) {
        for (String feature : line.strip().split(" ", -1)) {
          editions.put(feature, edition);
        }
      } else if (!line.startsWith("#")) {
        edition = line;
      }
    }
    return editions;
  }

  /** Many tests name neither a feature nor an old edition's section, and may use anything. */
  static String of(FrontMatter meta, String source) {
    String yaml = FrontMatter.textIn(source);
    Stream<String> byId =
        OLD_ID
            .matcher(OLD_ID_SIGNS.areIn(yaml) ? yaml : "")
            .results()
            .map(id -> id.group(1).equals("5") ? "ES5" : "ES2015");
    Stream<String> byFlag = meta.flags().contains("module") ? Stream.of("ES2015") : Stream.of();
    return Stream.of(
            meta.features().stream().map(feature -> BY_FEATURE.getOrDefault(feature, NEXT)),
            byId,
            byFlag)
        .flatMap(some -> some)
        .filter(edition -> !edition.equals(ANY))
        .max(Format.OLDEST_FIRST)
        .orElse("unstated");
  }
}
