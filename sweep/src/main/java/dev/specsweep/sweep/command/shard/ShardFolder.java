package dev.specsweep.sweep.command.shard;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.specsweep.classifier.RecordVersion;
import dev.specsweep.limits.Fault;
import dev.specsweep.record.files.Checksum;
import dev.specsweep.record.json.Json;
import dev.specsweep.record.json.JsonReader;
import dev.specsweep.record.json.OmitNull;
import dev.specsweep.record.log.FinishedLog;
import dev.specsweep.record.log.RunLog;
import dev.specsweep.record.store.Header;
import dev.specsweep.record.store.RecordFormat;
import dev.specsweep.record.store.SweepRecord;
import dev.specsweep.record.text.TextFiles;
import dev.specsweep.sweep.results.ReferenceHealth;
import dev.specsweep.sweep.results.SubjectSweep;
import dev.specsweep.sweep.results.Wants;
import dev.specsweep.sweep.spec.Selection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The folder of a shard that ended: its log, and a manifest that was written last and vouches for
 * it.
 *
 * @param name what messages call it
 */
record ShardFolder(String name, FinishedLog log, Manifest manifest) {
  static final String MANIFEST = "shard.json";
  static final String SELECTION = "selection";
  private static final int VERSION = 1;

  /**
   * {@code shard.json}, which ends in the checksums of two files.
   *
   * @param full whether the shards together are the whole suite
   * @param same digests of all that the shards of one sweep must have in common
   * @param header a record without rows
   * @param gone the rows of the record that a part of the suite covers, and whose specs are no more
   */
  record Manifest(
      int format,
      String shard,
      boolean full,
      Map<String, String> same,
      String header,
      ReferenceHealth.State reference,
      @OmitNull @Nullable Wants wants,
      @OmitNull @Nullable List<String> gone,
      @JsonProperty(RunLog.ROWS) String rows,
      @JsonProperty(RunLog.MEASUREMENTS) String measurements) {}

  /** All that a manifest of any version is sure to have. */
  private record Versioned(int format) {}

  /** Marks a shard's folder as whole. */
  static void seal(SubjectSweep sweep, Shard shard, Map<String, String> same) {
    Path folder = sweep.log().folder();
    Selection selection = sweep.selection();
    Manifest manifest =
        new Manifest(
            VERSION,
            shard.toString(),
            selection.full(),
            same,
            RecordFormat.write(new SweepRecord(sweep.testbed().header(), new TreeMap<>())),
            sweep.reference(),
            sweep.wants(),
            selection.full()
                ? null
                : selection
                    .gone(SweepRecord.rowsOf(sweep.testbed().project().record().read()).keySet())
                    .map(row -> row.field(RecordVersion.NEWEST))
                    .toList(),
            checksum(folder, RunLog.ROWS),
            checksum(folder, RunLog.MEASUREMENTS));
    TextFiles.replace(folder.resolve(MANIFEST), Json.document(manifest));
  }

  private static String checksum(Path folder, String file) {
    return Files.exists(folder.resolve(file)) ? Checksum.ofAll(folder.resolve(file)) : "missing";
  }

  static ShardFolder read(Path folder, String name) {
    if (!Files.isDirectory(folder)) {
      throw new Fault(
          name
              + ": the shard is missing, as there is no such folder; check the name, or run that shard");
    }
    if (JsonReader.read(folder.resolve(MANIFEST), Versioned.class)
        .filter(it -> it.format() > VERSION)
        .isPresent()) {
      throw new Fault(name + ": a newer release wrote this shard; upgrade specsweep");
    }
    return JsonReader.read(folder.resolve(MANIFEST), Manifest.class)
        .filter(
            it ->
                it.rows().equals(checksum(folder, RunLog.ROWS))
                    && it.measurements().equals(checksum(folder, RunLog.MEASUREMENTS)))
        .flatMap(
            manifest -> FinishedLog.in(folder).map(log -> new ShardFolder(name, log, manifest)))
        .orElseThrow(
            () -> new Fault(name + ": the shard is truncated, or never ended; run it again"));
  }

  Shard shard() {
    try {
      return Shard.parse(manifest.shard());
    } catch (IllegalArgumentException e) {
      throw new Fault(name + ": the shard's manifest is damaged; run it again", e);
    }
  }

  Header header() {
    return RecordFormat.parse(manifest.header(), name + "/" + MANIFEST).header();
  }
}
