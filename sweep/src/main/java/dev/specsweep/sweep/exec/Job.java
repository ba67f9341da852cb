package dev.specsweep.sweep.exec;

import dev.specsweep.classifier.Classifier;
import dev.specsweep.classifier.Diagnostics;
import dev.specsweep.limits.Bounds;
import dev.specsweep.limits.Fault;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.sweep.config.Interpreter;
import dev.specsweep.sweep.config.Isolation;
import dev.specsweep.sweep.config.SpecSettings;
import dev.specsweep.sweep.format.Differential;
import dev.specsweep.sweep.format.Launch;
import dev.specsweep.sweep.format.Plan;
import dev.specsweep.sweep.format.RequiredEndingPlan;
import dev.specsweep.sweep.format.Scenario;
import dev.specsweep.sweep.project.Project;
import dev.specsweep.sweep.spec.SplitCase;
import dev.specsweep.sweep.testbed.Testbed;
import dev.specsweep.sweep.testbed.sandbox.Commands;
import dev.specsweep.sweep.testbed.sandbox.Placement;
import dev.specsweep.sweep.testbed.sandbox.Places;
import dev.specsweep.sweep.testbed.sandbox.Request;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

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
    SpecSettings settings = project.settingsOf(id, split, testbed.selection());
    if (settings.want().isEmpty()
        && settings.skip().isEmpty()
        && project.format() instanceof Differential
        && project.reference().isEmpty()) {
      throw new Fault(
          id
              + " has no want, and there is no [reference] to compare it with; give it either"
              + (id.isCase() ? ", or set suite.format = \"expect\"" : ""));
    }
    Plan plan = project.format();
    if (settings.want().isPresent()) {
      Plan wanted = new RequiredEndingPlan(settings.want().get(), project.config().subject());
      boolean isOwn =
          split.flatMap(one -> one.expectation().want()).isPresent()
              || project.config().settingsOf(id, testbed.selection()::exists).want().isPresent();
      plan = isOwn ? wanted : project.format().before(wanted);
    }
    if (split.isEmpty()) {
      return new Job(testbed, id, plan, settings, Map.of(), SplitCase.Input.NONE, ShortCuts.NONE);
    }
    Map<String, String> files = new HashMap<>(split.get().files());
    split.get().text().ifPresent(text -> files.put(id.file(), text));
    return new Job(
        testbed, id, plan, settings, Map.copyOf(files), split.get().input(), ShortCuts.NONE);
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
        project.settingsOf(id, Optional.empty(), testbed.selection()).forAGuest();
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
  public Job within(Bounds bounds) {
    return new Job(testbed, id, plan, settings.within(bounds), files, input, shortCuts);
  }

  List<Scenario> scenarios() {
    return plan.scenarios(id, testbed.files(files));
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
            + settings.env())
        .contains(text);
  }

  /** This job with another text in the spec's place. */
  public Job withText(String text) {
    Map<String, String> all = new HashMap<>(files);
    all.put(id.file(), text);
    return new Job(testbed, id, plan, settings, all, input, shortCuts);
  }

  /** This job with an empty program, and nothing else that its case was given. */
  public Job ofNothing() {
    return new Job(
        testbed, id, plan, settings, Map.of(id.file(), ""), SplitCase.Input.NONE, shortCuts);
  }

  /** This job, with no other running beside it. */
  public Job alone() {
    return new Job(testbed, id, plan, settings.alone(), files, input, shortCuts);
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
    if (input.stdin().isPresent()) {
      staged = new HashMap<>(staged);
      staged.put(Commands.STDIN, OsText.encode(input.stdin().get()));
    }

    // A compiler under a sanitizer can report an error, and still succeed.
    boolean stopsAtReport = !by.isReference() && settings.compare().reports();
    return new Request(
        by,
        testbed.commands().forSpec(by, launch, id, settings, input, places),
        settings.bounds(),
        staged,
        contents(),
        stopsAtReport,
        testbed.config().expect().diagnostics().map(Diagnostics.Form::step).orElse(""));
  }
}
