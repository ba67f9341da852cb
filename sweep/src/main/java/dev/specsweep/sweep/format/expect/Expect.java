package dev.specsweep.sweep.format.expect;

import dev.specsweep.classifier.Classifier;
import dev.specsweep.classifier.CompareRules;
import dev.specsweep.classifier.Expectation;
import dev.specsweep.classifier.Judgement;
import dev.specsweep.classifier.Transcript;
import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.classifier.text.Lines;
import dev.specsweep.classifier.text.UserPattern;
import dev.specsweep.limits.Fault;
import dev.specsweep.record.json.Json;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.sweep.config.ExpectSettings;
import dev.specsweep.sweep.config.Interpreter;
import dev.specsweep.sweep.config.SweepConfig;
import dev.specsweep.sweep.format.Answers;
import dev.specsweep.sweep.format.Format;
import dev.specsweep.sweep.format.Scenario;
import dev.specsweep.sweep.format.SuiteFiles;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The format of suites that carry their own answers, in sidecar files or in comments. */
public final class Expect implements Format {

  private static final String LINE = "{line}";

  private final Interpreter subject;
  private final Sidecars sidecars;
  private final List<ExpectSettings.Comment> comments;

  private record Stated(Expectation wanted) implements Scenario {
    @Override
    public Judgement judge(Answers answers, Classifier classifier) {
      return wanted.judge(answers.subject(), classifier);
    }

    @Override
    public Optional<Transcript> expected(Transcript got, CompareRules rules) {
      return Optional.of(wanted.beside(got, rules));
    }
  }

  public Expect(SweepConfig config, ExpectSettings settings) {
    subject = config.subject();
    sidecars = Sidecars.of(config);
    comments = settings.comments();
  }

  @Override
  public Oracle oracle() {
    return Oracle.STATED_OUTPUT;
  }

  @Override
  public boolean isSpec(String path) {
    return !sidecars.isSidecar(path);
  }

  @Override
  public List<Interpreter> interpreters() {
    return List.of(subject);
  }

  @Override
  public List<String> rules() {
    return Stream.concat(
            Stream.of("format=" + ExpectSettings.NAME, "sidecars=" + sidecars.all()),
            comments.stream().map(Expect::rule))
        .toList();
  }

  private static String rule(ExpectSettings.Comment comment) {
    return "comment="
        + Json.line(
            List.of(
                comment.pattern().toString(),
                comment.stdout().stream().toList(),
                comment.stderr(),
                comment.exit().stream().toList()));
  }

  private boolean hasSidecar(SpecId spec, SuiteFiles files) {
    return sidecars.all().stream()
        .anyMatch(extension -> files.has(Sidecars.stem(spec.file()) + extension));
  }

  /** One spec may rightly expect silence. If all do, the config does not fit the suite. */
  @Override
  public void requireTestable(List<SpecId> specs, SuiteFiles files) {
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
  public List<Scenario> scenarios(SpecId spec, SuiteFiles files) {
    String stem = Sidecars.stem(spec.file());
    if (comments.isEmpty() && !hasSidecar(spec, files)) {
      return List.of(Scenario.skipped("no " + sidecars.stdout() + " file says what to expect"));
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
                .map(text -> at(exitFile, 1, () -> ExpectSettings.status(text)))
                .orElse(commented.exit()));
    return List.of(new Stated(wanted));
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
  private Expectation inComments(SpecId spec, String source) {
    StringBuilder stdout = new StringBuilder();
    List<Expectation.Line> stderr = new ArrayList<>();
    int exit = 0;
    int number = 0;
    for (String line :
        Lines.of(source.startsWith("\ufeff") ? source.substring(1) : source).toList()) {
      String lineNumber = Integer.toString(++number);
      for (ExpectSettings.Comment comment : comments) {
        Optional<UserPattern.Match> match = comment.pattern().matches(line).findFirst();
        if (match.isPresent()) {
          UnaryOperator<String> fill = template -> match.get().fill(template, LINE, lineNumber);
          comment.stdout().ifPresent(template -> stdout.append(fill.apply(template)).append('\n'));
          comment
              .stderr()
              .forEach(template -> stderr.add(Expectation.Line.holding(fill.apply(template))));
          exit =
              comment.exit().isPresent()
                  ? at(
                      spec.file(),
                      number,
                      () -> ExpectSettings.status(fill.apply(comment.exit().get())))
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
