package dev.specsweep.sweep.exec;

import dev.specsweep.classifier.Classifier;
import dev.specsweep.classifier.Diagnostics;
import dev.specsweep.classifier.RequiredEnding;
import dev.specsweep.classifier.cause.Reason;
import dev.specsweep.classifier.where.Where;
import dev.specsweep.limits.Bounds;
import dev.specsweep.limits.Fault;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.sweep.config.CommandWords;
import dev.specsweep.sweep.config.Directive;
import dev.specsweep.sweep.config.Directives;
import dev.specsweep.sweep.config.Flaky;
import dev.specsweep.sweep.config.Interpreter;
import dev.specsweep.sweep.config.Isolation;
import dev.specsweep.sweep.config.SpecSettings;
import dev.specsweep.sweep.format.Differential;
import dev.specsweep.sweep.format.Launch;
import dev.specsweep.sweep.format.Plan;
import dev.specsweep.sweep.format.RequiredEndingPlan;
import dev.specsweep.sweep.format.Scenario;
import dev.specsweep.sweep.project.Project;
import dev.specsweep.sweep.spec.Selection;
import dev.specsweep.sweep.spec.SplitCase;
import dev.specsweep.sweep.testbed.Testbed;
import dev.specsweep.sweep.testbed.sandbox.Commands;
import dev.specsweep.sweep.testbed.sandbox.Placement;
import dev.specsweep.sweep.testbed.sandbox.Places;
import dev.specsweep.sweep.testbed.sandbox.Request;
import dev.specsweep.sweep.testbed.sandbox.RunLines;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * One spec to run and judge under one subject.
 *
 * @param files texts that lie over the tree for its runs, by their paths in it
 * @param shortCuts the answers that it may take in place of runs of its own
 */
