package dev.specsweep.sweep.report.html;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.specsweep.classifier.text.Lines;
import dev.specsweep.classifier.text.Redactor;
import dev.specsweep.limits.Fault;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.sweep.project.Sources;
import dev.specsweep.sweep.spec.SplitCase;
import dev.specsweep.sweep.text.ShellWords;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * What open rows show, in script elements that the page reads only when a row is opened. The first
 * are plain JSON, and the rest are compressed, so that a large suite's sources fit.
 */
final class DetailChunks {
  static final int ROWS = 200;

  private static final int SOURCE_LINES = 300;
  private static final int LONGEST_SOURCE_LINE = 500;
  private static final int PLAIN = 1_000_000;

  /** Past this size, only rows that do not match get their source. */
  private static final int FOR_ANY_ROW = 12_000_000;

  /** Past this one, rows get neither source nor output. */
  private static final int LARGEST = 24_000_000;

  /**
   * How many chunks are made side by side. It is fixed, so that any machine writes the same page.
   */
  private static final int AT_ONCE = 8;

  private final List<RunStory> subjects;
  private final Optional<Sources> sources;
  private final UnaryOperator<String> hide;

  DetailChunks(List<RunStory> subjects, Optional<Sources> sources, UnaryOperator<String> hide) {
    this.subjects = subjects;
    this.sources = sources;
    this.hide = hide;
  }

  String render(List<SpecId> rows) {
    StringBuilder page = new StringBuilder();
    for (int from = 0; from < rows.size(); from += AT_ONCE * ROWS) {
      int start = from;
      int used = page.length();
      IntStream.range(0, AT_ONCE)
          .map(i -> start + i * ROWS)
          .filter(at -> at < rows.size())
          .parallel()
          .mapToObj(at -> chunk(rows.subList(at, Math.min(rows.size(), at + ROWS)), used))
          .toList()
          .forEach(page::append);
    }
    return page.toString();
  }

  private String chunk(List<SpecId> rows, int used) {
    // Neighbours share most of their lines, and masking one is slow.
    Map<String, String> shown = new HashMap<>();
    String json =
        HtmlReport.asScript(
            rows.stream()
                .map(spec -> detail(spec, used, line -> shown.computeIfAbsent(line, this::shown)))
                .toList());
    return used + json.length() < PLAIN
        ? "<script class=\"chunk\" type=\"application/json\">" + json + "</script>\n"
        : "<script class=\"chunk\" type=\"application/gzip\">"
            + Base64.getEncoder().encodeToString(gzip(json))
            + "</script>\n";
  }

  private String shown(String line) {
    return PairedLines.shown(
        hide.apply(line.substring(0, Math.min(line.length(), Redactor.REACH))),
        LONGEST_SOURCE_LINE);
  }

  private static byte[] gzip(String text) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(bytes)) {
      out.write(text.getBytes(UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  private PageData.Detail detail(SpecId spec, int used, UnaryOperator<String> shown) {
    List<PageData.@Nullable Runs> runs = new ArrayList<>();
    subjects.forEach(subject -> runs.add(subject.of(spec, used < LARGEST)));
    boolean hasRoom = used < (runs.stream().allMatch(Objects::isNull) ? FOR_ANY_ROW : LARGEST);
    String name = spec.toString();
    return new PageData.Detail(
        (name.startsWith("-") ? "-- " : "") + ShellWords.quote(name),
        hasRoom
            ? sources.flatMap(it -> source(it, spec)).map(whole -> cut(whole, shown)).orElse(null)
            : null,
        runs);
  }

  /** A case without a text of its own has none: the page shows its file's. */
  private static Optional<PageData.Excerpt> source(Sources in, SpecId spec) {
    Optional<SplitCase> split = in.caseOf(spec);
    if (split.isPresent()) {
      return split
          .get()
          .text()
          .map(
              text ->
                  excerpt(
                      "Source",
                      split.get().line(),
                      Lines.of(text).skip(split.get().preamble()).toList()))
          .or(
              () ->
                  split
                      .get()
                      .input()
                      .stdin()
                      .map(text -> excerpt("Input", 1, Lines.of(text).toList())));
    }
    try {
      return spec.isCase()
          ? Optional.empty()
          : in.ofFile(spec.file()).map(text -> excerpt("Source", 1, Lines.of(text).toList()));
    } catch (Fault unreadable) {
      return Optional.empty();
    }
  }

  private static PageData.Excerpt excerpt(String title, int first, List<String> lines) {
    return new PageData.Excerpt(title, first, lines, 0);
  }

  private static PageData.Excerpt cut(PageData.Excerpt whole, UnaryOperator<String> shown) {
    return new PageData.Excerpt(
        whole.title(),
        whole.first(),
        whole.lines().stream().limit(SOURCE_LINES).map(shown).toList(),
        Math.max(0, whole.lines().size() - SOURCE_LINES));
  }
}
