package dev.specsweep.sweep.doctor;

import dev.specsweep.classifier.Side;
import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.limits.Fault;
import dev.specsweep.limits.PrivateView;
import dev.specsweep.limits.Runner;
import dev.specsweep.limits.WorkFolder;
import dev.specsweep.limits.os.FreeMemory;
import dev.specsweep.limits.os.HostFacts;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.sweep.config.CommandWords;
import dev.specsweep.sweep.discovery.Selection;
import dev.specsweep.sweep.engine.Context;
import dev.specsweep.sweep.engine.FirstTry;
import dev.specsweep.sweep.engine.Project;
import dev.specsweep.sweep.engine.Stopwatch;
import dev.specsweep.sweep.engine.Sweep;
import dev.specsweep.sweep.pool.Result;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** {@code doctor}: what this machine can promise, and whether a config can run on it. */
public final class Doctor {
  private Doctor() {}

  /** Makes every check, and hands each over as it is done. */
  public static void examine(Optional<Project> project, Context context, Consumer<Check> report) {
    try (WorkFolder work = WorkFolder.open(context.caller().environment())) {
      HostFacts host = HostFacts.read();
      report.accept(machine(host));
      report.accept(
          work.portable()
              ? new Check(
                  "tracking",
                  Check.State.WARN,
                  "by process group: a process that leaves its group escapes, and memory is the largest process's")
              : new Check("tracking", Check.State.OK, "a subreaper holds every descendant"));
      PrivateView view = new PrivateView(Set.of(), false, false);
      Optional<String> refusal = Runner.whyNoView(work, view);
      try (Runner runner = refusal.isEmpty() ? Runner.inView(work, view) : Runner.onHost(work)) {
        Trials trials = new Trials(runner, context);
        trials.bounds().forEach(trial -> report.accept(trial.get()));
        report.accept(trials.signals());
        report.accept(
            refusal.isEmpty()
                ? trials.privacy(work.tree())
                : new Check(
                    "isolation",
                    Check.State.WARN,
                    "shared only: no private views here (" + refusal.get() + ")"));
      }
      try (Runner runner = Runner.onHost(work)) {
        report.accept(new Trials(runner, context).leftovers());
      }
      project.ifPresent(it -> config(work, it, context, report));
    }
  }

  private static Check machine(HostFacts host) {
    String facts = host.toString();
    if (new FreeMemory().isShort()) {
      return new Check(
          "machine",
          Check.State.WARN,
          facts + ": memory is short, so specs will run one at a time");
    }
    return host.load() > host.cores()
        ? new Check(
            "machine",
            Check.State.WARN,
            facts + ": it is busy, so rows near the cpu bound can move")
        : new Check("machine", Check.State.OK, facts);
  }

  /** Prepares a sweep as {@code run} would, and tries one spec on each side. */
  private static void config(
      WorkFolder work, Project project, Context context, Consumer<Check> report) {
    try {
      Selection selection = project.select(List.of());
      Sweep sweep = new Sweep(work, project, selection.suite(), context, new Stopwatch());
      for (Side side : project.sides()) {
        CommandWords command = project.config().interpreter(side).command();
        Optional<Path> program = sweep.rig().commands().fixedProgram(command, Optional.of(side));
        report.accept(
            Check.of(side.label(), true, program.map(OsText::of).orElse(command.program())));
      }
      Result tried = FirstTry.of(sweep, selection);
      String detail =
          selection.specs().size()
              + " specs; "
              + Escapes.escape(tried.spec())
              + " is "
              + tried.judgement();
      report.accept(Check.of("config", true, detail));
    } catch (Fault e) {
      report.accept(Check.of("config", false, String.valueOf(e.getMessage())));
    }
  }
}
