package dev.specsweep.sweep.command;

import dev.specsweep.classifier.cause.Verdict;
import dev.specsweep.limits.Fault;
import dev.specsweep.sweep.config.Interpreter;
import dev.specsweep.sweep.exec.Job;
import dev.specsweep.sweep.format.Format;
import dev.specsweep.sweep.project.Project;
import dev.specsweep.sweep.testbed.sandbox.Commands;
import java.util.Optional;

/**
 * Brings in the config's reference where a sweep leaves it out. Stated answers do not shrink with
 * their spec, and only the reference tells a slow subject from a loop that a cut has made endless.
 */
public final class WithReference {
  private WithReference() {}

  /** The project, with a reference that its runs can reach, if this machine has it. */
  public static Project project(Project project) {
    Optional<Interpreter> reference = project.config().reference();
    if (reference.isEmpty() || project.reference().isPresent()) {
      return project;
    }
    try {
      Commands commands = new Commands(project.config(), project.caller());
      reference.get().steps().forEach(step -> commands.fixedProgram(step.command(), reference));
    } catch (Fault e) {
      return project; // Such a suite is swept without it, and --keep can stand in for it.
    }
    return new Project(
        project.caller(), project.config(), project.format(), project.config().interpreters());
  }

  /** The job that asks the reference too, where that says more than a row of this verdict does. */
  public static Optional<Job> job(Job job, Verdict verdict) {
    Project project = job.testbed().project();
    boolean asserts = project.format().oracle() == Format.Oracle.ASSERTIONS;
    if (project.reference().isEmpty() || (asserts && !verdict.isBound())) {
      return Optional.empty();
    }
    return Optional.of(job.by(project.format().forGuests(project.reference().isPresent())));
  }
}
