package dev.specsweep.record.store;

import dev.specsweep.classifier.RecordVersion;
import dev.specsweep.classifier.text.Lines;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * {@code specs.tsv}: what the suite was when the rows were recorded. It explains moves, and decides
 * none.
 *
 * @param specs a digest of each file, or of each case that was split from one, with its answers
 * @param others one of the suite's other files; empty if there is none
 */
public record SpecDigests(SortedMap<SpecId, String> specs, String others) {
  public static final String FILE = "specs.tsv";
  public static final SpecDigests NONE = new SpecDigests(Collections.emptySortedMap(), "");
  public static final int LENGTH = 16;

  static final String MAGIC = "# specsweep specs ";
  private static final String FIRST = MAGIC + 1;
  private static final String OTHERS = "# other files: ";
  private static final Pattern DIGEST = Pattern.compile("[0-9a-f]{" + LENGTH + "}");

  /** Whether a text sets out to be such a file. */
  public static boolean claims(String text) {
    return text.startsWith(MAGIC);
  }

  public Optional<String> of(SpecId spec) {
    return Optional.ofNullable(specs.get(spec));
  }

  /** A blank line lets git merge a change of the other files with one of the first spec. */
  public String text() {
    StringBuilder text =
        new StringBuilder(FIRST + "\n" + (others.isEmpty() ? "" : OTHERS + others + "\n") + "\n");
    specs.forEach(
        (spec, digest) ->
            text.append(spec.field(RecordVersion.NEWEST)).append('\t').append(digest).append('\n'));
    return text.toString();
  }

  /**
   * Reads what {@link #text} wrote.
   *
   * @throws RecordFormat.Damaged if the text is anything else
   */
  public static SpecDigests parse(String text, String name) {
    List<String> lines = Lines.of(text).map(String::stripTrailing).toList();
    SortedMap<SpecId, String> specs = new TreeMap<>();
    String others = "";
    for (int i = 0; i < Math.max(1, lines.size()); i++) {
      String line = i < lines.size() ? lines.get(i) : "";
      try {
        if (i == 0 && !line.equals(FIRST)) {
          throw new IllegalArgumentException("the first line is not \"" + FIRST + "\"");
        } else if (line.startsWith(OTHERS)) {
          others = digest(line.substring(OTHERS.length()));
        } else if (i > 0 && !line.isEmpty()) {
          int tab = Math.max(0, line.indexOf('\t'));
          String digest = digest(line.substring(tab + 1));
          specs.put(SpecId.parse(line.substring(0, tab), RecordVersion.NEWEST), digest);
        }
      } catch (IllegalArgumentException e) {
        throw new RecordFormat.Damaged(
            name,
            i + 1,
            String.valueOf(e.getMessage()),
            "restore the file from version control, or let `specsweep run` write it anew");
      }
    }
    return new SpecDigests(specs, others);
  }

  private static String digest(String text) {
    if (!DIGEST.matcher(text).matches()) {
      throw new IllegalArgumentException(
          "the line does not end in a digest of " + LENGTH + " hex digits");
    }
    return text;
  }

  /**
   * A three-way merge. Where both sides changed a digest, neither is the merged file's, so it is
   * left out.
   */
  public static SpecDigests merge(SpecDigests base, SpecDigests ours, SpecDigests theirs) {
    SortedMap<SpecId, String> specs = new TreeMap<>(ours.specs);
    specs.putAll(theirs.specs);
    specs.replaceAll(
        (spec, any) ->
            merge(base.of(spec).orElse(""), ours.of(spec).orElse(""), theirs.of(spec).orElse("")));
    specs.values().removeIf(String::isEmpty);
    return new SpecDigests(specs, merge(base.others, ours.others, theirs.others));
  }

  private static String merge(String base, String ours, String theirs) {
    return ours.equals(theirs) || theirs.equals(base) ? ours : ours.equals(base) ? theirs : "";
  }
}
