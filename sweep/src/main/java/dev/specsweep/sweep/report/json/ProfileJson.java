package dev.specsweep.sweep.report.json;

import dev.specsweep.record.json.OmitNull;
import dev.specsweep.record.log.SummaryFigures;
import dev.specsweep.record.report.Profile;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** {@code profile}. */
public record ProfileJson(
    String command,
    int total,
    int cores,
    long elapsedMs,
    Map<String, Long> phasesMs,
    Map<String, SummaryFigures.Cpu> cpu,
    List<Load> workers,
    List<Cost> specs,
    List<Cost> groups,
    @Nullable Long otherCpuMs,
    int cachedRuns,
    int discardedRuns,
    @OmitNull @Nullable Map<String, String> limits) {
  /** How one worker spent the time. */
  public record Load(int worker, long runningMs, long idleMs) {}

  /** What a spec or a group took. */
  public record Cost(String name, long wallMs, long subjectCpuMs, long referenceCpuMs) {
    static Cost of(Profile.Cost cost) {
      return new Cost(
          cost.name(),
          cost.elapsed().toMillis(),
          cost.subject().toMillis(),
          cost.reference().toMillis());
    }
  }

  public static ProfileJson of(Profile profile, Map<String, String> limits) {
    SummaryFigures figures = profile.figures();
    List<Load> workers = new ArrayList<>();
    profile
        .workers()
        .forEach(
            (worker, busy) ->
                workers.add(new Load(worker, busy.toMillis(), profile.idle(busy).toMillis())));
    return new ProfileJson(
        profile.command(),
        profile.files(),
        profile.cores(),
        figures.elapsedMs(),
        figures.phasesMs(),
        profile.cpu(),
        workers,
        profile.costliestSpecs().stream().map(Cost::of).toList(),
        profile.costliestGroups().stream().map(Cost::of).toList(),
        figures.otherCpuMs(),
        profile.cachedRuns(),
        profile.discardedRuns(),
        limits.isEmpty() ? null : limits);
  }
}
