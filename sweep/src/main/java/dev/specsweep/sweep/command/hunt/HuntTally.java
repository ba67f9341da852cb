package dev.specsweep.sweep.command.hunt;

import dev.specsweep.classifier.Judgement;
import dev.specsweep.limits.Fault;
import dev.specsweep.sweep.command.hunt.Hunt.Finding;
import dev.specsweep.sweep.command.hunt.Hunt.Report;
import dev.specsweep.sweep.command.hunt.Hunt.Request;
import dev.specsweep.sweep.command.hunt.Hunt.Screen;
import dev.specsweep.sweep.testbed.Testbed;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What a hunt's tries have come to. */
final class HuntTally {
  /** What is kept of a result until its turn comes. */
  record Outcome(boolean accepted, Optional<Symptom> symptom) {}

  private final Request request;
  private final Screen screen;
  private final FindingsFolder findingsFolder;
  private final boolean compared;
  final long started = System.nanoTime();
  final List<Path> fixed = new ArrayList<>();
  private final Map<Bugs.Bug, Finding> findings = new LinkedHashMap<>();
  private long tries;
  private long accepted;
  private long failures;
  private long unsteady;
  private long unsteadySeed;
  private long refused;

  /** The tries that the reference accepted, and that gave a steady answer. */
  private long answered;

  HuntTally(Request request, Screen screen, FindingsFolder findingsFolder, boolean compared) {
    this.request = request;
    this.screen = screen;
    this.findingsFolder = findingsFolder;
    this.compared = compared;
  }

  long tries() {
    return tries;
  }

  boolean hasFindings() {
    return !findings.isEmpty();
  }

  /** Takes the next try, with its outcome for each subject. */
  void take(String program, List<Outcome> outcomes, Programs programs, List<Bugs> subjects) {
    long seed = request.seed() + tries++;
    if (outcomes.get(0).accepted) {
      accepted++;
      if (outcomes.stream().allMatch(outcome -> outcome.symptom.isEmpty())) {
        programs.accepted(seed, program);
      }
    }
    long unsteadyBefore = unsteady;
    for (int i = 0; i < subjects.size(); i++) {
      Bugs bugs = subjects.get(i);
      outcomes.get(i).symptom.ifPresent(symptom -> take(program, seed, symptom, bugs));
    }
    answered += outcomes.get(0).accepted && unsteady == unsteadyBefore ? 1 : 0;
  }

  private void take(String program, long seed, Symptom symptom, Bugs bugs) {
    FailureConfirmer confirmer = bugs.confirmer();
    long refusedBefore = confirmer.refused;
    Optional<Bugs.Bug> bug =
        bugs.take(
            program, symptom, (found, reduced) -> keep(confirmer.testbed(), found, reduced, seed));
    if (bug.isPresent()) {
      bug.get().count++;
      failures++;
    } else if (confirmer.refused > refusedBefore) {
      refused++;
    } else if (unsteady++ == 0) {
      unsteadySeed = seed;
    }
  }

  private void keep(Testbed testbed, Bugs.Bug bug, ReducedFailure reduced, long seed) {
    Judgement row = reduced.symptom().judgement();
    Path file = findingsFolder.fileOf(reduced.program(), row.verdict(), request.isMutating());
    findingsFolder.write(file, reduced, testbed.config());
    Finding finding = new Finding(testbed.name(), file, reduced.program(), row, seed, 1);
    findings.put(bug, finding);
    screen.found(finding);
  }

  /** To find nothing proves nothing, if no program was any good. */
  void requireAnAnswer() {
    if (findings.isEmpty() && tries == 0) {
      throw new Fault("the budget ended before the first try did; raise --budget");
    }
    if (findings.isEmpty() && accepted == 0) {
      throw new Fault(
          "the "
              + (compared ? "reference" : "subject")
              + " accepted none of "
              + tries
              + " programs, so nothing was tested; "
              + (request.isMutating()
                  ? "if the specs import files beside them, give the PATH of one folder"
                  : "see why with `specsweep show --file`, on one that the generator prints"));
    }
    if (findings.isEmpty() && answered == 0) {
      throw new Fault(
          "none of "
              + tries
              + " programs gave the same answers twice, so nothing was tested; find what varies with `specsweep verify`, and add it to compare.masks");
    }
  }

  Report report() {
    List<Finding> counted =
        findings.entrySet().stream()
            .map(
                one -> {
                  Finding it = one.getValue();
                  return new Finding(
                      it.subject(),
                      it.file(),
                      it.program(),
                      it.row(),
                      it.seed(),
                      Math.max(1, one.getKey().count));
                })
            .toList();
    return new Report(
        tries,
        accepted,
        compared,
        counted,
        failures - findings.keySet().stream().mapToLong(bug -> bug.count).sum(),
        unsteady,
        unsteadySeed,
        refused,
        fixed,
        Duration.ofNanos(System.nanoTime() - started));
  }
}
