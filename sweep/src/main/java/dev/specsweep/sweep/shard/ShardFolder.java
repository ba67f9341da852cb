package dev.specsweep.sweep.shard;

import com.fasterxml.jackson.databind.JsonNode;
import dev.specsweep.limits.Checksum;
import dev.specsweep.limits.Fault;
import dev.specsweep.record.log.FinishedLog;
import dev.specsweep.record.log.RunLog;
import dev.specsweep.record.report.Json;
import dev.specsweep.record.store.Header;
import dev.specsweep.record.store.RecordFormat;
import dev.specsweep.record.store.SweepRecord;
import dev.specsweep.record.store.TextFiles;
import dev.specsweep.sweep.engine.ReferenceHealth;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The folder of a shard that ended: its log, and a manifest that was written last and vouches for
 * it.
 *
 * @param name what messages call it
 */
record ShardFolder(String name, FinishedLog log, JsonNode manifest) {
  static final String MANIFEST = "shard.json";

  private static final int VERSION = 1;
  private static final List<String> VOUCHED = List.of(RunLog.ROWS, RunLog.MEASUREMENTS);

  /**
   * Marks a shard's folder as whole.
   *
   * @param same digests of all that the shards of one sweep must have in common
   */
  static void seal(
      Path folder,
      Shard shard,
      Header header,
      boolean full,
      Map<String, String> same,
      ReferenceHealth.State reference) {
    Map<String, @Nullable Object> manifest =
        Json.object(
            "format",
            VERSION,
            "shard",
            shard.toString(),
            "full",
            full,
            "same",
            same,
            "header",
            RecordFormat.write(new SweepRecord(header, SweepRecord.bySpec())),
            "reference",
            reference.json());
    VOUCHED.forEach(file -> manifest.put(file, Checksum.ofAll(folder.resolve(file))));
    TextFiles.replace(folder.resolve(MANIFEST), Json.document(manifest));
  }

  static ShardFolder read(Path folder, String name) {
    if (!Files.isDirectory(folder)) {
      throw new Fault(
          name
              + ": the shard is missing, as there is no such folder; check the name, or run that shard");
    }
    Fault truncated = new Fault(name + ": the shard is truncated, or never ended; run it again");
    JsonNode manifest =
        RunLog.document(folder, MANIFEST)
            .filter(it -> it.has("format"))
            .orElseThrow(() -> truncated);
    if (manifest.path("format").asInt() > VERSION) {
      throw new Fault(name + ": a newer release wrote this shard; upgrade specsweep");
    }
    for (String file : VOUCHED) {
      if (Files.notExists(folder.resolve(file))
          || !Checksum.ofAll(folder.resolve(file)).equals(manifest.path(file).asText())) {
        throw truncated;
      }
    }
    return new ShardFolder(name, FinishedLog.in(folder).orElseThrow(() -> truncated), manifest);
  }

  Shard shard() {
    try {
      return Shard.parse(manifest.path("shard").asText());
    } catch (IllegalArgumentException e) {
      throw new Fault(name + ": the shard's manifest is damaged; run it again", e);
    }
  }

  Header header() {
    return RecordFormat.parse(manifest.path("header").asText(), name + "/" + MANIFEST).header();
  }
}
