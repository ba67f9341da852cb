package dev.specsweep.sweep.engine;

import dev.specsweep.classifier.CompareRules;
import dev.specsweep.classifier.Judgement;
import dev.specsweep.classifier.Side;
import dev.specsweep.classifier.Transcript;
import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.limits.Fault;
import dev.specsweep.limits.WorkFolder;
import dev.specsweep.record.store.SweepRecord;
import dev.specsweep.record.store.TextFiles;
import dev.specsweep.sweep.config.SweepConfig;
import dev.specsweep.sweep.discovery.Selection;
import dev.specsweep.sweep.format.Blessing;
import dev.specsweep.sweep.format.Sidecars;
import dev.specsweep.sweep.pool.Result;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;

/** {@code bless}: stores the reference's answers beside the specs. */
public final class Bless {
  /**
   * What came of it.
   *
   * @param changed the sidecars that were written or removed
   * @param unanswered the specs on which the reference gave no answer, and why
   */
  public record Report(
      int blessed, List<String> changed, SortedMap<String, Judgement> unanswered) {}

  private final SortedMap<String, Optional<String>> files = SweepRecord.bySpec();
  private final SortedMap<String, Judgement> rows = SweepRecord.bySpec();
  private final ReferenceHealth health = new ReferenceHealth(true, false, () -> {});

  private final Set<List<Optional<String>>> answers = new HashSet<>();
  private boolean anySucceeded;

  private Bless() {}

  public static Report run(Project given, List<String> paths, int workers, Context context) {
    SweepConfig config = given.config();
    if (!config.interpreters().containsKey(Side.REFERENCE)) {
      throw config.file().root().table("reference").missing("command", "[\"bash\", \"{spec}\"]");
    }
    if (!given.format().runsAsConfigured()) {
      throw config
          .file()
          .root()
          .table("suite")
          .bad(
              "format",
              "its specs hold their own answers, so there is nothing to bless; use `specsweep run`");
    }
    Sidecars sidecars = Sidecars.of(config);
    Project project = new Project(given.caller(), config, new Blessing(sidecars));
    Selection selection = project.select(paths);
    requireOwnSidecars(paths.isEmpty() ? selection.specs() : project.select(List.of()).specs());
    Bless bless = new Bless();
    try (WorkFolder work = WorkFolder.open(context.caller().environment())) {
      Sweep sweep = new Sweep(work, project, selection.suite(), context, new Stopwatch());
      List<String> specs =
          selection.specs().stream()
              .filter(spec -> config.settingsOf(spec).skip().isEmpty())
              .toList();
      sweep.runShowing(
          "", specs, workers, result -> bless.note(result, sidecars, config.compare()));
    }
    if (selection.full()) {
      bless.health.state().requireSomethingCompared(bless.rows.values());
    }
    if (bless.answers.size() == 1
        && !bless.anySucceeded
        && bless.rows.size() >= ReferenceHealth.SEVERAL) {
      // Its messages differ, but they would not be stored, and any broken subject would match the
      // rest.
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

  private static void requireOwnSidecars(List<String> specs) {
    Map<String, String> byStem = new HashMap<>();
    for (String spec : specs) {
      String other = byStem.put(Sidecars.stem(spec), spec);
      if (other != null) {
        throw new Fault(
            Escapes.escape(other)
                + " and "
                + Escapes.escape(spec)
                + " would share their sidecars; rename or exclude one");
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
      anySucceeded |= answer.succeeded();
    }
  }
}
