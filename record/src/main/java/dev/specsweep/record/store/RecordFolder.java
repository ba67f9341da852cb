package dev.specsweep.record.store;

import dev.specsweep.classifier.RecordVersion;
import dev.specsweep.limits.Fault;
import dev.specsweep.limits.Folders;
import dev.specsweep.record.text.TextFiles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/**
 * The folder that holds a record and its status page.
 *
 * @param name what messages call it
 */
public record RecordFolder(Path path, String name) {
  public static final String DEFAULT = "record";
  public static final String VERDICTS = "verdicts.tsv";
  public static final String STATUS = "STATUS.md";

  /** The folder of a named subject's record; this one, if the name is empty. */
  public RecordFolder of(String subject) {
    return subject.isEmpty()
        ? this
        : new RecordFolder(
            path.resolve(subject), name.equals(".") ? subject : name + "/" + subject);
  }

  public Path verdicts() {
    return path.resolve(VERDICTS);
  }

  public String verdictsName() {
    return name + "/" + VERDICTS;
  }

  /** The record, unless there is none yet. */
  public Optional<SweepRecord> read() {
    return Files.notExists(verdicts()) || !Files.isDirectory(path)
        ? Optional.empty()
        : Optional.of(readFile(verdicts(), verdictsName()));
  }

  /**
   * The record's format, from its first line alone; empty if there is none, or it cannot be read.
   */
  public Optional<RecordVersion> version() {
    try (InputStream in = Files.newInputStream(verdicts())) {
      return RecordFormat.versionOf(TextFiles.decode(in.readNBytes(128)));
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  /** The record, which must exist. */
  public SweepRecord require() {
    return read()
        .orElseThrow(
            () ->
                new Fault(
                    verdictsName() + ": there is no record yet; write one with `specsweep run`"));
  }

  /** Whether a file begins as a record of any format does. */
  public static boolean isRecord(Path file) {
    if (!Files.isRegularFile(file)) {
      return false;
    }
    try (InputStream in = Files.newInputStream(file)) {
      return RecordFormat.claims(TextFiles.decode(in.readNBytes(128)));
    } catch (IOException e) {
      return false;
    }
  }

  /** Reads a record file, wherever it lies. */
  public static SweepRecord readFile(Path file, String name) {
    return RecordFormat.parse(TextFiles.read(file, name, RecordFormat.LARGEST), name);
  }

  /** Refuses to go on if the status page would replace a file that a person wrote. */
  public void requireOwnStatus() {
    Path page = path.resolve(STATUS);
    String shown = name + "/" + STATUS;
    String text = Files.exists(page) ? TextFiles.read(page, shown, RecordFormat.LARGEST) : "";
    if (!text.isBlank() && !text.contains(StatusPage.MARK)) {
      TextFiles.withoutZeros(text, shown);
      throw new Fault(
          shown
              + " is not specsweep's, and would be replaced; move it, or set record.dir to another folder");
    }
  }

  /** Replaces records, and their status pages. A full disk changes none of them. */
  public static void write(Map<RecordFolder, SweepRecord> records) {
    Map<Path, String> files = new LinkedHashMap<>();
    records.forEach(
        (folder, record) -> {
          files.put(folder.verdicts(), RecordFormat.write(record));
          files.put(folder.path.resolve(STATUS), StatusPage.render(record));
          folder.requireOwnStatus();
          Folders.create(folder.path);
        });
    TextFiles.replace(files);
  }

  /** Removes what a write that was killed has left. The caller holds the folder's lock. */
  public void discardDrafts() {
    TextFiles.discardDraft(verdicts());
    TextFiles.discardDraft(path.resolve(STATUS));
  }
}