public record Job(
    Testbed testbed,
    SpecId id,
    Plan plan,
    SpecSettings settings,
    Map<String, String> files,
    SplitCase.Input input,
    ShortCuts shortCuts) {
  /** The job of a spec as it lies in the suite. It takes no short cut. */
  public static Job of(SpecId id, Testbed testbed) {
    Project project = testbed.project();
    Optional<SplitCase> split = Optional.ofNullable(testbed.selection().split().get(id));
    Map<String, String> files = new HashMap<>(split.map(SplitCase::files).orElse(Map.of()));
    split.flatMap(SplitCase::text).ifPresent(text -> files.put(id.file(), text));
    SpecSettings settings = settingsOf(id, testbed, files);
    if (settings.want().isEmpty()
        && settings.skip().isEmpty()
        && settings.said().stream()
            .noneMatch(it -> it.says().has(Directive.WANT) || it.says().has(Directive.MISTAKE))
        && project.format() instanceof Differential
        && project.reference().isEmpty()) {
      throw new Fault(
          id
              + " has no want, and there is no [reference] to compare it with; give it either"
              + (id.isCase() ? ", or set suite.format = \"expect\"" : ""));
    }
    return new Job(
        testbed,
        id,
        (spec, view) -> planOf(project, view.stated()).scenarios(spec, view),
        settings,
        Map.copyOf(files),
        split.map(SplitCase::input).orElse(SplitCase.Input.NONE),
        ShortCuts.NONE);
  }

  private static SpecSettings settingsOf(SpecId id, Testbed testbed, Map<String, String> files) {
    Selection selection = testbed.selection();
    return testbed
        .project()
        .settingsOf(
            id,
            Optional.ofNullable(selection.split().get(id)),
            selection::exists,
            () -> testbed.files(files).read(id.file()).orElse(""));
  }

  /** A spec's own want goes before all that its format reads, and the suite's after a comment's. */
  private static Plan planOf(Project project, Directives stated) {
    Function<RequiredEnding, Plan> wanting =
        want -> new RequiredEndingPlan(want, project.config().subject());
    return stated
        .get(Directive.WANT)
        .map(wanting)
        .or(() -> project.config().suite().want().map(wanting).map(project.format()::before))
        .orElse(project.format());
  }

  /**
   * The job of a program from outside the suite, which {@link #withText} then gives. It lies in the
   * deepest folder that holds all the selected specs, so that it finds what they import.
   */
  public static Job ofGuest(String name, Testbed testbed) {
    List<SpecId> specs = testbed.selection().specs();
    String folder = specs.get(0).file();
    do {
      folder = folder.substring(0, folder.lastIndexOf('/', folder.length() - 2) + 1);
    } while (!specs.get(specs.size() - 1).file().startsWith(folder));
    SpecId id = new SpecId(folder + name);
    Project project = testbed.project();
    SpecSettings settings =
        project
            .settingsOf(id, Optional.empty(), testbed.selection()::exists, () -> "")
            .imposing(Directive.SKIP, "")
            .imposing(Directive.FLAKY, new Flaky("", Set.of()));
    return new Job(
        testbed,
        id,
        project.format().forGuests(project.reference().isPresent()),
        settings,
        Map.of(),
        SplitCase.Input.NONE,
        ShortCuts.NONE);
  }

  public static List<Job> of(List<SpecId> specs, Testbed testbed) {
    return specs.stream().map(spec -> of(spec, testbed)).toList();
  }

  public Job using(ShortCuts other) {
    return new Job(testbed, id, plan, settings, files, input, other);
  }

  /** This job, judged by another plan. */
  public Job by(Plan other) {
    return new Job(testbed, id, other, settings, files, input, shortCuts);
  }

  /** This job under other bounds. */
  public Job within(UnaryOperator<Bounds> change) {
    return with(settings.within(change));
  }

  private Job with(SpecSettings other) {
    return new Job(testbed, id, plan, other, files, input, shortCuts);
  }

  /** One scenario, and the job with the settings that hold in it. */
  record Part(Job job, Scenario scenario) {
    String name() {
      return job.settings.scenario();
    }
  }

  /**
   * Each of the spec's own scenarios in each of its format's, less those that are skipped. There is
   * at least one.
   */
  List<Part> parts() {
    List<Part> parts = new ArrayList<>();
    List<String> own = settings.stated().list(Directive.SCENARIOS);
    for (String name : own.isEmpty() ? List.of("") : own) {
      for (Scenario one : plan.scenarios(id, testbed.files(files).under(settings.in(name)))) {
        parts.add(
            new Part(
                with(
                    settings.in(
                        name + (name.isEmpty() || one.name().isEmpty() ? "" : "/") + one.name())),
                one));
      }
    }
    Optional<String> mistake =
        settings.mistake(
            parts.stream().map(Part::name).toList(),
            line -> testbed.files(files).lineInFile(id, line));
    if (mistake.isPresent() && settings.skip().isEmpty()) {
      return List.of(
          new Part(
              this,
              (sides, classifier) ->
                  classifier.differs(
                      new Reason.Failed(mistake.get()), Where.of(Where.Aspect.FAILS))));
    }
    Optional<String> skip = parts.get(0).job.settings.skip();
    parts.removeIf(part -> part.job.settings.skip().isPresent());
    return parts.isEmpty() ? List.of(new Part(this, Scenario.skipped(skip.orElseThrow()))) : parts;
  }

  /** The program that it runs. */
  public String text() {
    return testbed.files(files).require(id);
  }

  /** Whether its program, or what it alone is given, holds a text. */
  public boolean spells(String text) {
    return (testbed.files(files).read(id.file()).orElse("")
            + input
            + settings.args()
            + settings.env()
            + settings.run())
        .contains(text);
  }

  /** This job with another text in the spec's place, and the directives of that. */
  public Job withText(String text) {
    Map<String, String> all = new HashMap<>(files);
    all.put(id.file(), text);
    boolean reads = testbed.config().overrides().stream().anyMatch(it -> it.when().isPresent());
    return new Job(
        testbed,
        id,
        plan,
        reads ? settings.saying(settingsOf(id, testbed, all).said()) : settings,
        all,
        input,
        shortCuts);
  }

  /** This job with an empty program, and nothing else that its case was given. */
  public Job ofNothing() {
    return new Job(
        testbed, id, plan, settings, Map.of(id.file(), ""), SplitCase.Input.NONE, shortCuts);
  }

  /** This job, with no other running beside it. */
  public Job alone() {
    return with(settings.imposing(Directive.EXCLUSIVE, true));
  }

  /** The subject's name; empty if the config has a plain {@code [subject]}. */
  public String subject() {
    return testbed.name();
  }

  /** The classifier with this spec's rules. */
  public Classifier classifier() {
    return testbed.classifierFor(id).withRules(settings.compare());
  }

  public Placement placement() {
    if (testbed.sandboxes().resolve(settings.isolation()) == Isolation.PRIVATE) {
      return Placement.PRIVATE_VIEW;
    }
    return files.isEmpty() ? Placement.SHARED_TREE : Placement.OWN_COPY;
  }

  /** The bytes of its files. */
  Map<String, byte[]> contents() {
    Map<String, byte[]> contents = new TreeMap<>();
    files.forEach((name, text) -> contents.put(name, OsText.encode(text)));
    return contents;
  }

  /** An interpreter's run of this job in some places. */
  public Request request(Interpreter by, Launch launch, Places places) {
    Map<String, byte[]> staged = launch.files();
    List<String> lines = settings.run();
    CommandWords shell = testbed.config().suite().shell();
    if (!lines.isEmpty() && RunLines.isBash(shell)) {
      staged = Map.of(RunLines.PRELUDE, RunLines.prelude());
    }
    if (input.stdin().isPresent()) {
      staged = new HashMap<>(staged);
      staged.put(Commands.STDIN, OsText.encode(input.stdin().get()));
    }

    // A compiler under a sanitizer can report an error, and still succeed.
    boolean stopsAtReport = !by.isReference() && settings.compare().reports();
    return new Request(
        by.running(lines, shell),
        launch.steps().apply(testbed.commands().forSpec(by, launch, id, settings, input, places)),
        settings.bounds(),
        staged,
        contents(),
        stopsAtReport,
        testbed.config().expect().diagnostics().map(Diagnostics.Form::step).orElse(""),
        settings.compare().files());
  }
}
