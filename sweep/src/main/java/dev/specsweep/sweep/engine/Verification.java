package dev.specsweep.sweep.engine;

import dev.specsweep.classifier.Channel;
import dev.specsweep.classifier.Judgement;
import dev.specsweep.classifier.Side;
import dev.specsweep.classifier.Verdict;
import dev.specsweep.limits.WorkFolder;
import dev.specsweep.record.log.RunLog;
import dev.specsweep.record.store.SweepRecord;
import dev.specsweep.sweep.discovery.Selection;
import dev.specsweep.sweep.pool.Observer;
import dev.specsweep.sweep.pool.Result;
import dev.specsweep.sweep.pool.Shortcuts;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SortedMap;
import java.util.concurrent.ConcurrentHashMap;

/** {@code verify}: sweeps several times, at different worker counts and in different orders. */
public final class Verification {
  /**
   * One of the rows that a spec got.
   *
   * @param rounds the rounds that gave it, counted from 1
   * @param output each side's output in the first of them
   */
  public record Variant(
      Judgement judgement, List<Integer> rounds, Map<Side, Map<Channel, String>> output) {
    public String text(Side side, Channel channel) {
      return output.getOrDefault(side, Map.of()).getOrDefault(channel, "");
    }
  }

  /**
   * What came of a verification.
   *
   * @param unstable the specs that got more than one row
   */
  public record Report(List<Summary> rounds, SortedMap<String, List<Variant>> unstable) {}

  private final Map<String, List<Variant>> seen = new ConcurrentHashMap<>();
  private final List<RunLog> logs = new ArrayList<>();

  private Verification() {}

  /** Sweeps once for each of the worker counts. */
  public static Report run(
      Project project, List<String> paths, List<Integer> workers, Context context) {

    Selection selection = project.select(paths);
    Verification verification = new Verification();
    try (WorkFolder work = WorkFolder.open(context.caller().environment())) {
      Sweep sweep = new Sweep(work, project, selection.suite(), context, new Stopwatch());
      List<Summary> rounds = new ArrayList<>();
      for (int round = 1; round <= workers.size(); round++) {
        rounds.add(verification.round(sweep, selection, round, workers));
      }
      return new Report(rounds, verification.unstable());
    } finally {
      verification.logs.forEach(RunLog::close); // While a log is open, nothing prunes it.
    }
  }

  private Summary round(Sweep sweep, Selection selection, int round, List<Integer> counts) {
    int workers = counts.get(round - 1);
    List<String> order = new ArrayList<>(selection.specs());
    if (round == 2) {
      Collections.reverse(order);
    } else if (round > 2) {
      Collections.shuffle(order, new Random(round));
    }
    RunLog log = Pass.newLog(sweep, "verify", workers, Map.of());
    logs.add(log);
    String title = "round " + round + " of " + counts.size() + ", -j " + workers;
    Summary summary =
        new Pass(sweep, log, workers, new Stopwatch().zero(false))
            .run(
                title,
                order,
                selection.full(),
                Observer.ofResults(result -> note(result, round, log)),
                Shortcuts.NONE);
    log.end(summary.json());
    return summary;
  }

  private void note(Result result, int round, RunLog log) {
    List<Variant> variants = seen.computeIfAbsent(result.spec(), spec -> new ArrayList<>());
    for (Variant variant : variants) {
      if (variant.judgement().equals(result.judgement())) {
        variant.rounds().add(round);
        return;
      }
    }
    variants.add(new Variant(result.judgement(), new ArrayList<>(List.of(round)), Map.of()));
    if (result.judgement().verdict() == Verdict.MATCH) {
      Pass.keepOutput(log, result); // The pass keeps the others' itself.
    }
  }

  private SortedMap<String, List<Variant>> unstable() {
    SortedMap<String, List<Variant>> unstable = SweepRecord.bySpec();
    seen.forEach(
        (spec, variants) -> {
          if (variants.size() > 1) {
            unstable.put(
                spec, variants.stream().map(variant -> withOutput(spec, variant)).toList());
          }
        });
    return unstable;
  }

  private Variant withOutput(String spec, Variant variant) {
    RunLog log = logs.get(variant.rounds().get(0) - 1);
    Map<Side, Map<Channel, String>> output = new EnumMap<>(Side.class);
    for (Side side : Side.values()) {
      output.put(side, log.output(spec, side));
    }
    return new Variant(variant.judgement(), variant.rounds(), output);
  }
}
