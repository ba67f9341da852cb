package dev.specsweep.classifier.text;

import dev.specsweep.limits.os.OsText;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/**
 * Takes out of a cause, or of output that is stored, all that belongs to one machine or one run.
 */
public final class Redactor {
  /** The longest cause, in characters as the record spells them. */
  public static final int LONGEST_CAUSE = 240;

  /** How much of a line the shapes are looked for in. Far less than this is ever shown. */
  public static final int REACH = 8192;

  private static final int SHORTEST_SECRET_BYTES = 8;

  private static final Map<Pattern, String> VARYING =
      Map.of(
          Pattern.compile("0x[0-9a-fA-F]{6,}+"), "0x{address}",
          Pattern.compile("(?<===)\\d{1,8}(?===)|(?<=' \\()\\d{1,8}(?=\\) panicked)"), "{pid}");

  private static final Signs VARYING_SIGNS = Signs.of("0x", "==", "panicked");

  private static final int SHORTEST_PIECE = 4;
  private static final Pattern KEY_LINE = Pattern.compile("\\s*+[\\w+/=]{16,}+\\s*+");

  private final LeakRules rules;

  /** Longest first, since one may hold another. */
  private final List<Known> known = new ArrayList<>();

  private record Known(String text, String standIn, boolean isFolder) {}

  /**
   * Makes a redactor.
   *
   * @param passed the caller's variables that runs can see
   * @param paths more of this machine's paths than the rules know, each with what stands for it
   */
  public Redactor(LeakRules rules, Map<String, String> passed, Map<String, String> paths) {
    this.rules = rules;
    passed.forEach(
        (name, value) -> {
          // Causes quote single lines, so each line of a value is a secret of its own.
          for (String line : Lines.of(value).toList()) {
            if (OsText.encode(line).length >= SHORTEST_SECRET_BYTES) {
              known.add(new Known(line, "{env:" + name + "}", false));
            }
          }
        });
    for (Map<String, String> folders : List.of(rules.folders(), paths)) {
      folders.forEach((folder, standIn) -> known.add(new Known(folder, standIn, true)));
    }
    known.sort(
        Comparator.comparing((Known entry) -> -entry.text().length())
            .thenComparing(Known::standIn));
  }

  /** Masks the exact texts that are known to be this machine's. */
  public String hideKnown(String line) {
    for (Known entry : known) {
      line =
          entry.isFolder() ? hideFolder(line, entry) : line.replace(entry.text(), entry.standIn());
    }
    return line;
  }

  private static String hideFolder(String line, Known folder) {
    StringBuilder out = new StringBuilder();
    int done = 0;
    for (int at; (at = LeakShapes.indexOfFolder(line, folder.text(), done)) >= 0; ) {
      out.append(line, done, at).append(folder.standIn());
      done = at + folder.text().length();
    }
    return done == 0 ? line : out.append(line, done, line.length()).toString();
  }

  /** Masks what looks like an address or a leak, and drops what lies beyond {@link #REACH}. */
  public String hideShapes(String line) {
    String text =
        hideLeaks(Traces.maskDoubtful(line.length() > REACH ? line.substring(0, REACH) : line));
    if (!VARYING_SIGNS.areIn(text)) {
      return text;
    }
    for (Map.Entry<Pattern, String> varying : VARYING.entrySet()) {
      text = varying.getKey().matcher(text).replaceAll(varying.getValue());
    }
    return text;
  }

  /** Masks only what the record gate would refuse. */
  public String hideLeaks(String text) {
    StringBuilder out = new StringBuilder();
    int done = 0;
    for (LeakRules.Leak leak : rules.find(text)) {
      if (leak.start() >= done) {
        out.append(text, done, leak.start()).append(leak.standIn());
      }
      done = Math.max(done, leak.end());
    }
    return done == 0 ? text : out.append(text, done, text.length()).toString();
  }

  /**
   * Masks a stream that may be published, and keeps its lines. A limit may have cut a secret short
   * near its end, and a private key goes on below the line that tells of it.
   */
  public String output(String text) {
    String[] lines = hideKnown(text).split("\n", -1);
    boolean inKey = false;
    for (int i = 0; i < lines.length; i++) {
      String line = lines[i];
      inKey = line.contains("PRIVATE KEY") ? !line.contains("-----END") : inKey;
      lines[i] =
          inKey && KEY_LINE.matcher(line).matches()
              ? "{token}"
              : hideLeaks(i < lines.length - 3 ? line : hideCut(line));
    }
    return String.join("\n", lines);
  }

  /** Masks the start of a passed value at the end of a line. */
  private String hideCut(String line) {
    for (Known entry : known) {
      String secret = entry.isFolder() || entry.text().startsWith("/") ? "" : entry.text();
      for (int length = Math.min(line.length(), secret.length());
          length >= SHORTEST_PIECE;
          length--) {
        if (line.regionMatches(line.length() - length, secret, 0, length)) {
          return line.substring(0, line.length() - length) + entry.standIn();
        }
      }
    }
    return line;
  }

  /** What stands for a passed variable whose value a text holds. Every run gets PATH. */
  public Optional<String> variableIn(String text) {
    return known.stream()
        .filter(entry -> !entry.isFolder() && text.contains(entry.text()))
        .map(Known::standIn)
        .filter(name -> !name.equals("{env:PATH}"))
        .findFirst();
  }

  /** Masks and clips a text, until the rules find nothing in it. */
  public String cause(String text) {
    return withoutLeaks(hideKnown(text), Redactor::clip);
  }

  /** Masks a case's name, which is never clipped. */
  public String name(String text) {
    String known = hideKnown(text);
    StringBuilder name = new StringBuilder();
    // Masks can make a piece longer, and what lies beyond their reach would be dropped.
    for (int from = 0; from < known.length(); from += REACH / 4) {
      name.append(
          withoutLeaks(
              known.substring(from, Math.min(known.length(), from + REACH / 4)),
              UnaryOperator.identity()));
    }
    return OsText.isAscii(known)
        ? name.toString().strip()
        : OsText.decode(OsText.encode(name.toString().strip()));
  }

  private String withoutLeaks(String text, UnaryOperator<String> clip) {
    String safe = text;
    // Masking and clipping each make new neighbours, and so can make a new leak.
    for (int pass = 0; pass < 4; pass++) {
      safe = clip.apply(hideShapes(safe));
      if (rules.find(safe).isEmpty()) {
        return safe;
      }
    }
    for (List<LeakRules.Leak> left = rules.find(safe); !left.isEmpty(); left = rules.find(safe)) {
      safe = safe.substring(0, left.get(0).start()).strip();
    }
    return safe;
  }

  private static String clip(String text) {
    // Masks can set stray bytes side by side that together are a character.
    String whole = OsText.decode(OsText.encode(text.strip()));
    int firstCharacter = Escapes.field(whole).length() - Escapes.escape(whole).length();
    return Escapes.clip(whole, LONGEST_CAUSE - firstCharacter);
  }
}
