package dev.specsweep.sweep.format.expect;

import dev.specsweep.classifier.Diagnostics;
import dev.specsweep.classifier.Expectation;
import dev.specsweep.classifier.RequiredEnding;
import dev.specsweep.classifier.cause.Channel;
import dev.specsweep.classifier.match.ExpectedText;
import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.classifier.text.Lines;
import dev.specsweep.classifier.text.Signs;
import dev.specsweep.classifier.text.UserPattern;
import dev.specsweep.limits.Fault;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.record.text.TextFiles;
import dev.specsweep.sweep.config.CommentKind;
import dev.specsweep.sweep.config.Directive;
import dev.specsweep.sweep.config.ExpectSettings;
import dev.specsweep.sweep.config.Interpreter;
import dev.specsweep.sweep.config.Placeholders;
import dev.specsweep.sweep.config.SweepConfig;
import dev.specsweep.sweep.format.Differential;
import dev.specsweep.sweep.format.Format;
import dev.specsweep.sweep.format.Plan;
import dev.specsweep.sweep.format.Scenario;
import dev.specsweep.sweep.format.SuiteFiles;
import dev.specsweep.sweep.spec.CaseExpectation;
import dev.specsweep.sweep.spec.Selection;
import dev.specsweep.sweep.spec.SplitCase;
import dev.specsweep.sweep.text.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The format of suites that carry their own answers: in sidecar files, sections or comments. */
public final class Expect implements Format {
  private final SweepConfig config;
  private final ExpectSettings settings;
  private final List<Interpreter> interpreters;
  private final Sidecars sidecars;

  public Expect(SweepConfig config, ExpectSettings settings) {
    this.config = config;
    this.settings = settings;
    interpreters =
        settings.fallback()
            ? List.of(config.requireReference(), config.subject())
            : List.of(config.subject());
    sidecars = new Sidecars(config);
    for (Channel file : config.compare().files()) {
      if (!settings.fallback() && !sidecars.files.containsKey(file)) {
        throw config
            .file()
            .bad(
                "compare",
                "streams",
                "no sidecar says what "
                    + file
                    + " must hold; give it a place in [expect.snapshots]");
      }
    }
  }

