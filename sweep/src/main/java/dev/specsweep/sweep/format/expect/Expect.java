package dev.specsweep.sweep.format.expect;

import dev.specsweep.classifier.Classifier;
import dev.specsweep.classifier.CompareRules;
import dev.specsweep.classifier.Expectation;
import dev.specsweep.classifier.Judgement;
import dev.specsweep.classifier.RecordVersion;
import dev.specsweep.classifier.Transcript;
import dev.specsweep.classifier.cause.Channel;
import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.classifier.text.UserPattern;
import dev.specsweep.classifier.where.Where;
import dev.specsweep.classifier.where.WrongLines;
import dev.specsweep.limits.Fault;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.json.Json;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.record.text.TextFiles;
import dev.specsweep.sweep.config.ExpectSettings;
import dev.specsweep.sweep.config.Interpreter;
import dev.specsweep.sweep.config.SweepConfig;
import dev.specsweep.sweep.format.Answers;
import dev.specsweep.sweep.format.Differential;
import dev.specsweep.sweep.format.Format;
import dev.specsweep.sweep.format.Scenario;
import dev.specsweep.sweep.format.SuiteFiles;
import dev.specsweep.sweep.spec.Selection;
import dev.specsweep.sweep.spec.SplitCase;
import dev.specsweep.sweep.text.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The format of suites that carry their own answers, in sidecar files or in comments. */
public final class Expect implements Format {
  private final List<Interpreter> interpreters;
  private final boolean fallback;
  private final Sidecars sidecars;
  private final CompareRules compare;
  private final List<ExpectSettings.Comment> kinds;

  /** A spec's one scenario. A sidecar takes the place of the comments about the same thing. */
  record Stated(SpecId spec, Expectation wanted, Comments comments, SuiteFiles files)
      implements Scenario {
    @Override
    public Judgement judge(Answers answers, Classifier classifier) {
      return wanted.judge(answers.subject(), classifier);
    }

    @Override
    public Optional<Transcript> expected(Transcript got, CompareRules rules) {
      return Optional.of(wanted.beside(got, rules));
    }

    /** Why sidecars cannot take in an answer that is not the stated one. */
    Optional<String> whyNotBlessed(Transcript got, Classifier classifier) {
      if (!comments.stateNothing()
          && (!wanted.stdoutIsSidecar() || !unmet(got, classifier).isEmpty())) {
        return Optional.of(
            "its comments say what to expect, and a sidecar would hide them; edit those");
      }

      return where(got, classifier).has(Where.Aspect.STDERR)
              && !classifier.rules().streams().contains(Channel.STDERR)
          ? Optional.of("its stderr lacks what a sidecar's patterns ask for; edit those")
          : Optional.empty();
    }

    private Where where(Transcript got, Classifier classifier) {
      return wanted
          .judge(
              got, new Classifier(classifier.rules(), classifier.redactor(), RecordVersion.NEWEST))
          .where();
    }

    @Override
    public List<String> unmet(Transcript got, Classifier classifier) {
      Where where = where(got, classifier);
      Expectation commented = comments.expectation();
      List<Comments.Source> lines = new ArrayList<>();
      if (wanted.stdout().equals(commented.stdout()) && !wanted.stdoutIsSidecar()) {
        lines.addAll(wrong(comments.stdoutSources(), where.lines(Channel.STDOUT)));
      }
      if (wanted.stderr().equals(commented.stderr())) {
        lines.addAll(wrong(comments.stderrSources(), where.lines(Channel.STDERR)));
      }
      if (wanted.exit() == commented.exit() && where.has(Where.Aspect.EXIT)) {
        comments.exitSource().ifPresent(lines::add);
      }
      return lines.stream()
          .distinct()
          .sorted(Comparator.comparingInt(Comments.Source::number))
          .map(
              line ->
                  spec.file()
                      + ":"
                      + files.lineInFile(spec, line.number())
                      + ": "
                      + line.text().strip())
          .toList();
    }

    private static List<Comments.Source> wrong(List<Comments.Source> sources, WrongLines lines) {
      return lines.gaps().stream()
          .flatMap(gap -> sources.stream().skip(gap.after()).limit(gap.wrong()))
          .toList();
    }
  }

  public Expect(SweepConfig config, ExpectSettings settings) {
    fallback = settings.fallback();
    interpreters =
        fallback ? List.of(config.requireReference(), config.subject()) : List.of(config.subject());
    sidecars = Sidecars.of(config);
    compare = config.compare();
    kinds = settings.comments();
  }

  @Override
  public Oracle oracle() {
    return fallback ? Oracle.REFERENCE : Oracle.STATED_OUTPUT;
  }

  @Override
  public List<Interpreter> interpreters() {
    return interpreters;
  }

  @Override
  public boolean isSpec(String path) {
    return !sidecars.isSidecar(path);
  }

  @Override
  public List<String> rules() {
    return Stream.concat(
            Stream.of(
                "format=" + ExpectSettings.NAME,
                "sidecars=" + sidecars.all() + (fallback ? " fallback" : "")),
            kinds.stream().map(Expect::rule))
        .toList();
  }

  private static String rule(ExpectSettings.Comment kind) {
    return "comment="
        + Json.line(
            List.of(
                kind.pattern().toString(),
                kind.stdout().stream().toList(),
                kind.stderr(),
                kind.exit().stream().toList()))
        + (kind.exact() ? "exact" : "")
        + (kind.only() ? "only" : "");
  }

  /** Whether a sidecar, or the command that split the spec from its file, says what it must do. */
  private boolean hasAnswer(SpecId spec, SuiteFiles files) {
    return hasSidecar(spec, files) || demand(spec, files).statesOutput();
  }

