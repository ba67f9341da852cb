package dev.specsweep.record.log;

import static java.util.stream.Collectors.joining;

import dev.specsweep.classifier.CompareRules;
import dev.specsweep.classifier.Transcript;
import dev.specsweep.classifier.cause.Channel;
import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.classifier.text.Lines;
import dev.specsweep.classifier.text.Redactor;
import dev.specsweep.limits.Fault;
import dev.specsweep.limits.Folders;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.record.text.TextFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * The output that a log keeps, in a folder for each spec and a file for each stream that is not
 * empty. Logs get published, so it is masked before it is stored.
 */
public final class KeptOutput {
  static final String FOLDER = "output";

  /** A file that says that some specs' output was not kept. */
  static final String FULL = "output-is-full";

  static final long LARGEST = 64L << 20;
  private static final int LONGEST_WHOLE = 1 << 20;
  private static final int LONGEST_PART = 256 << 10;
  private static final String UNMET = "unmet.txt";
  private static final int MOST_UNMET = 200;
  private static final int BLOCK = 4096;
  private static final Pattern LEFT_OUT =
      Pattern.compile("\\[the log leaves out (\\d{1,9}) equal lines]\n");

  private final Path log;
  private final AtomicLong onDisk = new AtomicLong();

  KeptOutput(Path log) {
    this.log = log;
  }

  private Path folder(SpecId spec) {
    return OsText.resolve(
        log.resolve(FOLDER),
        spec.isCase() ? spec.file() + "/" + spec.caseFileName() + ".case" : spec.file());
  }

  private Path file(SpecId spec, String side, Channel channel) {
    return folder(spec)
        .resolve(side + "." + (channel.isFile() ? "file." + channel.fileName() : channel.label()));
  }

  /** False if the log was full by the time that a spec was decided. */
  public boolean has(SpecId spec) {
    return Files.exists(folder(spec)) || Files.notExists(log.resolve(FULL));
  }

  /** What the interpreter of a name wrote. */
  public String read(SpecId spec, String side, Channel channel) {
    Path file = file(spec, side, channel);
    return Files.exists(file) ? TextFiles.bytes(file) : "";
  }

  /**
   * Keeps one or two sides' output, by their names. Of a long stream it keeps the first difference,
   * after the masks.
   */
  public void keep(
      SpecId spec, Map<String, Transcript> sides, CompareRules rules, Redactor redactor) {
    Map<Path, String> files = new HashMap<>();
    for (Channel channel : rules.channels()) {
      Map<Path, String> texts = new HashMap<>();
      sides.forEach((side, run) -> texts.put(file(spec, side, channel), run.text(channel)));
      if (texts.values().stream().anyMatch(text -> text.length() > LONGEST_WHOLE)) {
        texts.replaceAll((file, text) -> rules.normal(channel, text));
        List<String> both = texts.values().stream().distinct().toList();
        int from = both.size() == 2 ? Lines.beforeDifference(both.get(0), both.get(1), 2) : 0;
        texts.replaceAll((file, text) -> part(text, from));
      }
      files.putAll(texts);
    }
    files.values().removeIf(String::isEmpty);
    if (!files.isEmpty() && hasRoomFor(files.values().stream().mapToLong(String::length))) {
      Folders.create(folder(spec));
      files.forEach((file, text) -> TextFiles.write(file, redactor.output(text)));
    }
  }

  /** Keeps the lines that say what a spec did not meet. */
  public void keepUnmet(SpecId spec, List<String> lines, Redactor redactor) {
    String text =
        lines.stream()
            .limit(MOST_UNMET)
            .map(line -> Escapes.clip(redactor.output(line), 1000) + "\n")
            .collect(joining());
    if (!text.isEmpty() && hasRoomFor(LongStream.of(text.length()))) {
      TextFiles.write(Folders.create(folder(spec)).resolve(UNMET), text);
    }
  }

  public String unmet(SpecId spec) {
    Path file = folder(spec).resolve(UNMET);
    return Files.isRegularFile(file) ? TextFiles.bytes(file) : "";
  }

  /** The number that a kept text's first line has in the whole stream. */
  public static int firstLine(String kept) {
    Matcher note = LEFT_OUT.matcher(kept);
    return note.lookingAt() ? Integer.parseInt(note.group(1)) : 1;
  }

  private static String part(String text, int from) {
    int to = Math.min(text.length(), from + LONGEST_PART);
    return (from == 0
            ? ""
            : "[the log leaves out " + Lines.count(text.substring(0, from)) + " equal lines]\n")
        + text.substring(from, to)
        + (to == text.length() ? "" : "\n[the log leaves out the rest]\n");
  }

  /** A folder and each of its files take whole blocks. */
  private boolean hasRoomFor(LongStream sizes) {
    long wanted = BLOCK + sizes.map(size -> (size / BLOCK + 1) * BLOCK).sum();
    long before = onDisk.getAndAdd(wanted);
    if (before <= LARGEST && before + wanted > LARGEST) {
      TextFiles.write(log.resolve(FULL), "");
    }
    return before + wanted <= LARGEST;
  }

  /** Whether a log's output has no file that someone else put there. */
  public static boolean isAllOwn(Path log) throws IOException {
    try (Stream<Path> all =
        Files.exists(log.resolve(FOLDER)) ? Files.walk(log.resolve(FOLDER)) : Stream.empty()) {
      return all.allMatch(
          path ->
              Files.isDirectory(path)
                  || path.endsWith(UNMET)
                  || OsText.of(path)
                      .matches("(?s).*/(subject|reference)\\.(stdout|stderr|file\\.[^/]+)"));
    }
  }

  /** Counts what an interrupted sweep kept. */
  void resume() {
    onDisk.set(sizeOnDisk(log.resolve(FOLDER)));
  }

  long size() {
    return Math.min(LARGEST, onDisk.get());
  }

  static long sizeOnDisk(Path path) {
    try (Stream<Path> all = Files.walk(path)) {
      return all.mapToLong(
              entry ->
                  Files.isDirectory(entry) ? BLOCK : (entry.toFile().length() / BLOCK + 1) * BLOCK)
          .sum();
    } catch (IOException | UncheckedIOException e) {
      return 0;
    }
  }

  void copyFrom(KeptOutput other, SpecId spec) {
    Path theirs = other.folder(spec);
    try {
      List<Path> files =
          Files.isDirectory(theirs)
              ? Folders.list(theirs).stream().filter(Files::isRegularFile).toList()
              : List.of();
      if (!other.has(spec)) {
        TextFiles.write(log.resolve(FULL), "");
      }
      if (!files.isEmpty()
          && hasRoomFor(files.stream().mapToLong(file -> file.toFile().length()))) {
        for (Path file : files) {
          Files.copy(file, Folders.create(folder(spec)).resolve(theirs.relativize(file)));
        }
      }
    } catch (IOException e) {
      throw Fault.io("copy", theirs, e);
    }
  }
}