  @Override
  public Oracle oracle() {
    return settings.fallback() ? Oracle.REFERENCE : Oracle.STATED_OUTPUT;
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
  public Map<String, String> inHeader() {
    return settings.inHeader();
  }

  /** Whether a sidecar, a section, a split command or an override says what a spec must do. */
  private boolean hasAnswer(SpecId spec, SuiteFiles files) {
    return hasSidecar(spec, files)
        || expectation(spec, files).statesOutput()
        || (files.stated().has(Directive.EXIT) && !settings.fallback());
  }

  private boolean hasSidecar(SpecId spec, SuiteFiles files) {
    return sidecars.all().anyMatch(places -> !Sidecars.found(spec, places, files).isEmpty());
  }

  static CaseExpectation expectation(SpecId spec, SuiteFiles files) {
    return files.caseOf(spec).map(SplitCase::expectation).orElse(CaseExpectation.NONE);
  }

  /** One spec may rightly expect silence. If all do, the config does not fit the suite. */
  @Override
  public void requireTestable(List<SpecId> specs, SuiteFiles files) {
    if (!settings.fallback()
        && !sidecars.areSnapshots()
        && !config.gives(Directive.SCENARIOS)
        && !config.gives(Directive.EXIT)
        && !specs.isEmpty()
        && specs.stream()
            .allMatch(
                spec ->
                    !hasAnswer(spec, files)
                        && new Comments(spec, files, settings).expectNothing())) {
      throw new Fault(
          "no spec has a sidecar or a comment that the config knows, so nothing would be compared; fit [expect] to the suite, or run `specsweep bless`"
              + specs.stream()
                  .flatMap(
                      spec ->
                          expectation(spec, files)
                              .skip()
                              .map(why -> "\n" + spec + " is skipped: " + Escapes.printable(why))
                              .stream())
                  .findFirst()
                  .orElse(""));
    }
  }

  @Override
  public Plan before(Plan wanted) {
    if (settings.comments().stream()
        .allMatch(kind -> kind.want().isEmpty() && kind.skip().isEmpty())) {
      return wanted;
    }
    return (spec, files) -> {
      Comments comments = new Comments(spec, files, settings);
      return (comments.want.isPresent() || comments.skip.isPresent() ? this : wanted)
          .scenarios(spec, files);
    };
  }

  @Override
  public boolean statesItsAnswer(SpecId spec, SuiteFiles files) {
    return !new Comments(spec, files, settings).stateNothing();
  }

  boolean isSkipped(SpecId spec, SuiteFiles files) {
    return new Comments(spec, files, settings).skip.isPresent();
  }

  @Override
  public List<Scenario> scenarios(SpecId spec, SuiteFiles files) {
    List<Scenario> stated = asStated(spec, files);
    return stated.get(0) instanceof StatedRun run
            && (!run.comments().stateNothing() || expectation(spec, files).statesOutput())
            && hasSidecar(spec, files)
        ? new Contradictions(sidecars, config.compare())
            .in(run)
            .findFirst()
            .map(file -> List.of(Scenario.skipped(file + " contradicts what the spec states")))
            .orElse(stated)
        : stated;
  }

  private List<Scenario> asStated(SpecId spec, SuiteFiles files) {
    Comments comments = new Comments(spec, files, settings);
    if (comments.skip.isPresent()) {
      return List.of(Scenario.skipped(comments.skip.get()));
    }
    boolean silenceStates =
        !settings.comments().isEmpty()
            || settings.diagnostics().isPresent()
            || settings.anyStdout()
            || sidecars.areSnapshots();
    if ((settings.fallback() || !silenceStates)
        && comments.stateNothing()
        && !hasAnswer(spec, files)) {
      return settings.fallback()
          ? Differential.ONLY
          : List.of(
              Scenario.skipped(
                  (spec.isCase()
                          ? "neither its stdout or exit, nor a "
                          : settings.sections().isPresent() ? "no section, and no " : "no ")
                      + sidecars.stdout.get(0)
                      + " file says what to expect"));
    }
    return List.of(
        new StatedRun(spec, expectation(spec, files, comments), comments, files, sidecars));
  }

  /**
   * Of each stream and of the status, a sidecar counts first, then a case's own expectation, and
   * then the comments.
   */
  private Expectation expectation(SpecId spec, SuiteFiles files, Comments comments) {
    CaseExpectation expectation = expectation(spec, files);
    List<ExpectedText> saved =
        Sidecars.found(spec, sidecars.stdout, files).stream()
            .flatMap(name -> files.read(name).stream())
            .map(
                text ->
                    settings.snapshots().containsKey(Channel.STDOUT)
                        ? ExpectedText.exactly(text)
                        : loose(text))
            .toList();
    Optional<List<Expectation.Line>> patterns =
        Sidecars.found(spec, sidecars.stderr, files).stream()
            .findFirst()
            .flatMap(name -> files.readText(name).map(text -> patterns(name, text)));
    List<Integer> exit =
        Stream.concat(
                Sidecars.found(spec, sidecars.exit, files).stream()
                    .limit(1)
                    .flatMap(
                        name ->
                            files
                                .readText(name)
                                .map(text -> at(name, 1, () -> ExpectSettings.statuses(text)))
                                .stream()),
                Stream.of(
                    expectation.exit(), comments.status(), files.stated().list(Directive.EXIT)))
            .filter(some -> !some.isEmpty())
            .findFirst()
            .orElse(List.of());
    Map<Channel, String> written = new HashMap<>();
    sidecars.files.forEach(
        (channel, places) ->
            Sidecars.found(spec, places, files).stream()
                .findFirst()
                .flatMap(files::read)
                .ifPresent(text -> written.put(channel, text)));
    Optional<String> wholeStderr =
        Sidecars.found(spec, sidecars.wholeStderr, files).stream()
            .findFirst()
            .flatMap(files::read)
            .or(
                () ->
                    Optional.of("")
                        .filter(
                            empty ->
                                settings.snapshots().containsKey(Channel.STDERR)
                                    && patterns.isEmpty()
                                    && expectation.stderr().isEmpty()
                                    && comments.stderr.isEmpty()));
    Optional<Diagnostics.Form> form = settings.diagnostics();
    // Errors that a spec expects end the run in the step that reports them.
    Optional<RequiredEnding> want =
        comments.want.or(
            () ->
                form.map(Diagnostics.Form::step)
                    .filter(
                        step ->
                            !step.isEmpty()
                                && !comments.diagnostics.isEmpty()
                                && !exit.isEmpty()
                                && !exit.contains(0))
                    .map(step -> new RequiredEnding(RequiredEnding.Kind.REJECT, step)));
    boolean anyStdout =
        (settings.anyStdout() && !settings.snapshots().containsKey(Channel.STDOUT))
            || want.isPresent()
            || form.filter(
                    it ->
                        it.stream() == Channel.STDOUT
                            && List.of("", config.subject().last().name()).contains(it.step()))
                .isPresent();
    return new Expectation(
        saved.isEmpty()
            ? statedStdout(expectation, comments)
                .orElse(anyStdout ? List.of() : List.of(ExpectedText.exactly("")))
            : saved,
        Stream.concat(
                written.keySet().stream(),
                Channel.STANDARD.stream()
                    .filter(
                        stream ->
                            stream == Channel.STDOUT ? !saved.isEmpty() : wholeStderr.isPresent()))
            .collect(Collectors.toSet()),
        wholeStderr
            .map(text -> List.of(ExpectedText.exactly(text)))
            .orElseGet(
                () ->
                    expectation.stderrText().filter(text -> patterns.isEmpty()).stream()
                        .flatMap(
                            text ->
                                text.isEmpty() || text.endsWith("\n")
                                    ? Stream.of(text)
                                    : Stream.of(text, text + "\n"))
                        .map(this::loose)
                        .toList()),
        patterns.orElseGet(comments::stderrLines),
        patterns.isEmpty() && comments.only
            ? Expectation.Others.REFUSED
            : expectation.stderr().equals(Optional.of(CaseExpectation.Output.ANY))
                ? Expectation.Others.ALLOWED
                : Expectation.Others.AS_CONFIGURED,
        written,
        exit,
        want,
        config.subject().last().name(),
        form.map(
            it ->
                new Diagnostics(
                    it,
                    spec.file(),
                    Placeholders.SUITE
                        + (config.suite().cwd() == SweepConfig.Cwd.SPEC
                            ? "/" + spec.file() + "/.."
                            : ""),
                    comments.diagnostics)));
  }

  private Optional<List<ExpectedText>> statedStdout(
      CaseExpectation expectation, Comments comments) {
    return expectation
        .stdout()
        .<List<ExpectedText>>map(
            output ->
                switch (output.kind()) {
                  case WITH_WILDCARDS -> List.of(loose(output.text()));
                  case EXACT -> List.of(ExpectedText.exactly(output.text()));
                  case PATTERN -> List.of(ExpectedText.pattern(output.text()));
                  case ANY -> comments.stdoutText().map(this::loose).stream().toList();
                })
        .or(() -> comments.stdoutText().map(text -> List.of(loose(text))));
  }

  private ExpectedText loose(String text) {
    return new ExpectedText(text, settings.wildcards(), false);
  }

  /** The scenario of a spec that states what it must do. */
  Optional<StatedRun> stated(SpecId spec, SuiteFiles files) {
    return asStated(spec, files).get(0) instanceof StatedRun stated
        ? Optional.of(stated)
        : Optional.empty();
  }

  private static List<Expectation.Line> patterns(String file, String text) {
    return Lines.holding(text, Signs.of("")).stream()
        .filter(line -> !line.text().isBlank())
        .map(
            line ->
                Expectation.Line.matching(
                    at(file, line.number(), () -> UserPattern.compile(line.text()))))
        .toList();
  }

  @Override
  public List<String> warnings(Selection selection, SuiteFiles files) {
    List<CommentKind> kinds = settings.comments();
    NearMisses misses = new NearMisses(kinds);
    List<String> comments = new ArrayList<>();
    for (SpecId spec : kinds.isEmpty() ? List.<SpecId>of() : selection.wholeFiles().specs()) {
      misses
          .in(TextFiles.decode(OsText.encode(files.read(spec.file()).orElse(""))))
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
                "These comments nearly match a pattern of [[expect.comment]], and so expect nothing",
                comments),
            Words.listed(
                "These sidecars have no spec, so nothing reads them", sidecars.orphans(selection)))
        .flatMap(Optional::stream)
        .toList();
  }

  /** Reads something, with a fault that names its place. */
  private static <T> T at(String file, int line, Supplier<T> reading) {
    try {
      return reading.get();
    } catch (IllegalArgumentException e) {
      throw faultAt(file, line, e);
    }
  }

  static Fault faultAt(String file, int line, IllegalArgumentException mistake) {
    return new Fault(Escapes.escape(file) + ":" + line + ": " + mistake.getMessage(), mistake);
  }
}
