package dev.specsweep.sweep.report.html;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.specsweep.record.json.OmitNull;
import dev.specsweep.record.store.Rate;
import java.util.List;
import java.util.SortedSet;
import org.jspecify.annotations.Nullable;

/**
 * What the page's script is given at once. It is in columns, with each repeated value in a table of
 * its own, so that a large suite loads quickly. All text has the record's escapes.
 *
 * @param reference empty if none runs
 * @param against what the subjects' moves are since; empty if there are none
 * @param names each row's path, or its case's name
 * @param files for each row, the index of its file's row
 * @param tagsOf for each row, an index into {@code tagSets}
 * @param chunk how many rows' {@link Detail}s one chunk holds
 */
record PageData(
    String suite,
    String reference,
    String against,
    List<String> verdicts,
    List<Subject> subjects,
    List<String> names,
    List<Integer> files,
    List<Integer> tagsOf,
    List<SortedSet<String>> tagSets,
    List<Result> results,
    int chunk) {
  /** Stands for no index and for no figure. */
  static final int NONE = -1;

  /**
   * One subject. Its lists of numbers have one for each row.
   *
   * @param command that repeats a spec, less the spec
   * @param results indices into the page's results
   * @param unfinished a list of just those rows that a {@link Rate} counts as unfinished
   */
  record Subject(
      String name,
      String title,
      List<List<String>> header,
      String command,
      List<Integer> results,
      List<Integer> unfinished,
      Costs costs,
      List<Commit> history,
      List<Moved> moves,
      @OmitNull @Nullable Ranking deep) {}

  /** What {@code causes --deep} found in so many specs. */
  record Ranking(int specs, List<Fix> fixes) {}

  /** One of its causes, with the row and the lines of an example. */
  record Fix(
      String verdict, String shape, int unlocks, int blocks, int row, List<String> example) {}

  /**
   * CPU time in microseconds, and peak memory in KiB. The reference's are given only where it did
   * the same work, to its end.
   *
   * @param stopped the rows whose subject was cut short, and would have used more
   */
  record Costs(
      List<Long> cpu,
      List<Long> memory,
      List<Long> referenceCpu,
      List<Long> referenceMemory,
      List<Integer> stopped) {}

  /**
   * What some rows say.
   *
   * @param counts false if it only sums up the rows of its cases
   * @param rank the place of its shape among its subject's causes
   */
  record Result(
      String verdict,
      String cause,
      String where,
      boolean counts,
      boolean compared,
      String shape,
      String known,
      boolean flaky,
      int rank) {}

  /** The rate at a commit that changed the record. */
  record Commit(String commit, String date, @JsonUnwrapped Rate rate) {}

  /** A move, with indices into the rows and the results. */
  record Moved(String spec, int row, String kind, String direction, int before, int after) {}

  /**
   * What an open row shows.
   *
   * @param argument the spec, quoted for a shell
   * @param runs for each subject; null where it matches
   */
  record Detail(String argument, @OmitNull @Nullable Excerpt source, List<@Nullable Runs> runs) {}

  /** How one subject's runs ended, and what they wrote. */
  record Runs(List<String> facts, List<Diff> diffs, List<Excerpt> output) {}

  /** Some lines, the first of which has a number, and how many more there are. */
  record Excerpt(String title, int first, List<String> lines, long more) {}

  /** A stream beside the wanted one. {@code cut} says whether there are more differences. */
  record Diff(String title, List<Pair> pairs, boolean cut) {}

  /** Two lines side by side, of which either may be missing. */
  record Pair(@OmitNull @Nullable Line wanted, @OmitNull @Nullable Line got, boolean same) {}

  /** A line. {@code unended} is true if it is the last, and has no line feed. */
  record Line(int number, String text, @OmitNull @Nullable Boolean unended) {}
}
