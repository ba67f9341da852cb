package dev.specsweep.record.log;

import dev.specsweep.record.json.Json;
import dev.specsweep.record.json.JsonReader;
import dev.specsweep.record.text.TextFiles;
import java.util.List;
import java.util.Optional;

/**
 * {@code check.json}: what {@code accept} needs to know of a check. Specs are spelt as in a record,
 * and a file stands for the cases that it reports.
 *
 * @param whole whether it ran all that it selected
 * @param comparable whether its header was the record's
 */
public record CheckNotes(
    boolean whole, boolean comparable, List<String> moved, List<String> unstable) {
  static final String FILE = "check.json";

  public void writeTo(RunLog log) {
    TextFiles.write(log.folder().resolve(FILE), Json.document(this));
  }

  /** Empty for a log of an earlier release. */
  public static Optional<CheckNotes> in(FinishedLog log) {
    return JsonReader.read(log.folder().resolve(FILE), CheckNotes.class);
  }
}
