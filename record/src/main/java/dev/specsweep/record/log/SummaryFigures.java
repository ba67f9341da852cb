package dev.specsweep.record.log;

import dev.specsweep.classifier.Judgement;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.host.CpuTime;
import dev.specsweep.record.json.OmitNull;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.record.store.Tally;
import java.time.Duration;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * {@code summary.json}: what a sweep found and cost.
 *
 * @param total how many rows of files there are
 * @param resumed how many of the rows came from an earlier, interrupted sweep
 * @param shortCuts how many specs had their rows confirmed by the cache or a batch
 * @param cpu of the subject, the reference and the {@link #HARNESS}. The last two are those of all
 *     subjects
 * @param otherCpuMs that of the machine's other processes, where the system says
 * @param warnings why some rows may prove less than they seem to
 */
public record SummaryFigures(
    int total,
    Map<String, Integer> counts,
    @OmitNull @Nullable Cases cases,
    int resumed,
    @OmitNull @Nullable Integer shortCuts,
    List<NearBound> nearBounds,
    Map<String, Cpu> cpu,
    @Nullable Long otherCpuMs,
    Map<String, Long> phasesMs,
    long elapsedMs,
    int workers,
    String isolation,
    String log,
    @OmitNull @Nullable List<String> warnings,
    @OmitNull @Nullable Explained explained,
    @OmitNull @Nullable String platform,
    @OmitNull @Nullable Double timeScale) {
  public static final String HARNESS = "harness";

  /** The name of the phase in which specs run. */
  public static final String RUNS = "runs";

  /**
   * A run that used more than half of a bound that did not stop it. Its row could move on another
   * day.
   */
  public record NearBound(String spec, String side, String bound, int percent) {
    public static final Comparator<NearBound> BY_SPEC =
        Comparator.comparing(NearBound::spec, OsText.BYTE_ORDER);
  }

  /**
   * What the config's {@code known} and {@code flaky} entries came to.
   *
   * @param known how many rows that fail have a reason
   */
  public record Explained(int known, List<ClosedGap> closed, List<Flaky> flaky) {
    public static @Nullable Explained of(
        int known, List<ClosedGap> closed, SortedMap<SpecId, Judgement> flaky) {
      return known == 0 && closed.isEmpty() && flaky.isEmpty()
          ? null
          : new Explained(
              known,
              closed,
              flaky.entrySet().stream()
                  .map(
                      row ->
                          new Flaky(
                              row.getKey().name(),
                              row.getValue().verdict().name(),
                              row.getValue().cause().text()))
                  .toList());
    }
  }

  /**
   * A {@code known} entry whose rows all match, by its file and line.
   *
   * @param shared whether it holds for other subjects too, which may still need it
   */
  public record ClosedGap(String place, String reason, boolean shared) {}

  /** The row that a flaky spec would have had this time. */
  public record Flaky(String spec, String verdict, String cause) {}

  /** How many rows of cases there are, and how many of each verdict. */
  public record Cases(int total, Map<String, Integer> counts) {
    public static @Nullable Cases of(Map<SpecId, Judgement> rows) {
      Tally tally = Tally.of(rows, true);
      return tally.total() == 0 ? null : new Cases(tally.total(), tally.byName());
    }
  }

  /** CPU time, in the program and in the kernel. */
  public record Cpu(long userMs, long systemMs) {
    public static Cpu of(CpuTime time) {
      return new Cpu(time.user().toMillis(), time.system().toMillis());
    }

    public Cpu plus(Cpu other) {
      return new Cpu(userMs + other.userMs, systemMs + other.systemMs);
    }

    public long totalMs() {
      return userMs + systemMs;
    }
  }

  /** The CPU time of one sweep, from the figures of its subjects, by their names. */
  public static Map<String, Cpu> cpuOf(Map<String, SummaryFigures> subjects) {
    Map<String, Cpu> parts = new LinkedHashMap<>();
    subjects.forEach(
        (name, own) ->
            parts.put(
                name.isEmpty() ? Measurement.SUBJECT : name,
                own.cpu.getOrDefault(Measurement.SUBJECT, new Cpu(0, 0))));
    subjects
        .values()
        .forEach(
            own ->
                own.cpu.forEach(
                    (name, time) -> {
                      if (!name.equals(Measurement.SUBJECT)) {
                        parts.put(name, time);
                      }
                    }));
    return parts;
  }

  /** These figures for a folder that goes to other machines, with its texts masked. */
  public SummaryFigures masked(UnaryOperator<String> hide) {
    return new SummaryFigures(
        total,
        counts,
        cases,
        resumed,
        shortCuts,
        nearBounds,
        cpu,
        otherCpuMs,
        phasesMs,
        elapsedMs,
        workers,
        isolation,
        hide.apply(log),
        warnings == null ? null : warnings.stream().map(hide).toList(),
        explained == null
            ? null
            : new Explained(
                explained.known,
                explained.closed.stream()
                    .map(gap -> new ClosedGap(hide.apply(gap.place), gap.reason, gap.shared))
                    .toList(),
                explained.flaky),
        platform,
        timeScale);
  }

  public Duration elapsed() {
    return Duration.ofMillis(elapsedMs);
  }

  public List<String> allWarnings() {
    return warnings == null ? List.of() : warnings;
  }
}
