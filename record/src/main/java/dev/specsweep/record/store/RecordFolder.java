package dev.specsweep.record.store;

import dev.specsweep.limits.Fault;
import dev.specsweep.limits.Folders;
import dev.specsweep.record.text.TextFiles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The folder that holds a record and its status page.
 *
 * @param name what messages call it
 * @param platform the one whose rows lie over the record's; empty for none
 * @param hasStatus whether it keeps a status page
 * @param hasDigests whether it keeps the specs' digests
 */
public record RecordFolder(
    Path path, String name, String platform, boolean hasStatus, boolean hasDigests) {
  public static final String DEFAULT = "record";
  public static final String VERDICTS = "verdicts.tsv";
  public static final String STATUS = "STATUS.md";

  public RecordFolder(Path path, String name) {
    this(path, name, "", true, false);
  }

  public RecordFolder on(String other) {
    return new RecordFolder(path, name, other, hasStatus, hasDigests);
  }

  /** The folder of a named subject's record; this one, if the name is empty. */
  public RecordFolder of(String subject) {
    return subject.isEmpty()
        ? this
        : new RecordFolder(
            path.resolve(subject),
            name.equals(".") ? subject : name + "/" + subject,
            platform,
            hasStatus,
            hasDigests);
  }

  public Path verdicts() {
    return path.resolve(VERDICTS);
  }

  public String verdictsName() {
    return name + "/" + VERDICTS;
  }

  /** The name of the file that a sweep writes its rows to. */
  public String ownFile() {
    return platform.isEmpty() ? VERDICTS : PlatformFile.fileName(platform);
  }

  /** The record as the platform has it, unless there is none yet. */
  public Optional<SweepRecord> read() {
    requireOwnSpelling();
    return read(VERDICTS)
        .map(
            base ->
                platform.isEmpty()
                    ? base
                    : read(ownFile()).map(own -> PlatformFile.lay(own, base)).orElse(base));
  }

  private Optional<SweepRecord> read(String file) {
    return text(file).map(text -> RecordFormat.parse(text, name + "/" + file));
  }

  /** The text of one of its files, if that exists. */
  public Optional<String> text(String file) {
    return Files.notExists(path.resolve(file)) || !Files.isDirectory(path)
        ? Optional.empty()
        : Optional.of(TextFiles.read(path.resolve(file), name + "/" + file, RecordFormat.LARGEST));
  }

  /** A file system that ignores case would give one platform the rows of another. */
  private void requireOwnSpelling() {
    String file = ownFile();
    Folders.otherSpelling(path.resolve(file))
        .ifPresent(
            other -> {
              throw new Fault(
                  name
                      + "/"
                      + file
                      + " is spelt "
                      + other.getFileName()
                      + " on disk, which is another file on Linux; spell the platform as that file does, or rename the file");
            });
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

  /** Reads a record file, wherever it lies. A platform's is laid over the record beside it. */
  public static SweepRecord readFile(Path file, String name) {
    SweepRecord record = RecordFormat.parse(TextFiles.read(file, name, RecordFormat.LARGEST), name);
    return PlatformFile.isOne(record)
        ? PlatformFile.lay(
            record,
            new RecordFolder(
                    file.resolveSibling("."),
                    name.replaceFirst("/?[^/]*$", "").replaceFirst("^$", "."))
                .require())
        : record;
  }

  /**
   * Refuses to go on if the status page or the digests would replace a file that a person wrote.
   */
  public void requireOwnFiles() {
    if (hasStatus) {
      requireOwn(STATUS, StatusPage.MARK);
    }
    if (hasDigests) {
      requireOwn(SpecDigests.FILE, SpecDigests.MAGIC);
    }
  }

  private void requireOwn(String file, String mark) {
    String shown = name + "/" + file;
    String text = text(file).orElse("");
    if (!text.isBlank() && !text.contains(mark)) {
      TextFiles.withoutZeros(text, shown);
      throw new Fault(
          shown
              + " is not specsweep's, and would be replaced; move it, or set record.dir to another folder");
    }
  }

  /** Refuses a platform's rows that could not be laid over the record. */
  public void requireRoomFor(Header header) {
    if (platform.isEmpty()) {
      return;
    }
    requireOwnSpelling();
    Optional<SweepRecord> base = read(VERDICTS);
    if (base.filter(record -> PlatformFile.fits(header, record)).isEmpty()) {
      throw new Fault(
          verdictsName()
              + ": a platform's rows lie over this record, "
              + (base.isEmpty()
                  ? "and there is none yet"
                  : "whose header differs from this sweep's")
              + "; write it first, without --platform and SPECSWEEP_PLATFORM"
              + base.map(record -> record.header().contrast("record", header, "now")).orElse(""));
    }
  }

  /**
   * A new record for a folder.
   *
   * @param names those that the platforms' rows must take, or none to be dropped. A file's holds
   *     for its cases
   */
  public record Update(
      RecordFolder folder,
      SweepRecord record,
      Optional<SpecDigests> digests,
      Map<SpecId, Optional<SpecId>> names) {}

  /** Replaces records, and what lies beside them. A full disk changes none of them. */
  public static void write(List<Update> updates) {
    Map<Path, String> files = new LinkedHashMap<>();
    List<Path> needless = new ArrayList<>();
    updates.forEach(update -> update.folder.plan(update, files, needless));
    TextFiles.replace(
        Stream.concat(files.keySet().stream(), needless.stream()).toList(),
        file -> Optional.ofNullable(files.get(file)));
  }

  private void plan(Update update, Map<Path, String> files, List<Path> needless) {
    SweepRecord record = update.record;
    requireRoomFor(record.header());
    Path own = path.resolve(ownFile());
    if (!platform.isEmpty()) {
      // It stays when no row differs, as no driver can merge a change with a deletion.
      files.put(
          own,
          RecordFormat.write(PlatformFile.between(read(VERDICTS).orElseThrow(), record, platform)));
      return;
    }
    requireOwnFiles();
    files.put(own, RecordFormat.write(record));
    platformFiles()
        .forEach(
            (file, rows) ->
                files.put(
                    path.resolve(file),
                    RecordFormat.write(PlatformFile.following(update.names, rows).migrated())));
    update.digests.ifPresent(some -> files.put(path.resolve(SpecDigests.FILE), some.text()));
    if (hasStatus) {
      files.put(path.resolve(STATUS), StatusPage.render(record));
    } else if (text(STATUS).filter(page -> page.contains(StatusPage.MARK)).isPresent()) {
      needless.add(path.resolve(STATUS));
    }
    Folders.create(path);
  }

  /**
   * The rows of each platform, by the file's name. One that is damaged is for its own sweep to
   * refuse.
   */
  private Map<String, SweepRecord> platformFiles() {
    Map<String, SweepRecord> all = new TreeMap<>();
    try {
      for (Path entry : Files.isDirectory(path) ? Folders.list(path) : List.<Path>of()) {
        String file = String.valueOf(entry.getFileName());
        try {
          Optional.of(file)
              .filter(it -> it.matches("verdicts\\..+\\.tsv"))
              .flatMap(this::read)
              .filter(PlatformFile::isOne)
              .ifPresent(rows -> all.put(file, rows));
        } catch (Fault e) {
          // It stays as it is.
        }
      }
    } catch (IOException e) {
      throw Fault.io("read", path, e);
    }
    return all;
  }

  /** The files that a sweep may read or write here. */
  public Stream<Path> files() {
    return Stream.of(VERDICTS, ownFile(), STATUS, hasDigests ? SpecDigests.FILE : VERDICTS)
        .distinct()
        .map(path::resolve);
  }

  /** Removes what a write that was killed has left. The caller holds the folder's lock. */
  public void discardDrafts() {
    files().forEach(TextFiles::discardDraft);
  }
}
