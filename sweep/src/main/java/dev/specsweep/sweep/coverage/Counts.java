package dev.specsweep.sweep.coverage;

import java.nio.file.Path;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;

/** What a tool says of the source files, after one spec. */
public final class Counts {
  /** Higher numbers are no lines, and a set that held them would be huge. */
  static final int LAST_LINE = 10_000_000;

  /**
   * One file. A tool need not repeat lines and functions that it has told of before.
   *
   * @param lines those that have code
   * @param functions their names, by their first lines
   * @param built when it was compiled, in nanoseconds since 1970
   */
  public record InFile(BitSet lines, BitSet reached, Map<Integer, String> functions, long built) {
    /** Adds what was said of the same file under another path. */
    public InFile plus(InFile other) {
      lines.or(other.lines);
      reached.or(other.reached);
      functions.putAll(other.functions);
      return this;
    }

    void note(int line, boolean isReached) {
      if (line > 0 && line <= LAST_LINE) {
        lines.set(line);
        reached.set(line, isReached || reached.get(line));
      }
    }
  }

  private final Map<Path, InFile> files = new HashMap<>();

  InFile of(Path file, long built) {
    return files.computeIfAbsent(
        file, absent -> new InFile(new BitSet(), new BitSet(), new HashMap<>(), built));
  }

  public Map<Path, InFile> files() {
    return files;
  }
}
