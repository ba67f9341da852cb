package dev.specsweep.sweep.format.expect;

import dev.specsweep.classifier.Expectation;
import dev.specsweep.classifier.text.Lines;
import dev.specsweep.classifier.text.UserPattern;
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

  static List<Source> linesOf(String text) {
    List<String> lines = Lines.of(text).toList();
    return IntStream.range(0, lines.size()).mapToObj(i -> new Source(i + 1, lines.get(i))).toList();
  }

  /** On each line of the spec, the first kind of comment that matches counts. */
  static Comments read(SpecId spec, SuiteFiles files, List<ExpectSettings.Comment> kinds) {
    String text =
        kinds.isEmpty()
            ? ""
            : TextFiles.decode(
                files.require(spec),
                spec.toString(),
                "comments",
                line -> kinds.stream().anyMatch(kind -> kind.pattern().isFoundIn(line)));
    StringBuilder stdout = new StringBuilder();
    List<Source> stdoutSources = new ArrayList<>();
    List<Expectation.Line> stderr = new ArrayList<>();
    List<Source> stderrSources = new ArrayList<>();
    Optional<Source> exitSource = Optional.empty();
    int exit = 0;
    boolean only = false;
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
        break;
      }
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
