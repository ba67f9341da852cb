package dev.specsweep.classifier.text;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What editors and git change in a file unasked. */
public final class SavedForm {
  private SavedForm() {}

  /** How two texts differ, if it is only by such things. */
  public static Optional<String> onlyDifference(String got, String saved) {
    List<String> differences = new ArrayList<>();
    if (got.startsWith("\ufeff") != saved.startsWith("\ufeff")) {
      differences.add("a BOM");
    }
    if (got.contains("\r\n") != saved.contains("\r\n")) {
      differences.add("CRLF line ends");
    }
    String a = plain(got);
    String b = plain(saved);
    if (!a.isEmpty() && !b.isEmpty() && (a.equals(b + "\n") || b.equals(a + "\n"))) {
      differences.add("the last newline");
    } else if (!a.equals(b)) {
      return Optional.empty();
    }
    return Optional.of(
        differences.isEmpty() ? "CRLF line ends" : String.join(" and ", differences));
  }

  private static String plain(String text) {
    return (text.startsWith("\ufeff") ? text.substring(1) : text).replace("\r\n", "\n");
  }
}
