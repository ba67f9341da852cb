package dev.specsweep.sweep.command;

import dev.specsweep.classifier.CompareRules;
import dev.specsweep.classifier.Judgement;
import dev.specsweep.classifier.Transcript;
import dev.specsweep.limits.Fault;
import dev.specsweep.limits.WorkFolder;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.record.text.TextFiles;
import dev.specsweep.sweep.Context;
import dev.specsweep.sweep.config.Interpreter;
import dev.specsweep.sweep.config.SweepConfig;
import dev.specsweep.sweep.exec.Job;
import dev.specsweep.sweep.exec.Result;
import dev.specsweep.sweep.format.Format;
import dev.specsweep.sweep.format.expect.Blessing;
import dev.specsweep.sweep.format.expect.Sidecars;
import dev.specsweep.sweep.project.Project;
import dev.specsweep.sweep.results.ReferenceHealth;
import dev.specsweep.sweep.schedule.Scheduler;
import dev.specsweep.sweep.spec.Selection;
import dev.specsweep.sweep.testbed.Testbed;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/** {@code bless}: stores the reference's answers beside the specs. */
public final class Bless {
  /**
   * What came of it.
   *
   * @param changed the sidecars that were written or removed
   * @param unanswered the specs on which the reference gave no answer, and why
   */
  public record Report(
      int blessed, List<String> changed, SortedMap<SpecId, Judgement> unanswered) {}

  private final SortedMap<String, Optional<String>> files = new TreeMap<>();
  private final SortedMap<SpecId, Judgement> rows = new TreeMap<>();
  private final ReferenceHealth health;

  private final Set<List<Optional<String>>> answers = new HashSet<>();

  private Bless(Format format) {
    health = new ReferenceHealth(format);
  }

  public static Report run(Project given, List<String> paths, int workers, Context context) {
    SweepConfig config = given.config();
    Interpreter reference = config.requireReference();
    if (given.format().oracle() == Format.Oracle.ASSERTIONS) {
      throw config
          .file()
          .bad(
              "suite",
              "format",
              "its specs hold their own answers, so there is nothing to bless; use `specsweep run`");
    }
    Sidecars sidecars = Sidecars.of(config);
    Project project =
        new Project(given.caller(), config, new Blessing(reference, sidecars), given.version());
    Selection selection = project.select(paths);
    requireOwnSidecars(paths.isEmpty() ? selection.specs() : project.select(List.of()).specs());
    Bless bless = new Bless(project.format());
    try (WorkFolder work = context.openWorkFolder()) {
      Testbed testbed = Testbed.open(work, project, selection.suite(), context);
      List<Job> jobs =
          Job.of(selection.specs(), project).stream()
              .filter(job -> job.settings().skip().isEmpty())
              .toList();
      Scheduler scheduler = new Scheduler(testbed, workers);
      scheduler.runShowing("", jobs, result -> bless.note(result, sidecars, config.compare()));
      bless.health.requireSomethingCompared(selection, scheduler);
      testbed.interpreters().checkFolders();
    }
    if (bless.answers.size() == 1
        && bless.health.state().warning().isPresent()
        && bless.rows.size() >= ReferenceHealth.SEVERAL) {
      // Its messages differ, but are not stored, and any broken subject would match the rest.
      throw new Fault(
          "the reference failed on every spec with the same answer, so nothing is blessed; check its command and version\n"
              + bless.health.state().example());
    }
    List<String> changed = new ArrayList<>();
    context
        .interrupt()
        .commit(
            () ->
                bless.files.forEach(
                    (name, text) -> {
                      if (TextFiles.bring(selection.suite().path(name), text)) {
                        changed.add(name);
                      }
                    }));
    int all = bless.rows.size();
    bless.rows.values().removeIf(Judgement.MATCH::equals);
    return new Report(all - bless.rows.size(), changed, bless.rows);
  }

  private static void requireOwnSidecars(List<SpecId> specs) {
    Map<String, SpecId> byStem = new HashMap<>();
    for (SpecId spec : specs) {
      SpecId other = byStem.put(Sidecars.stem(spec.file()), spec);
      if (other != null) {
        throw new Fault(
            other + " and " + spec + " would share their sidecars; rename or exclude one");
      }
    }
  }

  private synchronized void note(Result result, Sidecars sidecars, CompareRules rules) {
    health.note(result);
    rows.put(result.spec(), result.judgement());
    if (result.judgement().equals(Judgement.MATCH)) {
      Transcript answer = result.wanted().orElseThrow();
      Map<String, Optional<String>> described = sidecars.describe(result.spec(), answer, rules);
      files.putAll(described);
      answers.add(List.copyOf(described.values()));
    }
  }
}
