package dev.specsweep.sweep.format.expect;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.specsweep.classifier.Expectation;
import dev.specsweep.classifier.text.Lines;
import dev.specsweep.classifier.text.UserPattern;
import dev.specsweep.limits.Fault;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.record.text.TextFiles;
import dev.specsweep.sweep.config.ExpectSettings;
import dev.specsweep.sweep.format.SuiteFiles;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What a spec's comments say that its run must do.
 *
 * @param stdoutSources the comment behind each line of stdout; the same goes for stderr and the
 *     status
 */
record Comments(
    Expectation expectation,
    List<Source> stdoutSources,
    List<Source> stderrSources,
    Optional<Source> exitSource) {
  private static final String LINE = "{line}";

  /** A line of the spec. */
  record Source(int number, String text) {}

  /** The lines of a file, from its bytes as {@link OsText}. */
  static List<Source> linesOf(String file) {
    List<String> lines = Lines.of(TextFiles.decode(OsText.encode(file))).toList();
    return IntStream.range(0, lines.size()).mapToObj(i -> new Source(i + 1, lines.get(i))).toList();
  }

  /**
   * Refuses a spec whose comments show only in another encoding than its mark names, since it would
   * pass by expecting nothing. Zero bytes alone are no reason: a spec may be a test of them.
   */
  private static void requireNoneHidden(
      SpecId spec, byte[] bytes, List<ExpectSettings.Comment> kinds) {
    if (Stream.of(UTF_8, UTF_16LE, UTF_16BE)
        .flatMap(charset -> Lines.of(new String(bytes, charset)))
        .anyMatch(line -> kinds.stream().anyMatch(kind -> kind.pattern().isFoundIn(line)))) {
      throw new Fault(
          spec
              + ": the byte-order mark is missing or wrong, which hides the comments; save the file as UTF-8");
    }
  }

  /** On each line of the spec, the first kind of comment that matches counts. */
  static Comments read(SpecId spec, SuiteFiles files, List<ExpectSettings.Comment> kinds) {
    String text = kinds.isEmpty() ? "" : files.require(spec);
    StringBuilder stdout = new StringBuilder();
    List<Source> stdoutSources = new ArrayList<>();
    List<Expectation.Line> stderr = new ArrayList<>();
    List<Source> stderrSources = new ArrayList<>();
    Optional<Source> exitSource = Optional.empty();
    int exit = 0;
    boolean only = false;
    boolean found = false;
    for (Source line : linesOf(text)) {
      for (ExpectSettings.Comment kind : kinds) {
        Optional<UserPattern.Match> match = kind.pattern().first(line.text());
        if (match.isEmpty()) {
          continue;
        }
        UnaryOperator<String> fill =
            template -> match.get().fill(template, LINE, Integer.toString(line.number()));
        if (kind.stdout().isPresent()) {
          String lines = fill.apply(kind.stdout().get()) + "\n";
          stdout.append(lines);
          stdoutSources.addAll(Collections.nCopies((int) Lines.count(lines), line));
        }
        for (String template : kind.stderr()) {
          stderr.add(
              kind.exact()
                  ? Expectation.Line.exactly(fill.apply(template))
                  : Expectation.Line.holding(fill.apply(template)));
          stderrSources.add(line);
        }
        if (kind.exit().isPresent()) {
          exit =
              Expect.at(
                  spec.file(),
                  files.lineInFile(spec, line.number()),
                  () -> ExpectSettings.status(fill.apply(kind.exit().get())));
          exitSource = Optional.of(line);
        }
        only |= kind.only();
        found = true;
        break;
      }
    }
    if (!found && text.chars().anyMatch(c -> c == 0 || OsText.isRawByte(c))) {
      requireNoneHidden(spec, OsText.encode(text), kinds);
    }
    return new Comments(
        new Expectation(stdout.toString(), false, stderr, only, exit),
        stdoutSources,
        stderrSources,
        exitSource);
  }

  boolean stateNothing() {
    return expectNothing() && exitSource.isEmpty();
  }

  boolean expectNothing() {
    return stdoutSources.isEmpty() && stderrSources.isEmpty() && expectation.exit() == 0;
  }
}
