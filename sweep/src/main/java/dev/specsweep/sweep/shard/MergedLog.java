package dev.specsweep.sweep.shard;

import com.fasterxml.jackson.databind.JsonNode;
import dev.specsweep.classifier.Judgement;
import dev.specsweep.classifier.Side;
import dev.specsweep.limits.ByteSize;
import dev.specsweep.limits.CpuTime;
import dev.specsweep.limits.os.HostFacts;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.log.RunLog;
import dev.specsweep.record.log.StateFolder;
import dev.specsweep.record.report.Json;
import dev.specsweep.sweep.config.Isolation;
import dev.specsweep.sweep.config.Spelling;
import dev.specsweep.sweep.engine.NearBound;
import dev.specsweep.sweep.engine.Summary;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One log from the shards' logs. They ran side by side, so times by the clock are the longest, and
 * the rest are sums.
 */
final class MergedLog {
  private final List<ShardFolder> shards;

  private MergedLog(List<ShardFolder> shards) {
    this.shards = shards;
  }

  static Summary write(
      StateFolder state, List<ShardFolder> shards, SortedMap<String, Judgement> rows) {
    MergedLog merged = new MergedLog(shards);
    try (RunLog log = state.newLog("merge", Instant.now())) {
      JsonNode host = shards.get(0).log().host();
      int cores = shards.stream().mapToInt(shard -> shard.log().host().path("cores").asInt()).sum();
      log.begin(
          Json.object("command", "merge", "shards", shards.size()),
          new HostFacts(
              host.path("system").asText(),
              host.path("architecture").asText(),
              host.path("java").asText(),
              cores,
              new ByteSize(host.path("memory_kib").asLong() << 10),
              host.path("load").asDouble()));
      int workers = 0;
      for (ShardFolder shard : shards) {
        log.absorb(shard.log(), workers);
        workers += shard.log().summary().path("workers").asInt();
      }
      Summary summary = merged.summary(rows, workers, log.folder());
      log.end(summary.json());
      return summary;
    }
  }

  private Stream<JsonNode> each(String pointer) {
    return shards.stream().map(shard -> shard.log().summary().at(pointer));
  }

  private Duration total(String pointer) {
    return Duration.ofMillis(each(pointer).mapToLong(JsonNode::asLong).sum());
  }

  private CpuTime cpu(String part) {
    return new CpuTime(total("/cpu/" + part + "/user_ms"), total("/cpu/" + part + "/system_ms"));
  }

  private Duration longest(String pointer) {
    return Duration.ofMillis(each(pointer).mapToLong(JsonNode::asLong).max().orElse(0));
  }

  private Summary summary(SortedMap<String, Judgement> rows, int workers, Path log) {
    Map<String, Duration> phases = new LinkedHashMap<>();
    each("/phases_ms")
        .forEach(
            some ->
                some.fieldNames()
                    .forEachRemaining(
                        phase -> phases.computeIfAbsent(phase, it -> longest("/phases_ms/" + it))));
    List<NearBound> near = new ArrayList<>();
    each("/near_bounds").forEach(some -> some.forEach(one -> near.add(NearBound.of(one))));
    near.sort(Comparator.comparing(NearBound::spec, OsText.BYTE_ORDER));
    Set<String> modes = each("/isolation").map(JsonNode::asText).collect(Collectors.toSet());
    return new Summary(
        rows,
        0,
        near,
        Map.of(
            Side.SUBJECT, cpu(Side.SUBJECT.label()), Side.REFERENCE, cpu(Side.REFERENCE.label())),
        cpu("harness"),
        Optional.empty(),
        longest("/elapsed_ms"),
        phases,
        workers,
        modes.size() == 1
            ? Spelling.choose(modes.iterator().next(), Isolation.class)
            : Isolation.AUTO,
        log);
  }
}