  private boolean hasSidecar(SpecId spec, SuiteFiles files) {
    return sidecars.all().stream()
        .anyMatch(extension -> files.has(Sidecars.name(spec, extension, files)));
  }

  static SplitCase.Demand demand(SpecId spec, SuiteFiles files) {
    return files.caseOf(spec).map(SplitCase::demand).orElse(SplitCase.Demand.NONE);
  }

  /** One spec may rightly expect silence. If all do, the config does not fit the suite. */
  @Override
  public void requireTestable(List<SpecId> specs, SuiteFiles files) {
    if (!fallback
        && !specs.isEmpty()
        && specs.stream()
            .allMatch(
                spec ->
                    !hasAnswer(spec, files) && Comments.read(spec, files, kinds).expectNothing())) {
      throw new Fault(
          "no spec has a sidecar or a comment that the config knows, so nothing would be compared; fit [expect] to the suite, or run `specsweep bless`");
    }
  }

  @Override
  public List<Scenario> scenarios(SpecId spec, SuiteFiles files) {
    Comments comments = Comments.read(spec, files, kinds);
    if ((fallback || kinds.isEmpty()) && comments.stateNothing() && !hasAnswer(spec, files)) {
      return fallback
          ? Differential.ONLY
          : List.of(
              Scenario.skipped(
                  (spec.isCase() ? "neither its stdout or exit, nor a " : "no ")
                      + sidecars.stdout()
                      + " file says what to expect"));
    }
    Expectation commented = comments.expectation();
    String stderrFile = Sidecars.name(spec, sidecars.stderr(), files);
    String exitFile = Sidecars.name(spec, sidecars.exit(), files);
    Optional<String> sidecar = files.read(Sidecars.name(spec, sidecars.stdout(), files));
    Optional<String> stdout = sidecar.or(demand(spec, files)::stdout);
    Optional<List<Expectation.Line>> stderr =
        files.readText(stderrFile).map(text -> patterns(stderrFile, text));
    Expectation wanted =
        new Expectation(
            stdout.orElse(commented.stdout()),
            sidecar.isPresent(),
            stderr.orElse(commented.stderr()),
            stderr.isEmpty() && commented.onlyThese(),
            files
                .readText(exitFile)
                .map(text -> at(exitFile, 1, () -> ExpectSettings.status(text)))
                .orElse(demand(spec, files).exit().orElse(commented.exit())));
    return List.of(new Stated(spec, wanted, comments, files));
  }

  /** The scenario of a spec that states what it must do. */
  Optional<Stated> stated(SpecId spec, SuiteFiles files) {
    return scenarios(spec, files).get(0) instanceof Stated stated
        ? Optional.of(stated)
        : Optional.empty();
  }

  private static List<Expectation.Line> patterns(String file, String text) {
    return Comments.linesOf(text).stream()
        .filter(line -> !line.text().isBlank())
        .map(
            line ->
                Expectation.Line.matching(
                    at(file, line.number(), () -> UserPattern.compile(line.text()))))
        .toList();
  }

  @Override
  public List<String> warnings(Selection selection, SuiteFiles files) {
    NearMisses misses = new NearMisses(kinds);
    List<String> comments = new ArrayList<>();
    for (SpecId spec : kinds.isEmpty() ? List.<SpecId>of() : selection.wholeFiles().specs()) {
      Comments.linesOf(TextFiles.decode(OsText.encode(files.read(spec.file()).orElse("")))).stream()
          .filter(line -> misses.isOne(line.text()))
          .forEach(
              line ->
                  comments.add(
                      spec
                          + ":"
                          + line.number()
                          + ": "
                          + Escapes.printable(Escapes.clip(line.text().strip(), 100))));
    }
    return Stream.of(
            Words.listed(
                "These sidecars contradict what their specs state, and take precedence; delete any that is out of date",
                selection.specs().stream().flatMap(spec -> contradictions(spec, files)).toList()),
            Words.listed(
                "These comments nearly match a pattern of [[expect.comment]], and so expect nothing",
                comments),
            Words.listed("These sidecars have no spec, so nothing reads them", orphans(selection)))
        .flatMap(Optional::stream)
        .toList();
  }

  private Stream<String> contradictions(SpecId spec, SuiteFiles files) {
    try {
      return (!kinds.isEmpty() || demand(spec, files).statesOutput()) && hasSidecar(spec, files)
          ? stated(spec, files).stream().flatMap(new Contradictions(sidecars, compare)::in)
          : Stream.empty();
    } catch (Fault e) {
      return Stream.empty(); // The spec did not run, or that would have ended the sweep.
    }
  }

  /** A sidecar of a file that the config excludes is no orphan. */
  private List<String> orphans(Selection selection) {
    Map<Boolean, List<String>> files =
        selection.suite().files().collect(Collectors.partitioningBy(sidecars::isSidecar));
    Set<String> stems =
        Stream.concat(
                files.getOrDefault(false, List.of()).stream().map(SpecId::new),
                selection.split().keySet().stream())
            .flatMap(spec -> Sidecars.stems(spec).stream())
            .collect(Collectors.toSet());
    return files.getOrDefault(true, List.of()).stream()
        .filter(file -> selection.scope().test(new SpecId(file)))
        .filter(
            file ->
                sidecars.all().stream()
                    .filter(file::endsWith)
                    .noneMatch(
                        extension ->
                            stems.contains(file.substring(0, file.length() - extension.length()))))
        .map(Escapes::escape)
        .toList();
  }

  /** Reads something, with a fault that names its place. */
  static <T> T at(String file, int line, Supplier<T> reading) {
    try {
      return reading.get();
    } catch (IllegalArgumentException e) {
      throw new Fault(Escapes.escape(file) + ":" + line + ": " + e.getMessage(), e);
    }
  }
}
