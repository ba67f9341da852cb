package dev.specsweep.classifier.where;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Finds the wanted lines that a text has right. As many as can be count as right; among such
 * alignments, the one with the fewest changes wins, and then the earliest. The choice is part of
 * the record's format, so no library makes it.
 */
public final class Alignment {
  /** The largest stretch, in pairs of lines, that is aligned exactly. */
  private static final long MOST_PAIRS = 4_000_000;

  /** The most lines among which unique ones are looked for, to split a larger stretch at. */
  private static final int MOST_FOR_ANCHORS = 400_000;

  /** In a score, one more right line outweighs any number of changed ones. */
  private static final int RIGHT = 1 << 12;

  private final int[] wanted;
  private final int[] got;
  private final WrongLines.Builder wrong = new WrongLines.Builder();
  private boolean shifted;

  /**
   * The wanted lines from {@code w} up to {@code wEnd}, against the others from {@code g} up to
   * {@code gEnd}.
   */
  private record Stretch(int w, int wEnd, int g, int gEnd) {
    int rows() {
      return wEnd - w;
    }

    int columns() {
      return gEnd - g;
    }
  }

  /** Aligns two texts. A line includes its line feed. */
  public Alignment(String wantedText, String gotText) {
    LineIds ids = new LineIds(wantedText, gotText);
    wanted = ids.wanted;
    got = ids.got;
    align(new Stretch(0, wanted.length, 0, got.length), true);
  }

  public WrongLines wrong() {
    return wrong.build();
  }

  /** How many lines are wrong, missing or extra. */
  public int count() {
    return wrong.count();
  }

  /**
   * Where both texts have as many lines, a line that seems to have moved may be a wrong value that
   * happens to equal another. These are the wrong lines on that reading, if it is another.
   */
  public Optional<WrongLines> byPosition() {
    if (!shifted || wanted.length != got.length) {
      return Optional.empty();
    }
    WrongLines.Builder lines = new WrongLines.Builder();
    inPlace(new Stretch(0, wanted.length, 0, got.length), lines);
    return Optional.of(lines.build());
  }

  private void align(Stretch whole, boolean mayAnchor) {
    Stretch rest = withoutCommonStart(whole);
    if (rest.rows() == rest.columns() || (long) rest.rows() * rest.columns() > MOST_PAIRS) {
      rest = isRightOnlyInPlace(rest) ? rest : withoutCommonEnd(rest);
    }
    if (isRightOnlyInPlace(rest)) {
      inPlace(rest, wrong);
    } else if ((long) rest.rows() * rest.columns() <= MOST_PAIRS) {
      exactly(rest);
    } else if (mayAnchor && rest.rows() + rest.columns() <= MOST_FOR_ANCHORS) {
      int w = rest.w;
      int g = rest.g;
      for (Anchor anchor : anchors(rest)) {
        align(new Stretch(w, anchor.w, g, anchor.g), false);
        shifted |= anchor.w != anchor.g;
        w = anchor.w + 1;
        g = anchor.g + 1;
      }
      align(new Stretch(w, rest.wEnd, g, rest.gEnd), false);
    } else {
      unaligned(rest);
    }
  }

  private Stretch withoutCommonStart(Stretch s) {
    int same = Arrays.mismatch(wanted, s.w, s.wEnd, got, s.g, s.gEnd);
    return same < 0
        ? new Stretch(s.wEnd, s.wEnd, s.gEnd, s.gEnd)
        : new Stretch(s.w + same, s.wEnd, s.g + same, s.gEnd);
  }

  private Stretch withoutCommonEnd(Stretch s) {
    int same = 0;
    while (same < Math.min(s.rows(), s.columns())
        && wanted[s.wEnd - 1 - same] == got[s.gEnd - 1 - same]) {
      same++;
    }
    return new Stretch(s.w, s.wEnd - same, s.g, s.gEnd - same);
  }

