package dev.specsweep.sweep.format;

import dev.specsweep.classifier.Expectation;
import dev.specsweep.classifier.Side;
import dev.specsweep.classifier.Transcript;
import dev.specsweep.classifier.Verdict;
import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.classifier.text.Lines;
import dev.specsweep.classifier.text.UserPattern;
import dev.specsweep.limits.Fault;
import dev.specsweep.record.report.Json;
import dev.specsweep.sweep.config.SweepConfig;
import dev.specsweep.sweep.config.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The format of suites that carry their own answers, in sidecar files or in comments. */
final class Expect implements Format {
  static final String NAME = "expect";

  private static final String LINE = "{line}";

  private final Sidecars sidecars;
  private final List<Comment> comments;

  /** A kind of comment, and what it says the run must do. The texts are templates. */
  private record Comment(
      UserPattern pattern, Optional<String> stdout, List<String> stderr, Optional<String> exit) {
    static Comment of(Table table) {
      table.only("pattern", "stdout", "stderr", "exit");
      Comment comment =
          new Comment(
              table
                  .parsed("pattern", UserPattern::compile)
                  .orElseThrow(() -> table.missing("pattern", "'// expect: (.*)'")),
              table.string("stdout"),
              table.list("stderr", text -> text).orElse(List.of()),
              table.parsed(
                  "exit",
                  text -> text.matches("\\$[1-9]") ? text : Integer.toString(status(text))));
      if (comment.stdout.isEmpty() && comment.stderr.isEmpty() && comment.exit.isEmpty()) {
        throw table.bad(
            "pattern", "the comment expects nothing; add stdout = \"$1\", or stderr, or exit");
      }
      for (String template : comment.templates()) {
        Matcher group = Pattern.compile("\\$[1-9]").matcher(template.replace("$$", ""));
        if (group
            .results()
            .anyMatch(used -> used.group().charAt(1) - '0' > comment.pattern.groupCount())) {
          throw table.bad(
              "pattern",
              "\""
                  + template
                  + "\" names a group that the pattern lacks; put that part in parentheses");
        }
      }
      return comment;
    }

    List<String> templates() {
      return Stream.of(stdout.stream(), stderr.stream(), exit.stream())
          .flatMap(texts -> texts)
          .toList();
    }

    String rule() {
      return "comment="
          + Json.line(
              List.of(
                  pattern.toString(), stdout.stream().toList(), stderr, exit.stream().toList()));
    }
  }

  Expect(SweepConfig config) {
    Table table =
        config
            .file()
            .root()
            .table(NAME)
            .only(Stream.concat(Sidecars.KEYS.stream(), Stream.of("comment")).toList());
    sidecars = Sidecars.of(config);
    comments = table.tables("comment").stream().map(Comment::of).toList();
  }

  private static int status(String text) {
    if (!text.strip().matches("\\d{1,3}") || Integer.parseInt(text.strip()) > 255) {
      throw new IllegalArgumentException(
          "\""
              + Escapes.clip(text.strip(), 20)
              + "\" is not an exit status; give a number from 0 to 255");
    }
    return Integer.parseInt(text.strip());
  }

  @Override
  public boolean isSpec(String path) {
    return !sidecars.isSidecar(path);
  }

  @Override
  public boolean runs(Side side) {
    return side == Side.SUBJECT;
  }

  @Override
  public List<String> rules() {
    return Stream.concat(
            Stream.of("format=" + NAME, "sidecars=" + sidecars.all()),
            comments.stream().map(Comment::rule))
        .toList();
  }

  private boolean hasSidecar(String spec, SuiteFiles files) {
    return sidecars.all().stream()
        .anyMatch(extension -> files.has(Sidecars.stem(spec) + extension));
  }

  /** One spec may rightly expect silence. If all do, the config does not fit the suite. */
  @Override
  public void requireTestable(List<String> specs, SuiteFiles files) {
    Expectation silence = new Expectation("", List.of(), 0);
    if (specs.stream()
        .allMatch(
            spec ->
                !hasSidecar(spec, files)
                    && inComments(spec, files.require(spec)).equals(silence))) {
      throw new Fault(
          "no spec has a sidecar or a comment that the config knows, so nothing would be compared; fit [expect] to the suite, or run `specsweep bless`");
    }
  }

  @Override
  public List<Scenario> scenarios(String spec, SuiteFiles files) {
    String stem = Sidecars.stem(spec);
    if (comments.isEmpty() && !hasSidecar(spec, files)) {
      return List.of(
          Scenario.decided(Verdict.SKIP, "no " + sidecars.stdout() + " file says what to expect"));
    }
    Expectation commented = inComments(spec, comments.isEmpty() ? "" : files.require(spec));
    String stderrFile = stem + sidecars.stderr();
    String exitFile = stem + sidecars.exit();
    Expectation wanted =
        new Expectation(
            files.read(stem + sidecars.stdout()).orElse(commented.stdout()),
            files
                .readText(stderrFile)
                .map(text -> patterns(stderrFile, text))
                .orElse(commented.stderr()),
            files
                .readText(exitFile)
                .map(text -> at(exitFile, 1, () -> status(text)))
                .orElse(commented.exit()));
    return List.of(
        new Scenario(
            "",
            bench -> {
              Transcript run = bench.run(Side.SUBJECT, Launch.AS_CONFIGURED);
              bench.expect(wanted.beside(run, bench.classifier().rules()));
              return wanted.judge(run, bench.classifier());
            }));
  }

  private static List<Expectation.Line> patterns(String file, String text) {
    List<Expectation.Line> patterns = new ArrayList<>();
    int number = 0;
    for (String line : Lines.of(text).toList()) {
      number++;
      if (!line.isBlank()) {
        patterns.add(Expectation.Line.matching(at(file, number, () -> UserPattern.compile(line))));
      }
    }
    return patterns;
  }

  /** On each line of the spec, the first kind of comment that matches counts. */
  private Expectation inComments(String spec, String source) {
    StringBuilder stdout = new StringBuilder();
    List<Expectation.Line> stderr = new ArrayList<>();
    int exit = 0;
    int number = 0;
    for (String line :
        Lines.of(source.startsWith("\ufeff") ? source.substring(1) : source).toList()) {
      String lineNumber = Integer.toString(++number);
      for (Comment comment : comments) {
        Optional<UserPattern.Match> match = comment.pattern().matches(line).findFirst();
        if (match.isPresent()) {
          UnaryOperator<String> fill = template -> match.get().fill(template, LINE, lineNumber);
          comment.stdout().ifPresent(template -> stdout.append(fill.apply(template)).append('\n'));
          comment
              .stderr()
              .forEach(template -> stderr.add(Expectation.Line.holding(fill.apply(template))));
          exit =
              comment.exit().isPresent()
                  ? at(spec, number, () -> status(fill.apply(comment.exit().get())))
                  : exit;
          break;
        }
      }
    }
    return new Expectation(stdout.toString(), stderr, exit);
  }

  private static <T> T at(String file, int line, Supplier<T> reading) {
    try {
      return reading.get();
    } catch (IllegalArgumentException e) {
      throw new Fault(Escapes.escape(file) + ":" + line + ": " + e.getMessage(), e);
    }
  }
}
