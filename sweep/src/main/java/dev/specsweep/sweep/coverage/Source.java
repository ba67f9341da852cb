package dev.specsweep.sweep.coverage;

import dev.specsweep.limits.Fault;
import dev.specsweep.limits.os.FileStamp;
import dev.specsweep.record.files.Checksum;
import dev.specsweep.record.text.TextFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.roaringbitmap.RoaringBitmap;

/**
 * One source file as it was when the map was made.
 *
 * @param starts the names of its functions, by their first lines
 * @param reach for each line that has code, the numbers of the specs that reach it
 */
public record Source(
    String name,
    String text,
    SortedMap<Integer, String> starts,
    NavigableMap<Integer, RoaringBitmap> reach) {
  private static final long LARGEST = 32 << 20;
  private static final Pattern WORD_BEFORE_BRACKET = Pattern.compile("(\\w++) ?[(<]");

  /** A function, from its first line to its last. */
  public record Function(String name, int first, int last) {}

  /** A file of which nothing is known but its text. */
  public Source(String name, String text) {
    this(name, text, new TreeMap<>(), new TreeMap<>());
  }

  /** A file's text; its checksum if it is very large; empty if it is no file. */
  public static Optional<String> textOf(Path file) {
    return Optional.of(file)
        .filter(Files::isRegularFile)
        .map(it -> it.toFile().length() > LARGEST ? Checksum.ofAll(it) : TextFiles.bytes(it));
  }

  /** In nanoseconds since 1970. */
  public static long modified(Path file) {
    try {
      return FileStamp.ofTarget(file).modifiedNanos();
    } catch (IOException e) {
      throw Fault.io("read", file, e);
    }
  }

  public List<Function> functions() {
    Code code = new Code(name, starts.isEmpty() ? "" : text);
    return starts.entrySet().stream()
        .map(
            start ->
                new Function(
                    plainName(start.getValue(), code, start.getKey()),
                    start.getKey(),
                    code.endOf(start.getKey())))
        .toList();
  }

  /** LLVM gives a symbol, which may be mangled or begin with its file. The source has the name. */
  private static String plainName(String symbol, Code code, int first) {
    String name = symbol.replaceFirst("^[^:]*\\.\\w+[:;](?!:)", "");
    int at = Math.min(code.indexOf(first), code.lines.size() - 1);
    return Stream.of(at, at - 1)
        .filter(i -> i >= 0 && name.matches("_?_[ZR].*"))
        .flatMap(i -> WORD_BEFORE_BRACKET.matcher(code.lines.get(i).text()).results())
        .map(word -> word.group(1))
        .filter(word -> name.contains(word.length() + word))
        .findFirst()
        .orElse(name);
  }

  /** The specs that reach any of some lines. */
  RoaringBitmap reaching(int first, int last) {
    return RoaringBitmap.or(reach.subMap(first, true, last, true).values().iterator());
  }

  /** The lines of a function's body. Many languages run its first line just to define it. */
  public SortedMap<Integer, RoaringBitmap> body(Function function) {
    SortedMap<Integer, RoaringBitmap> body =
        reach.subMap(function.first, false, function.last, true);
    return body.isEmpty() ? reach.subMap(function.first, true, function.last, true) : body;
  }

  RoaringBitmap callers(Function function) {
    return RoaringBitmap.or(body(function).values().iterator());
  }

  public List<Function> unreached() {
    return functions().stream()
        .filter(one -> body(one).values().stream().allMatch(RoaringBitmap::isEmpty))
        .toList();
  }

  public int linesReached() {
    return (int) reach.values().stream().filter(specs -> !specs.isEmpty()).count();
  }
}
