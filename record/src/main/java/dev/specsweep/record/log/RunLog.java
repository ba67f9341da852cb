package dev.specsweep.record.log;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.specsweep.classifier.Judgement;
import dev.specsweep.classifier.RecordVersion;
import dev.specsweep.classifier.text.Lines;
import dev.specsweep.limits.Fault;
import dev.specsweep.limits.Folders;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.limits.os.ProcFiles;
import dev.specsweep.record.files.FolderLock;
import dev.specsweep.record.json.HostJson;
import dev.specsweep.record.json.Json;
import dev.specsweep.record.store.Row;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.record.text.TextFiles;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The folder of one sweep. Lines are appended whole, as each spec ends, so a sweep that is killed
 * can go on from them.
 */
public final class RunLog implements AutoCloseable {

  public static final String MEASUREMENTS = "measurements.jsonl";

  public static final String ROWS = "rows.tsv";

  private static final String FLAKY = "flaky.tsv";

  private static final String REFERENCE_WORKS = "reference-works";

  private static final String STALE_CACHE = "stale-cache";

  private static final String SIZE = "size";

  static final String SWEEP = "sweep.json";
  static final String HOST = "host.json";
  static final String SUMMARY = "summary.json";

  private final Path folder;
  private final Optional<FolderLock> live;
  private final OutputStream measurements;
  private final OutputStream rows;
  private final KeptOutput output;
  private @Nullable OutputStream flaky;
  private RecordVersion version;

  /** Opens the log in a folder, to add to it. A work folder must be open. */
  public RunLog(Path folder) {
    this.folder = folder;
    this.output = new KeptOutput(folder);
    output.resume();
    this.version = Files.exists(folder.resolve(SWEEP)) ? versionOf(folder) : RecordVersion.NEWEST;
    this.live = FolderLock.tryLock(folder, false);
    this.measurements = openAfterLastLine(folder.resolve(MEASUREMENTS));
    this.rows = openAfterLastLine(folder.resolve(ROWS));
  }

  /** Opens a file to append to, less any line that a kill or a full disk cut short. */
  private static OutputStream openAfterLastLine(Path file) {
    try {
      if (Files.exists(file)) {
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
          channel.truncate(OsText.encode(wholeLines(file)).length);
        }
      }
      return Files.newOutputStream(file, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    } catch (IOException e) {
      throw Fault.io("write", file, e);
    }
  }

  private static String wholeLines(Path file) throws IOException {
    String text = OsText.decode(Files.readAllBytes(file));
    return text.substring(0, text.lastIndexOf('\n') + 1);
  }

  public Path folder() {
    return folder;
  }

  /** Writes what the sweep is of, and the facts of its host. */
  public void begin(LogManifest sweep, HostJson host) {
    version = sweep.format();
    TextFiles.write(folder.resolve(HOST), Json.document(host));
    TextFiles.write(folder.resolve(SWEEP), Json.document(sweep));
  }

  /** Marks the sweep as complete. */
  public void end(SummaryFigures summary) {
    TextFiles.write(
        folder.resolve(SIZE),
        output.size()
            + Folders.size(folder.resolve(MEASUREMENTS))
            + Folders.size(folder.resolve(ROWS))
            + "\n");
    TextFiles.write(folder.resolve(SUMMARY), Json.document(summary));
  }

  /** What {@link #begin} wrote in a log whose sweep began and never ended. */
  public static Optional<LogManifest> unfinished(Path folder) {
    return hasEnded(folder) ? Optional.empty() : LogManifest.in(folder);
  }

  public static boolean hasEnded(Path folder) {
    return Files.exists(folder.resolve(SUMMARY));
  }

  /** Drops the rows so far, so that none can be resumed. */
  public void discardRows() {
    Folders.writeForAll(folder.resolve(ROWS), new byte[0]);
  }

  /** The rows that are in the log so far. A line that is damaged is left out, and so run again. */
  public SortedMap<SpecId, Judgement> rows() {
    return rows(folder, version);
  }

  private static RecordVersion versionOf(Path folder) {
    return LogManifest.in(folder).map(LogManifest::format).orElse(RecordVersion.V1);
  }

