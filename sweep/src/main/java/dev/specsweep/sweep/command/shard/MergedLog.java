package dev.specsweep.sweep.command.shard;

import dev.specsweep.classifier.Judgement;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.log.FinishedLog;
import dev.specsweep.record.log.LogManifest;
import dev.specsweep.record.log.RunLog;
import dev.specsweep.record.log.StateFolder;
import dev.specsweep.record.log.SummaryFigures;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.record.store.Tally;
import dev.specsweep.sweep.config.Isolation;
import dev.specsweep.sweep.config.Spelling;
import dev.specsweep.sweep.results.Summary;
import java.nio.file.Path;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One log from the shards' logs. They ran side by side, so times by the clock are the longest, and
 * the rest are sums.
 */
final class MergedLog {
  private MergedLog() {}

  static Summary write(
      StateFolder state,
      Instant now,
      List<ShardFolder> shards,
      SortedMap<SpecId, Judgement> rows,
      List<String> doubts,
      SummaryFigures.@Nullable Explained explained) {
    List<FinishedLog> logs = shards.stream().map(ShardFolder::log).toList();
    try (RunLog log = state.newLog("merge", now)) {
      log.begin(
          LogManifest.ofMerge(state, now.toString(), shards.get(0).header(), logs.size()),
          logs.get(0).host().withCores(logs.stream().mapToInt(one -> one.host().cores()).sum()));
      int workers = 0;
      for (FinishedLog one : logs) {
        log.absorb(one, workers);
        workers += one.summary().workers();
      }
      SummaryFigures figures =
          combine(
              logs.stream().map(FinishedLog::summary).toList(),
              rows,
              workers,
              log.folder(),
              doubts,
              explained);
      log.end(figures);
      return new Summary(rows, figures);
    }
  }

  private static SummaryFigures combine(
      List<SummaryFigures> parts,
      SortedMap<SpecId, Judgement> rows,
      int workers,
      Path log,
      List<String> doubts,
      SummaryFigures.@Nullable Explained explained) {
    List<String> warnings =
        Stream.concat(parts.stream().flatMap(part -> part.allWarnings().stream()), doubts.stream())
            .distinct()
            .toList();
    Map<String, Long> phases = new LinkedHashMap<>();
    Map<String, SummaryFigures.Cpu> cpu = new LinkedHashMap<>();
    for (SummaryFigures part : parts) {
      part.phasesMs().forEach((phase, millis) -> phases.merge(phase, millis, Math::max));
      part.cpu().forEach((name, time) -> cpu.merge(name, time, SummaryFigures.Cpu::plus));
    }
    Tally files = Tally.of(rows, false);
    List<String> modes = parts.stream().map(SummaryFigures::isolation).distinct().toList();
    return new SummaryFigures(
        files.total(),
        files.byName(),
        SummaryFigures.Cases.of(rows),
        0,
        parts.stream()
            .map(SummaryFigures::shortCuts)
            .filter(Objects::nonNull)
            .reduce(Integer::sum)
            .orElse(null),
        parts.stream()
            .flatMap(part -> part.nearBounds().stream())
            .sorted(SummaryFigures.NearBound.BY_SPEC)
            .toList(),
        cpu,
        null,
        phases,
        parts.stream().mapToLong(SummaryFigures::elapsedMs).max().orElse(0),
        workers,
        modes.size() == 1 ? modes.get(0) : Spelling.of(Isolation.AUTO),
        OsText.of(log),
        warnings.isEmpty() ? null : warnings,
        explained,
        parts.get(0).platform(),
        parts.stream()
            .map(SummaryFigures::timeScale)
            .filter(Objects::nonNull)
            .max(Double::compare)
            .orElse(null));
  }
}
