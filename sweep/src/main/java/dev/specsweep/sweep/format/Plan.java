package dev.specsweep.sweep.format;

import dev.specsweep.limits.Fault;
import dev.specsweep.record.store.SpecId;
import java.util.List;

/** Says how a spec is to be run and judged. */
public interface Plan {
  /** The scenarios of a spec, in the order in which they are tried. There is at least one. */
  List<Scenario> scenarios(SpecId spec, SuiteFiles files);

  /** This plan for texts that no person wrote: one that the format refuses is skipped. */
  default Plan lenient() {
    return (spec, files) -> {
      try {
        return scenarios(spec, files);
      } catch (Fault e) {
        return List.of(Scenario.skipped("unreadable"));
      }
    };
  }
}
