package dev.specsweep.sweep.exec;

import dev.specsweep.record.store.SpecId;
import dev.specsweep.sweep.config.SpecSettings;
import dev.specsweep.sweep.format.Plan;
import dev.specsweep.sweep.project.Project;
import java.util.List;
import java.util.Map;

/**
 * One spec to run and judge.
 *
 * @param files texts that lie over the tree for its runs, by their paths in it
 */
public record Job(SpecId id, Plan plan, SpecSettings settings, Map<String, String> files) {
  /** The job of a spec as it lies in the suite. */
  public static Job of(SpecId id, Project project) {
    return new Job(id, project.format(), project.settingsOf(id), Map.of());
  }

  public static List<Job> of(List<SpecId> specs, Project project) {
    return specs.stream().map(spec -> of(spec, project)).toList();
  }
}
