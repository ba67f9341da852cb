package dev.specsweep.sweep.spec;

import dev.specsweep.sweep.config.Directive;
import dev.specsweep.sweep.config.Directives;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * A spec that was split from a file, or a file whose sections were taken apart.
 *
 * @param text what stands in the file's place
 * @param line where it begins in the file
 * @param preamble how many of the text's lines are those before the file's first case
 * @param lines the line in the file of each of the text's, if sections were taken out of it
 * @param files more texts that lie over the tree, by their paths in it
 * @param subjects what it expects of some subjects instead, by their names
 */
public record SplitCase(
    Optional<String> text,
    int line,
    int preamble,
    List<Integer> lines,
    Input input,
    Map<String, String> files,
    CaseExpectation expectation,
    Map<String, CaseExpectation> subjects,
    Set<String> tags) {
  /** What its runs are given. No placeholder is expanded in these. */
  public record Input(Optional<String> stdin, List<String> args, Map<String, String> env) {
    public static final Input NONE = new Input(Optional.empty(), List.of(), Map.of());

    /** This input, and then that of some directives. */
    Input then(Optional<String> text, Directives says) {
      Directives all =
          Directives.NONE.then(Directive.ARGS, args).then(Directive.ENV, env).then(says);
      return new Input(
          stdin.or(() -> text), all.list(Directive.ARGS), all.get(Directive.ENV).orElseThrow());
    }
  }

  /** A case that is only a text. */
  public static SplitCase of(String text, int line, int preamble) {
    return new SplitCase(
        Optional.of(text),
        line,
        preamble,
        List.of(),
        Input.NONE,
        Map.of(),
        CaseExpectation.NONE,
        Map.of(),
        Set.of());
  }

  SplitCase forSubject(String name) {
    CaseExpectation own = subjects.get(name);
    return own == null
        ? this
        : new SplitCase(
            text, line, preamble, lines, input, files, own.or(expectation), subjects, tags);
  }

  /** The line of the file that a line of the text comes from. */
  public int lineInFile(int number) {
    if (!lines.isEmpty() && number > 0) {
      return lines.get(Math.min(number, lines.size()) - 1) + Math.max(0, number - lines.size());
    }
    return number <= preamble ? number : line + number - preamble - 1;
  }

  /**
   * All that a result depends on. Logs and shards keep a digest of this, so it only ever gains
   * parts that new keys bring.
   */
  public String spelling() {
    Optional<CaseExpectation.Kind> kind =
        expectation
            .stdout()
            .map(CaseExpectation.Output::kind)
            .filter(it -> it != CaseExpectation.Kind.WITH_WILDCARDS);
    return "SplitCase[text=%s, line=%s, preamble=%s, input=%s, files=%s, demand=Demand[stdout=%s, exit=%s, want=%s], tags=%s, skip=%s]"
            .formatted(
                text,
                line,
                preamble,
                input,
                files,
                expectation.stdout().map(CaseExpectation.Output::text),
                expectation.exit().size() > 1
                    ? expectation.exit()
                    : expectation.exit().stream().mapToInt(it -> it).findFirst(),
                expectation.want(),
                tags,
                expectation.skip())
        + (kind.isEmpty() && expectation.stderrText().isEmpty() && lines.isEmpty()
            ? ""
            : List.of(kind, expectation.stderrText(), lines))
        + expectation
            .directives()
            .without(Directive.EXIT, Directive.WANT, Directive.SKIP, Directive.KNOWN);
  }

  /** The same, less its place in the file and its tags. */
  public String content() {
    return new SplitCase(text, 0, 0, List.of(), input, files, expectation, Map.of(), Set.of())
        .spelling();
  }
}
