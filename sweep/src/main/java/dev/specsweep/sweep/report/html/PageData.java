package dev.specsweep.sweep.report.html;

import dev.specsweep.record.json.OmitNull;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the page's script is given. All text has the record's escapes. */
record PageData(
    List<List<String>> header,
    List<String> verdicts,
    List<Shape> causes,
    List<Spec> rows,
    List<Commit> history) {
  /** One of the ranked causes. */
  record Shape(String verdict, String shape, int files, String groups) {}

  /**
   * One row.
   *
   * @param reference its CPU time in microseconds and its peak memory in KiB; so is {@code subject}
   * @param shape the index of its cause
   * @param streams for each stream that differs, the lines of a unified diff
   */
  record Spec(
      String spec,
      String verdict,
      @OmitNull @Nullable List<Long> reference,
      @OmitNull @Nullable List<Long> subject,
      @OmitNull @Nullable String cause,
      @OmitNull @Nullable Integer shape,
      @OmitNull @Nullable String command,
      @OmitNull @Nullable Map<String, List<String>> streams) {}

  /** The counts at a commit that changed the record. */
  record Commit(String commit, String date, int total, long match) {}
}
