package dev.specsweep.sweep.exec;

import dev.specsweep.limits.Fault;
import dev.specsweep.limits.Invocation;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.sweep.config.Interpreter;
import dev.specsweep.sweep.config.SpecSettings;
import dev.specsweep.sweep.format.Differential;
import dev.specsweep.sweep.format.Launch;
import dev.specsweep.sweep.format.Plan;
import dev.specsweep.sweep.format.Wanted;
import dev.specsweep.sweep.project.Project;
import dev.specsweep.sweep.spec.SplitCase;
import dev.specsweep.sweep.testbed.Testbed;
import dev.specsweep.sweep.testbed.sandbox.Commands;
import dev.specsweep.sweep.testbed.sandbox.Places;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * One spec to run and judge.
 *
 * @param files texts that lie over the tree for its runs, by their paths in it
 */
public record Job(
    SpecId id, Plan plan, SpecSettings settings, Map<String, String> files, SplitCase.Input input) {
  public Job(SpecId id, Plan plan, SpecSettings settings, Map<String, String> files) {
    this(id, plan, settings, files, SplitCase.Input.NONE);
  }

  /** The job of a spec as it lies in the suite. */
  public static Job of(SpecId id, Testbed testbed) {
    Project project = testbed.project();
    Optional<SplitCase> split = Optional.ofNullable(testbed.split().get(id));
    SpecSettings settings = project.settingsOf(id, split);
    if (settings.want().isEmpty()
        && settings.skip().isEmpty()
        && project.format() instanceof Differential
        && project.reference().isEmpty()) {
      throw new Fault(
          id
              + " has no want, and there is no [reference] to compare it with; give it either"
              + (id.isCase() ? ", or set suite.format = \"expect\"" : ""));
    }
    Plan plan =
        settings.want().isPresent()
            ? new Wanted(settings.want().get(), project.config().subject())
            : project.format();
    if (split.isEmpty()) {
      return new Job(id, plan, settings, Map.of());
    }
    Map<String, String> files = new HashMap<>(split.get().files());
    split.get().text().ifPresent(text -> files.put(id.file(), text));
    return new Job(id, plan, settings, Map.copyOf(files), split.get().input());
  }

  public static List<Job> of(List<SpecId> specs, Testbed testbed) {
    return specs.stream().map(spec -> of(spec, testbed)).toList();
  }

  /**
   * This job, ready to run in some places. If its spec cannot be read, it is left to fail again in
   * its turn.
   */
  public Job readyFor(Testbed testbed, Places places) {
    try {
      return new Job(id, ReadyPlan.of(this, testbed, places), settings, files, input);
    } catch (Fault e) {
      return this;
    }
  }

  /** The files to put in a run's staging folder, by name. */
  public Map<String, byte[]> staged(Launch launch) {
    if (input.stdin().isEmpty()) {
      return launch.files();
    }
    Map<String, byte[]> staged = new HashMap<>(launch.files());
    staged.put(Commands.STDIN, OsText.encode(input.stdin().get()));
    return staged;
  }

  /** An interpreter's commands for this job, one for each step. */
  public List<Invocation> invocations(
      Commands commands, Interpreter by, Launch launch, Places places) {
    return commands.forSpec(by, launch, id, settings, input, places);
  }
}
