package dev.specsweep.gates.perf.measure;

import dev.specsweep.record.json.HostJson;
import dev.specsweep.record.json.OmitNull;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The JSON of {@code perf run}, and the parts that {@code perf compare} shares with it. */
public record PerfJson(
    String schema, Binary binary, HostJson host, Method protocol, List<Case> cases)
    implements ResultFile.Content {
  static final String SCHEMA = "specsweep.perf-run/1";

  /** A {@link Build}. */
  public record Binary(String name, @Nullable String revision, String sha256, long size) {}

  /** A {@link Protocol}. */
  public record Method(
      String metric,
      int warmup,
      int samples,
      boolean smoke,
      @Nullable Double injectedSlowdown,
      @Nullable Integer pin) {}

  /** A {@link Series}. */
  public record Case(
      String name,
      @Nullable String failure,
      List<String> answers,
      @Nullable Double medianMs,
      @Nullable Double p95Ms,
      List<Taken> warmup,
      List<Taken> samples) {}

  /** A {@link Sample}. The last three are a self-timed case's own. */
  public record Taken(
      @Nullable Double wallMs,
      @Nullable Double cpuMs,
      long peakRssKib,
      @OmitNull @Nullable List<@Nullable Double> nsPerOp,
      @OmitNull @Nullable Long iterations,
      @OmitNull @Nullable Long bytes) {}
}
