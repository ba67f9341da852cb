package dev.specsweep.sweep.shard;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.specsweep.classifier.Judgement;
import dev.specsweep.limits.Fault;
import dev.specsweep.limits.WorkFolder;
import dev.specsweep.limits.os.Caller;
import dev.specsweep.record.diff.Move;
import dev.specsweep.record.store.RecordFolder;
import dev.specsweep.record.store.SweepRecord;
import dev.specsweep.sweep.config.ConfigFile;
import dev.specsweep.sweep.engine.Checking;
import dev.specsweep.sweep.engine.Context;
import dev.specsweep.sweep.engine.Project;
import dev.specsweep.sweep.engine.RecordLock;
import dev.specsweep.sweep.engine.Recording;
import dev.specsweep.sweep.engine.ReferenceHealth;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.stream.IntStream;

/** {@code merge}: all the shards of one sweep, as if one machine had run it. */
public final class Merge {
  private final ConfigFile config;
  private final List<ShardFolder> shards;
  private final SortedMap<String, Judgement> rows = SweepRecord.bySpec();

  /**
   * Reads shards.
   *
   * @throws Fault unless they are the whole of one sweep of this config
   */
  public Merge(ConfigFile config, List<Path> folders, Caller caller) {
    this.config = config;
    this.shards =
        folders.stream()
            .map(folder -> ShardFolder.read(folder, caller.show(folder)))
            .sorted(Comparator.comparing(folder -> folder.shard().index()))
            .toList();
    requireOneSweep();
    requireEachOnce();
    shards.forEach(shard -> rows.putAll(shard.log().rows()));
    if (isFull()) {
      requireCurrent(caller);
      shards.stream()
          .map(shard -> ReferenceHealth.State.of(shard.manifest().path("reference")))
          .reduce(ReferenceHealth.State::plus)
          .orElseThrow()
          .requireSomethingCompared(rows.values());
    }
  }

  private ShardFolder first() {
    return shards.get(0);
  }

  private boolean isFull() {
    return first().manifest().path("full").asBoolean();
  }

  private void requireOneSweep() {
    for (ShardFolder shard : shards) {
      if (shard.shard().count() != first().shard().count()) {
        throw new Fault(
            first().name()
                + " is shard "
                + first().shard()
                + ", but "
                + shard.name()
                + " is "
                + shard.shard()
                + "; merge the shards of one split");
      }
      for (Map.Entry<String, JsonNode> part : first().manifest().path("same").properties()) {
        if (!part.getValue().equals(shard.manifest().path("same").path(part.getKey()))) {
          throw new Fault(
              first().name()
                  + " and "
                  + shard.name()
                  + " differ in the "
                  + part.getKey()
                  + "; run every shard from one commit and one build");
        }
      }
    }
    if (!first().manifest().at("/same/config").asText().equals(config.digest())) {
      throw new Fault(
          first().name()
              + " was run under another config than "
              + config.name()
              + "; merge with that config, or run the shards again");
    }
  }

  /**
   * Refuses the shards of a whole sweep whose specs are no longer those of the checkout, if that
   * has them.
   */
  private void requireCurrent(Caller caller) {
    boolean hasSuite =
        config
            .root()
            .table("suite")
            .string("root")
            .map(config::resolve)
            .filter(Files::isDirectory)
            .isPresent();
    if (hasSuite
        && !Project.of(caller, config)
            .select(List.of())
            .digest()
            .equals(first().manifest().at("/same/selection").asText())) {
      throw new Fault(
          first().name()
              + " is of other specs than the suite has now; run the shards again, or merge in the checkout that they ran in");
    }
  }

  private void requireEachOnce() {
    Map<Integer, ShardFolder> byIndex = new HashMap<>();
    for (ShardFolder shard : shards) {
      ShardFolder other = byIndex.put(shard.shard().index(), shard);
      if (other != null) {
        throw new Fault(
            "shard "
                + shard.shard()
                + " is repeated, in "
                + other.name()
                + " and "
                + shard.name()
                + "; name each once");
      }
    }
    int count = first().shard().count();
    List<String> missing =
        IntStream.rangeClosed(1, count)
            .filter(index -> !byIndex.containsKey(index))
            .mapToObj(index -> index + "/" + count)
            .toList();
    if (!missing.isEmpty()) {
      throw new Fault(
          "missing shards: "
              + missing.stream().limit(20).collect(joining(", "))
              + (missing.size() > 20 ? " and more" : "")
              + "; run them, and name their folders too");
    }
  }

  private boolean covers(String spec) {
    return isFull() || rows.containsKey(spec);
  }

  /** Replaces the record. The caller holds its lock. */
  Recording.Report writeLocked(Context context) {
    RecordFolder folder = config.record();
    Optional<SweepRecord> old = folder.read();
    Recording.requireMixable(folder, old, first().header(), isFull());
    return Recording.write(
        folder,
        old,
        first().header(),
        this::covers,
        MergedLog.write(config.state(), shards, rows),
        context);
  }

  public Recording.Report write(Context context) {
    try (WorkFolder work = WorkFolder.open(context.caller().environment());
        RecordLock lock = RecordLock.toWrite(config.record())) {
      return writeLocked(context);
    }
  }

  /** Compares with the record. Nothing is repeated, as this machine may have no interpreter. */
  public Checking.Report check(Context context) {
    SweepRecord record = config.record().require();
    Checking.requireComparable(config.record(), record, first().header());
    try (WorkFolder work = WorkFolder.open(context.caller().environment())) {
      return new Checking.Report(
          MergedLog.write(config.state(), shards, rows),
          Move.between(record.select(this::covers), rows).stream()
              .map(move -> new Checking.Finding(move, Optional.empty()))
              .toList());
    }
  }
}
