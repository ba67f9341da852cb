package dev.specsweep.record.log;

import dev.specsweep.classifier.RecordVersion;
import dev.specsweep.limits.Fault;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.json.JsonReader;
import dev.specsweep.record.json.OmitNull;
import dev.specsweep.record.store.Header;
import dev.specsweep.record.store.RecordFormat;
import dev.specsweep.record.store.SweepRecord;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * {@code sweep.json}: what a log is of.
 *
 * @param log the version of the log's format
 * @param fingerprint digests of all that the rows depend on
 * @param folder where {@code run} was started, from which its {@code paths} count
 * @param failed whether it was given {@code --failed}
 * @param shards how many {@code merge} was given
 * @param config the name of the config's file
 * @param record the format of the rows
 * @param subject its name, if the config names its subjects. Their logs of one sweep have the same
 *     {@code started}
 * @param subjects all that {@code run} swept
 * @param text what {@code -k} was given, and {@code cause} what {@code --cause} was
 * @param header a record without rows
 */
public record LogManifest(
    int log,
    String command,
    @OmitNull @Nullable String started,
    @OmitNull @Nullable Integer workers,
    @OmitNull @Nullable String isolation,
    @OmitNull @Nullable Map<String, String> fingerprint,
    @OmitNull @Nullable String folder,
    @OmitNull @Nullable List<String> paths,
    @OmitNull @Nullable Boolean failed,
    @OmitNull @Nullable Integer shards,
    @OmitNull @Nullable String config,
    @OmitNull @Nullable Integer record,
    @OmitNull @Nullable String subject,
    @OmitNull @Nullable List<String> subjects,
    @OmitNull @Nullable List<String> tags,
    @OmitNull @Nullable String text,
    @OmitNull @Nullable String cause,
    @OmitNull @Nullable String header) {
  private static final int VERSION = 1;

  /** All that a log of any version is sure to have. */
  private record Versioned(int log) {}

  /** Of a sweep on this machine. */
  public static LogManifest of(
      String command,
      StateFolder state,
      String started,
      Header header,
      int workers,
      String isolation,
      Map<String, String> fingerprint) {
    return new LogManifest(
        VERSION,
        command,
        started,
        workers,
        isolation,
        fingerprint,
        null,
        null,
        null,
        null,
        // A state folder that several configs share knows each by its path, which a shard must not
        // publish.
        command.equals("shard") ? state.config().replaceFirst("(?s).*/", "") : state.config(),
        header.version().number(),
        subjectOf(state),
        null,
        null,
        null,
        null,
        RecordFormat.write(new SweepRecord(header, new TreeMap<>())));
  }

  public static LogManifest ofMerge(StateFolder state, String started, Header header, int shards) {
    return new LogManifest(
        VERSION,
        "merge",
        started,
        null,
        null,
        null,
        null,
        null,
        null,
        shards,
        state.config(),
        header.version().number(),
        subjectOf(state),
        null,
        null,
        null,
        null,
        RecordFormat.write(new SweepRecord(header, new TreeMap<>())));
  }

  private static @Nullable String subjectOf(StateFolder state) {
    return state.subject().isEmpty() ? null : state.subject();
  }

  /** These facts, and the selection that {@code --resume} needs. */
  public LogManifest selecting(
      Path from,
      List<String> given,
      List<String> tagged,
      Optional<String> part,
      Optional<String> inCause,
      boolean failedOnly,
      List<String> swept) {
    return new LogManifest(
        log,
        command,
        started,
        workers,
        isolation,
        fingerprint,
        OsText.of(from),
        given,
        failedOnly,
        shards,
        config,
        record,
        subject,
        subject == null ? null : swept,
        tagged.isEmpty() ? null : tagged,
        part.orElse(null),
        inCause.orElse(null),
        header);
  }

  /** The first release knew one format, and did not name it. */
  public RecordVersion format() {
    return RecordVersion.of(
        record == null ? 1 : Math.max(1, Math.min(record, RecordVersion.NEWEST.number())));
  }

  /** The header of the rows. The first releases did not note it. */
  public Optional<Header> parsedHeader() {
    return Optional.ofNullable(header).map(text -> RecordFormat.parse(text, RunLog.SWEEP).header());
  }

  /** The facts in a log's folder; empty if they are missing, or were cut short. */
  static Optional<LogManifest> in(Path log) {
    Path file = log.resolve(RunLog.SWEEP);
    if (JsonReader.read(file, Versioned.class).filter(it -> it.log() > VERSION).isPresent()) {
      throw new Fault(
          OsText.of(log)
              + ": a newer release wrote this log; upgrade specsweep, or delete that folder");
    }
    return JsonReader.read(file, LogManifest.class);
  }
}
