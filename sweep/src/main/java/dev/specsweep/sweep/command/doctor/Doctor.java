package dev.specsweep.sweep.command.doctor;

import static java.util.stream.Collectors.joining;

import dev.specsweep.limits.Confinement;
import dev.specsweep.limits.Fault;
import dev.specsweep.limits.PrivateView;
import dev.specsweep.limits.Runner;
import dev.specsweep.limits.WorkFolder;
import dev.specsweep.limits.os.Os;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.files.RealPaths;
import dev.specsweep.record.host.FreeMemory;
import dev.specsweep.record.host.HostFacts;
import dev.specsweep.record.host.ProcessRoom;
import dev.specsweep.sweep.command.FirstTry;
import dev.specsweep.sweep.command.Workspace;
import dev.specsweep.sweep.config.Interpreter;
import dev.specsweep.sweep.config.Isolation;
import dev.specsweep.sweep.context.Context;
import dev.specsweep.sweep.exec.Job;
import dev.specsweep.sweep.exec.Result;
import dev.specsweep.sweep.project.BySubject;
import dev.specsweep.sweep.project.Project;
import dev.specsweep.sweep.spec.Selection;
import dev.specsweep.sweep.spec.SpecFilter;
import dev.specsweep.sweep.testbed.Testbed;
import dev.specsweep.sweep.testbed.sandbox.Placement;
import dev.specsweep.sweep.testbed.sandbox.Sandbox;
import dev.specsweep.sweep.testbed.sandbox.Sandboxes;
import dev.specsweep.sweep.text.Words;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** {@code doctor}: what this machine can promise, and whether a config can run on it. */
public final class Doctor {
  private Doctor() {}

  /** Makes every check, and hands each over as it is done. */
  public static void examine(List<Project> projects, Context context, Consumer<Diagnosis> report) {
    try (WorkFolder work = context.openWorkFolder()) {
      HostFacts host = HostFacts.read();
      report.accept(machine(host));
      report.accept(
          work.portable()
              ? new Diagnosis(
                  "tracking",
                  Diagnosis.State.WARN,
                  "by process group: a daemon that leaves its group at once escapes")
              : new Diagnosis(
                  "tracking", Diagnosis.State.OK, "a subreaper holds every descendant"));
      PrivateView view = PrivateView.PLAIN;
      Optional<String> refusal = Runner.whyNoView(work, view);
      try (Runner runner = refusal.isEmpty() ? Runner.inView(work, view) : Runner.onHost(work)) {
        Trials trials = new Trials(runner, context);
        trials.bounds().forEach(trial -> report.accept(trial.get()));
        if (Os.CURRENT != Os.OTHER) {
          report.accept(trials.jointMemory("joint"));
        }
        report.accept(trials.signals());
        report.accept(
            refusal.isEmpty()
                ? trials.privacy(work.tree())
                : new Diagnosis(
                    "isolation",
                    Diagnosis.State.WARN,
                    "shared only: no private views here (" + refusal.get() + ")"));
      }
      boolean inView =
          refusal.isEmpty()
              && projects.stream().allMatch(it -> Sandboxes.allPrivate(work, it.config()));
      try (Runner runner = Runner.guarded(work, view, inView)) {
        report.accept(new Trials(runner, context).host(work.confinement(), inView));
      }
      try (Runner runner = Runner.onHost(work)) {
        report.accept(new Trials(runner, context).leftovers());
      }
      new ProcessRoom()
          .lowest()
          .flatMap(ceiling -> room(ceiling, host.cores(), projects.stream().findFirst()))
          .ifPresent(report);
      for (Project project : projects) {
        for (Diagnosis check : config(project, context)) {
          report.accept(
              new Diagnosis(
                  check.name(), check.state(), BySubject.label(project.name(), check.detail())));
        }
      }
    }
  }

  private static Optional<Diagnosis> room(
      ProcessRoom.Ceiling ceiling, int workers, Optional<Project> project) {
    int each =
        project
            .map(it -> it.config().limits().processes())
            .filter(given -> given > 0)
            .orElse(Project.PROCESSES);
    return ceiling.most() > (long) workers * each
        ? Optional.empty()
        : Optional.of(
            new Diagnosis(
                "room",
                Diagnosis.State.WARN,
                ceiling.name()
                    + " is "
                    + ceiling.most()
                    + ", too few for "
                    + Words.count(workers, "worker")
                    + " with "
                    + each
                    + " processes each; raise it, or lower limits.processes or -j"));
  }

  private static Diagnosis machine(HostFacts host) {
    String facts = host.toString();
    if (new FreeMemory().isShort()) {
      return new Diagnosis(
          "machine",
          Diagnosis.State.WARN,
          facts + ": memory is short, so specs will run one at a time");
    }
    return host.load() > host.cores()
        ? new Diagnosis(
            "machine",
            Diagnosis.State.WARN,
            facts + ": it is busy, so rows near the cpu bound can move")
        : new Diagnosis("machine", Diagnosis.State.OK, facts);
  }

  /** What a config leaves open that the machine could protect. */
  private static Optional<String> exposure(Testbed testbed) {
    Path folder = RealPaths.real(testbed.config().file().folder());
    if (!testbed.config().sandbox().isReadOnly()) {
      return Optional.of("sandbox.host lets runs write to all your files");
    }
    return Confinement.tempFolders().stream()
        .filter(temp -> testbed.isolation() == Isolation.SHARED && folder.startsWith(temp))
        .findFirst()
        .map(temp -> "the project lies in " + temp + ", where shared runs can write; move it");
  }

  /** Prepares a sweep as {@code run} would, and tries one spec on each side. */
  private static List<Diagnosis> config(Project project, Context context) {
    List<Diagnosis> checks = new ArrayList<>();
    try (Workspace workspace = new Workspace(context)) {
      Testbed testbed = workspace.prepare(List.of(project), SpecFilter.of(List.of())).get(0);
      Selection selection = testbed.selection();
      for (Interpreter side : project.interpreters()) {
        checks.add(
            Diagnosis.of(
                side.name(),
                true,
                side.steps().stream()
                    .map(Interpreter.Step::command)
                    .map(
                        command ->
                            testbed
                                .commands()
                                .fixedProgram(command, Optional.of(side))
                                .map(OsText::of)
                                .orElse(command.program()))
                    .collect(joining(", then "))));
      }
      if (project.config().sandbox().user().isPresent()
          && testbed.isolation() == Isolation.SHARED
          && !workspace.work().portable()) {
        try (Sandbox sandbox =
            testbed.sandboxes().open(Placement.SHARED_TREE, 1, true, context.interrupt())) {
          checks.add(new Trials(sandbox.runner(), context).jointMemory("user"));
        }
      }
      exposure(testbed)
          .ifPresent(why -> checks.add(new Diagnosis("sandbox", Diagnosis.State.WARN, why)));
      Job.of(selection.specs(), testbed); // Refuses a spec that nothing could judge.
      Result tried = FirstTry.of(testbed, workspace.engine().withWorkers(1));
      String detail =
          selection.specs().size() + " specs; " + tried.spec() + " is " + tried.judgement();
      checks.add(Diagnosis.of("config", true, detail));
    } catch (Fault e) {
      checks.add(Diagnosis.of("config", false, String.valueOf(e.getMessage())));
    }
    return checks;
  }
}
