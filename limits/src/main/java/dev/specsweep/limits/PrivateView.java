package dev.specsweep.limits;

import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * What a run sees in its own user, mount and pid namespaces: the host, with a new {@code /tmp} and
 * {@code /dev/shm}, and a copy-on-write view of the work folder's tree at {@link #TREE}.
 *
 * @param needed host paths that must stay visible, should they lie in one of the covered folders
 * @param ownNetwork whether each run has a loopback of its own, and nothing else
 * @param linkHostPath whether the tree's path on the host leads to the view too, for trees that
 *     have that path written in them
 */
public record PrivateView(Set<String> needed, boolean ownNetwork, boolean linkHostPath) {
  /** As long as a work folder's path, so that no path's length tells the modes apart. */
  public static final String ROOT = "/tmp/specsweep-private-views";

  public static final String TREE = ROOT + "/suite";

  private static final List<String> COVERED = List.of("/tmp/", "/dev/shm/");

  /** The top-level entries of the covered folders that hold a needed path. */
  SortedSet<String> keptEntries() {
    SortedSet<String> entries = new TreeSet<>();
    for (String path : needed) {
      for (String covered : COVERED) {
        if (path.startsWith(covered)) {
          int end = path.indexOf('/', covered.length());
          String name = path.substring(covered.length(), end < 0 ? path.length() : end);
          if (!name.isEmpty() && !name.equals(".") && !name.equals("..")) {
            entries.add(covered + name);
          }
        }
      }
    }
    entries.remove(ROOT);
    return entries;
  }
}
