package dev.specsweep.sweep.exec;

import dev.specsweep.limits.Invocation;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.sweep.config.Interpreter;
import dev.specsweep.sweep.format.Format;
import dev.specsweep.sweep.format.Launch;
import dev.specsweep.sweep.format.Plan;
import dev.specsweep.sweep.format.Scenario;
import dev.specsweep.sweep.format.SuiteFiles;
import dev.specsweep.sweep.testbed.Testbed;
import dev.specsweep.sweep.testbed.sandbox.Commands;
import dev.specsweep.sweep.testbed.sandbox.Places;
import java.util.ArrayList;
import java.util.List;

/**
 * A spec's scenarios, and their commands, worked out before the spec's turn.
 *
 * @param job as it was before. With other files than its own, its plan is asked anew
 * @param starts those of the runs that are likely to be asked for
 */
record ReadyPlan(Job job, List<Scenario> scenarios, List<Start> starts) implements Plan {
  /** How one interpreter is started in one scenario. */
  record Start(Scenario scenario, Interpreter by, Launch launch, List<Invocation> steps) {
    static Start of(Job job, Scenario scenario, Interpreter by, Commands commands, Places places) {
      Launch launch = scenario.launch(by);
      return new Start(scenario, by, launch, job.invocations(commands, by, launch, places));
    }
  }

  static ReadyPlan of(Job job, Testbed testbed, Places places) {
    List<Scenario> scenarios = job.plan().scenarios(job.id(), testbed.files(job.files()));
    Format format = testbed.project().format();

    List<Start> starts = new ArrayList<>();
    for (Interpreter by : format.interpreters()) {
      if (!by.isReference() || format.oracle() == Format.Oracle.REFERENCE) {
        scenarios.forEach(
            scenario -> starts.add(Start.of(job, scenario, by, testbed.commands(), places)));
      }
    }
    return new ReadyPlan(job, scenarios, starts);
  }

  /** A worker's start of a run: the one that is ready, or a new one. */
  @SuppressWarnings(
      "ReferenceEquality") // To compare the records would take longer than a new start.
  static Start start(Job job, Scenario scenario, Interpreter by, Worker worker) {
    for (Start start : job.plan() instanceof ReadyPlan ready ? ready.starts : List.<Start>of()) {
      if (start.scenario == scenario && start.by == by) {
        return start;
      }
    }
    return Start.of(job, scenario, by, worker.testbed().commands(), worker.sandbox().places());
  }

  @Override
  public List<Scenario> scenarios(SpecId spec, SuiteFiles files) {
    return files.overrides().equals(job.files()) ? scenarios : job.plan().scenarios(spec, files);
  }
}
