package dev.specsweep.sweep.command.compare;

import static java.util.Objects.requireNonNull;

import dev.specsweep.limits.Fault;
import dev.specsweep.record.report.Matrix;
import dev.specsweep.record.store.RecordFolder;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.sweep.command.ledger.RecordSource;
import dev.specsweep.sweep.config.ConfigFile;
import dev.specsweep.sweep.config.Titles;
import dev.specsweep.sweep.context.Context;
import dev.specsweep.sweep.format.Format;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.function.Supplier;

/** {@code matrix}: the subjects' records, or any others, side by side. */
public record MatrixColumns(Matrix matrix, By by, List<Matrix.Line> lines) {
  /** What each line of totals is for. */
  public enum By {
    GROUP,
    TAG,
    EDITION
  }

  /**
   * What to set side by side.
   *
   * @param records none stands for the config's own
   * @param depth of the tree of groups; by default, as deep as fits on a screen or two
   */
  public record Request(List<String> records, List<String> tags, By by, Optional<Integer> depth) {}

  private static final int MOST_LINES = 100;

  public static MatrixColumns of(
      Request request, Supplier<List<ConfigFile>> subjects, Context context) {
    List<Matrix.Column> columns = new ArrayList<>();
    for (Optional<String> given :
        request.records().isEmpty()
            ? List.of(Optional.<String>empty())
            : request.records().stream().distinct().map(Optional::of).toList()) {
      RecordSource.read(given, context.caller(), subjects)
          .forEach(
              (subject, found) ->
                  columns.add(
                      new Matrix.Column(
                          name(given, subject, found),
                          found.record(),
                          found.known(context)::reasonFor)));
    }
    Map<SpecId, SortedSet<String>> tags =
        request.by() == By.GROUP && request.tags().isEmpty()
            ? Map.of()
            : RecordedSpecs.tagsIn(
                columns.stream().map(Matrix.Column::record).toList(), subjects.get(), context);
    Matrix matrix = new Matrix(columns, RecordedSpecs.having(request.tags(), tags));
    return new MatrixColumns(
        matrix,
        request.by(),
        request.by() == By.GROUP
            ? groups(matrix, request.depth())
            : tagged(matrix, tags, request.by() == By.EDITION));
  }

  private static String name(Optional<String> given, String subject, RecordSource.Found found) {
    if (subject.isEmpty()) {
      return given.orElseGet(
          () ->
              found
                  .config()
                  .map(config -> Titles.of(config).subject())
                  .filter(title -> !title.isEmpty())
                  .orElse(RecordFolder.DEFAULT));
    }
    return subject + given.map(name -> "@" + name).orElse("");
  }

  private static List<Matrix.Line> groups(Matrix matrix, Optional<Integer> depth) {
    List<Matrix.Line> lines = matrix.byGroup(depth.orElse(Integer.MAX_VALUE));
    while (depth.isEmpty()
        && lines.size() > MOST_LINES
        && lines.stream().anyMatch(line -> line.depth() > 1)) {
      int deepest = lines.stream().mapToInt(Matrix.Line::depth).max().orElseThrow();
      lines = lines.stream().filter(line -> line.depth() < deepest).toList();
    }
    return lines;
  }

  private static List<Matrix.Line> tagged(
      Matrix matrix, Map<SpecId, SortedSet<String>> tags, boolean editions) {
    List<Matrix.Line> lines =
        matrix.by(
            spec ->
                requireNonNull(tags.get(spec)).stream()
                    .filter(tag -> tag.startsWith(Format.EDITION) == editions)
                    .map(tag -> editions ? tag.substring(Format.EDITION.length()) : tag)
                    .toList(),
            editions
                ? Format.OLDEST_FIRST
                : String.CASE_INSENSITIVE_ORDER.thenComparing(Comparator.naturalOrder()));
    if (lines.isEmpty()) {
      throw new Fault(
          "--by: no spec has "
              + (editions
                  ? "an edition; test262's have one, and an override can give one as tags = [\""
                      + Format.EDITION
                      + "NAME\"]"
                  : "a tag; give some with `tags` in an [[override]]"));
    }
    return lines;
  }
}