  /** Whether no line can be right anywhere but in its own place. */
  private boolean isRightOnlyInPlace(Stretch s) {
    for (int i = 0; i < s.columns() && s.rows() > 0; i++) {
      if (got[s.g + i] != LineIds.FOREIGN && (i >= s.rows() || got[s.g + i] != wanted[s.w + i])) {
        return false;
      }
    }
    return true;
  }

  private void inPlace(Stretch s, WrongLines.Builder lines) {
    int both = Math.min(s.rows(), s.columns());
    for (int i = 0; i < both; i++) {
      if (wanted[s.w + i] != got[s.g + i]) {
        lines.add(s.w + i, 1, 1);
      }
    }
    lines.add(s.w + both, s.rows() - both, s.columns() - both);
  }

  private void exactly(Stretch s) {
    int width = s.columns() + 1;
    // The best score of the rest, from each pair of lines on.
    int[] best = new int[(s.rows() + 1) * width];
    for (int i = s.rows() - 1; i >= 0; i--) {
      for (int j = s.columns() - 1, at = i * width + j; j >= 0; j--, at--) {
        best[at] =
            Math.max(
                best[at + width + 1] + gain(s, i, j), Math.max(best[at + width], best[at + 1]));
      }
    }
    int w = 0;
    int g = 0;
    for (int i = 0, j = 0; i < s.rows() && j < s.columns(); ) {
      int at = i * width + j;
      if (best[at] == best[at + width + 1] + gain(s, i, j)) {
        if (gain(s, i, j) == RIGHT) {
          wrong.add(s.w + w, i - w, j - g);
          shifted |= s.w + i != s.g + j;
          w = i + 1;
          g = j + 1;
        }
        i++;
        j++;
      } else if (best[at] == best[at + width]) {
        i++;
      } else {
        j++;
      }
    }
    wrong.add(s.w + w, s.rows() - w, s.columns() - g);
  }

  private int gain(Stretch s, int i, int j) {
    return wanted[s.w + i] == got[s.g + j] ? RIGHT : 1;
  }

  /** A line that each side has once, and the one before it in a chain of such lines. */
  private record Anchor(int w, int g, @Nullable Anchor previous) {}

  /** The longest chain of lines that are unique on both sides, and in the same order. */
  private Deque<Anchor> anchors(Stretch s) {
    Map<Integer, Integer> inWanted = onlyPlaces(wanted, s.w, s.wEnd);
    Map<Integer, Integer> inGot = onlyPlaces(got, s.g, s.gEnd);
    NavigableMap<Integer, Anchor> ends = new TreeMap<>();
    for (int w = s.w; w < s.wEnd; w++) {
      int g = inGot.getOrDefault(wanted[w], -1);
      if (g >= 0 && inWanted.getOrDefault(wanted[w], -1) >= 0) {
        Optional.ofNullable(ends.higherKey(g)).ifPresent(ends::remove);
        ends.put(
            g, new Anchor(w, g, ends.lowerKey(g) == null ? null : ends.lowerEntry(g).getValue()));
      }
    }
    Deque<Anchor> chain = new ArrayDeque<>();
    for (Anchor anchor = ends.isEmpty() ? null : ends.lastEntry().getValue();
        anchor != null;
        anchor = anchor.previous) {
      chain.push(anchor);
    }
    return chain;
  }

  /** The place of each line, or -1 if it has several. */
  private static Map<Integer, Integer> onlyPlaces(int[] lines, int from, int to) {
    Map<Integer, Integer> places = new HashMap<>();
    for (int i = from; i < to; i++) {
      places.merge(lines[i], i, (first, second) -> -1);
    }
    return places;
  }

  /**
   * Any guess could hide a line that turns wrong, so a digest stands for the order of all the
   * lines.
   */
  private void unaligned(Stretch s) {
    long hash = s.w;
    int differing = Math.max(0, s.rows() - s.columns());
    for (int i = 0; i < s.columns(); i++) {
      hash = WrongLines.mix(hash + got[s.g + i]);
      differing += i < s.rows() && got[s.g + i] == wanted[s.w + i] ? 0 : 1;
    }
    wrong.addUnaligned(s.w, differing, hash);
  }
}
