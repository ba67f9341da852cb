package dev.specsweep.sweep.config;

import dev.specsweep.record.log.SummaryFigures;
import dev.specsweep.record.store.RecordFolder;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Reads the names of the {@code [subjects.NAME]} tables. */
final class SubjectTables {
  static final String NAME = "subjects";

  /** A name is a folder beside the record's own files, and a line among these in a summary. */
  private static final Set<String> TAKEN =
      Set.of(Interpreter.REFERENCE, SummaryFigures.HARNESS, RecordFolder.VERDICTS, "status.md");

  private SubjectTables() {}

  /** The names, in the file's order; none if it has no such table. */
  static List<String> names(Table root) {
    if (!root.has(NAME)) {
      return List.of();
    }
    if (root.has("subject")) {
      throw root.bad(
          "subject", "it stands beside [subjects]; give it a name too, as in [subjects.main]");
    }
    Table subjects = root.table(NAME);
    if (subjects.keys().isEmpty()) {
      throw root.bad(NAME, "it is empty; add a table such as [subjects.main], with a command");
    }
    Set<String> seen = new HashSet<>(TAKEN);
    for (String name : subjects.keys()) {
      if (!name.matches("[A-Za-z0-9][\\w.+-]{0,39}")) {
        throw subjects.bad(
            name,
            "it is not a name for a folder; use up to 40 letters, digits and _ . + -, and begin with a letter or a digit");
      }
      if (!seen.add(name.toLowerCase(Locale.ROOT))) {
        throw subjects.bad(
            name,
            "this name is taken, by specsweep or by a subject that differs only in case; choose another");
      }
      for (String key : subjects.table(name).keys()) {
        if (Character.isDigit(key.isEmpty() ? ' ' : key.charAt(0))) {
          throw subjects
              .table(name)
              .bad(
                  key,
                  "a dot in a name begins another table; write [subjects.\""
                      + name
                      + "."
                      + key
                      + "\"]");
        }
      }
    }
    return subjects.keys();
  }
}
