package dev.specsweep.sweep.spec;

import dev.specsweep.limits.os.FileStamp;
import dev.specsweep.limits.os.OsText;
import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.Spliterator;
import org.jspecify.annotations.Nullable;

/**
 * Stamps by path, in the order of the paths' bytes. A walk gives them in that order, so nothing is
 * hashed or sorted, and a command that needs one spec of a large suite pays for no index.
 */
final class SortedStamps extends AbstractMap<String, FileStamp> {
  private final List<Map.Entry<String, FileStamp>> sorted;

  /** Takes over a list that is in order. */
  SortedStamps(List<Map.Entry<String, FileStamp>> sorted) {
    this.sorted = sorted;
  }

  /** As {@link Collections#binarySearch} gives it. */
  private int place(Object path) {
    int low = 0;
    for (int high = sorted.size(); low < high; ) {
      int middle = (low + high) >>> 1;
      int order = OsText.BYTE_ORDER.compare(sorted.get(middle).getKey(), (String) path);
      if (order == 0) {
        return middle;
      } else if (order < 0) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return -low - 1;
  }

  @Override
  public boolean containsKey(Object path) {
    return place(path) >= 0;
  }

  @Override
  public @Nullable FileStamp get(Object path) {
    int at = place(path);
    return at < 0 ? null : sorted.get(at).getValue();
  }

  @Override
  public @Nullable FileStamp put(String path, FileStamp stamp) {
    int at = place(path);
    if (at >= 0) {
      return sorted.set(at, Map.entry(path, stamp)).getValue();
    }
    sorted.add(-at - 1, Map.entry(path, stamp));
    return null;
  }

  @Override
  public @Nullable FileStamp remove(Object path) {
    int at = place(path);
    return at < 0 ? null : sorted.remove(at).getValue();
  }

  @Override
  public Set<Map.Entry<String, FileStamp>> entrySet() {
    return new AbstractSet<>() {
      @Override
      public Iterator<Map.Entry<String, FileStamp>> iterator() {
        return sorted.iterator();
      }

      /** The list's own splits evenly, and tells a parallel stream to keep the order. */
      @Override
      public Spliterator<Map.Entry<String, FileStamp>> spliterator() {
        return sorted.spliterator();
      }

      @Override
      public int size() {
        return sorted.size();
      }
    };
  }
}