  static SortedMap<SpecId, Judgement> rows(Path folder, RecordVersion version) {
    return read(folder.resolve(ROWS), version);
  }

  /** The rows that the flaky specs so far would have had. */
  public SortedMap<SpecId, Judgement> flaky() {
    return flaky(folder, version);
  }

  static SortedMap<SpecId, Judgement> flaky(Path folder, RecordVersion version) {
    return Files.exists(folder.resolve(FLAKY))
        ? read(folder.resolve(FLAKY), version)
        : new TreeMap<>();
  }

  private static SortedMap<SpecId, Judgement> read(Path file, RecordVersion version) {
    RowEntries entries = new RowEntries(version);
    try {
      Lines.of(wholeLines(file)).forEach(entries::read);
    } catch (IOException e) {
      throw Fault.io("read", file, e);
    }
    return entries.rows();
  }

  /** Notes what a flaky spec did. */
  public void addFlaky(SpecId spec, Judgement row) {
    if (flaky == null) {
      flaky = openAfterLastLine(folder.resolve(FLAKY));
    }
    append(flaky, FLAKY, RowEntries.write(new Row(spec, row), Map.of(), version));
  }

  public void add(List<Measurement> runs) {
    append(measurements, MEASUREMENTS, runs.stream().map(Json::line).collect(joining()));
  }

  public void add(Row row) {
    add(row, Map.of());
  }

  /**
   * Adds a job's row and those of the cases that it reported, so that all or none are read back.
   */
  public void add(Row row, Map<String, Judgement> cases) {
    append(rows, ROWS, RowEntries.write(row, cases, version));
  }

  private void append(OutputStream file, String name, String lines) {
    try {
      file.write(lines.getBytes(UTF_8));
    } catch (IOException e) {
      throw Fault.io("write", folder.resolve(name), e);
    }
  }

  /** Notes that the reference was seen to work, so that the rows can be resumed. */
  public void noteReferenceWorks(boolean succeeded) {
    TextFiles.write(folder.resolve(REFERENCE_WORKS), succeeded ? "" : "no run succeeded\n");
  }

  public boolean referenceSucceeded() {
    return TextFiles.holds(folder.resolve(REFERENCE_WORKS), "");
  }

  public boolean referenceWorks() {
    return Files.exists(folder.resolve(REFERENCE_WORKS));
  }

  /** Notes that rows may rest on wrong answers from the cache, so that none can be resumed. */
  public void noteStaleCache() {
    TextFiles.write(folder.resolve(STALE_CACHE), "");
  }

  public boolean hadStaleCache() {
    return Files.exists(folder.resolve(STALE_CACHE));
  }

  /** The bytes that a log takes on disk. One that ended says so itself, which spares a walk. */
  static long size(Path folder) {
    return ProcFiles.number(ProcFiles.read(OsText.of(folder.resolve(SIZE))), "")
        .orElseGet(() -> KeptOutput.sizeOnDisk(folder));
  }

  /** Whether a log has an entry of this name. */
  public static boolean owns(String name) {
    return Set.of(
            MEASUREMENTS,
            ROWS,
            FLAKY,
            CheckNotes.FILE,
            KeptOutput.FOLDER,
            KeptOutput.FULL,
            SIZE,
            REFERENCE_WORKS,
            STALE_CACHE,
            SWEEP,
            HOST,
            SUMMARY)
        .contains(name);
  }

  /** Adds all of another log, with its workers numbered from after those that this one has. */
  public void absorb(FinishedLog other, int workersBefore) {
    other.measurements(run -> add(List.of(run.byWorker(workersBefore + run.worker()))));
    other.flaky().forEach(this::addFlaky);
    other
        .rows()
        .forEach(
            (spec, judgement) -> {
              add(new Row(spec, judgement));
              if (!judgement.isMatch()) {
                output().copyFrom(other.output(), spec);
              }
            });
  }

  public KeptOutput output() {
    return output;
  }

  @Override
  public void close() {
    live.ifPresent(FolderLock::close);
    try (measurements;
        rows;
        OutputStream ifAny = flaky) {
      measurements.flush();
    } catch (IOException e) {
      throw Fault.io("write in", folder, e);
    }
  }
}
