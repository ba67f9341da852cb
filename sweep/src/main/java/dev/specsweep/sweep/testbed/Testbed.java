package dev.specsweep.sweep.testbed;

import dev.specsweep.classifier.Classifier;
import dev.specsweep.classifier.text.Redactor;
import dev.specsweep.limits.Fault;
import dev.specsweep.record.store.Header;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.sweep.config.Isolation;
import dev.specsweep.sweep.config.Placeholders;
import dev.specsweep.sweep.config.SweepConfig;
import dev.specsweep.sweep.context.Context;
import dev.specsweep.sweep.format.SuiteFiles;
import dev.specsweep.sweep.project.Headers;
import dev.specsweep.sweep.project.Project;
import dev.specsweep.sweep.spec.Selection;
import dev.specsweep.sweep.spec.SplitCase;
import dev.specsweep.sweep.testbed.inputs.InputFiles;
import dev.specsweep.sweep.testbed.inputs.Inputs;
import dev.specsweep.sweep.testbed.sandbox.Commands;
import dev.specsweep.sweep.testbed.sandbox.Sandboxes;
import java.util.Map;
import java.util.Optional;

/**
 * One subject made ready to run: its specs selected, its inputs taken, its header known. It serves
 * any number of sweeps. Several subjects have a testbed each, over one suite.
 */
public record Testbed(
    Project project,
    Selection selection,
    Context context,
    Commands commands,
    Inputs inputs,
    Suite suite,
    Sandboxes sandboxes,
    Classifier classifier) {
  public static Testbed of(
      Project project,
      Context context,
      Commands commands,
      InputFiles files,
      Suite suite,
      Sandboxes sandboxes,
      Optional<String> referenceVersion) {
    SweepConfig config = project.config();
    Selection selection = suite.selectionFor(project);
    Redactor redactor = project.redactor(commands.passed(), files.machinePrograms());
    Header header =
        Headers.of(config, project.format(), referenceVersion.map(redactor::cause), redactor);
    Inputs inputs =
        new Inputs(
            config,
            files,
            suite.tree(),
            selection.split(),
            header,
            sandboxes.resolve(config.sandbox().isolation()));
    Classifier classifier = new Classifier(config.compare(), redactor);
    return new Testbed(project, selection, context, commands, inputs, suite, sandboxes, classifier);
  }

  public Testbed selecting(Selection other) {
    return new Testbed(project, other, context, commands, inputs, suite, sandboxes, classifier);
  }

  public Testbed in(Sandboxes other) {
    return new Testbed(project, selection, context, commands, inputs, suite, other, classifier);
  }

  /** The subject's name; empty if the config has a plain {@code [subject]}. */
  public String name() {
    return project.name();
  }

  public SweepConfig config() {
    return project.config();
  }

  /** The isolation of the specs that no override changes. */
  public Isolation isolation() {
    return inputs.isolation();
  }

  public Header header() {
    return inputs.header();
  }

  public Classifier classifierFor(SpecId spec) {
    return classifier.forSpec(
        Placeholders.SUITE + "/" + spec.file(), line -> files(Map.of()).lineInFile(spec, line));
  }

  /** The tree's files, with others laid over them. */
  public SuiteFiles files(Map<String, String> overrides) {
    return new SuiteFiles(
        suite.tree().root(), overrides, selection.split(), suite.tree()::namesFrom);
  }

  /**
   * Makes sure that the suite can tell a good subject from a bad one. A spec that has a want can.
   */
  public void requireTestable() {
    if (!config().hasWants()
        && selection.split().ofNamed().values().stream().noneMatch(Testbed::hasWant)) {
      try {
        project.format().requireTestable(selection.specs(), files(Map.of()));
      } catch (Fault ofTheSelected) {
        if (selection.split().values().stream().noneMatch(Testbed::hasWant)) {
          project.format().requireTestable(selection.all(), files(Map.of()));
        }
      }
    }
  }

  private static boolean hasWant(SplitCase one) {
    return one.expectation().want().isPresent();
  }
}
