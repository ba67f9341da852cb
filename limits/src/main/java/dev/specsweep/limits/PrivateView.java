package dev.specsweep.limits;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.specsweep.limits.os.OsText;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * What a run sees in its own user, mount and pid namespaces: the host, with a new {@code /tmp},
 * {@code /var/tmp} and {@code /dev/shm}, and a copy-on-write view of the work folder's tree at
 * {@link #TREE}.
 *
 * @param needed host paths that must stay visible, should they lie in one of the covered folders
 * @param linkHostPath whether the tree's path on the host leads to the view too, for trees that
 *     have that path written in them
 */
public record PrivateView(
    Set<String> needed, Network network, boolean linkHostPath, HostAccess access) {
  /** Which network runs have. */
  public enum Network {
    HOST,
    /** Each has a loopback of its own, and nothing else. */
    LOOPBACK,
    /** None at all, which costs far less than a loopback for each. */
    NONE
  }

  /** As long as a work folder's path, so that no path's length tells the modes apart. */
  public static final String ROOT = "/tmp/specsweep-private-views";

  public static final String TREE = ROOT + "/suite";

  public static final RunFolders FOLDERS = new RunFolders(ROOT + "/000");

  /** A view that shows nothing more than any does. */
  public static final PrivateView PLAIN = showing(Set.of(), HostAccess.READ_ONLY);

  /** A view with the host's network. */
  public static PrivateView showing(Set<String> needed, HostAccess access) {
    return new PrivateView(needed, Network.HOST, false, access);
  }

  public PrivateView alsoShowing(Set<String> more) {
    Set<String> all = new TreeSet<>(needed);
    all.addAll(more);
    return new PrivateView(all, network, linkHostPath, access);
  }

  /** The folders that a view has its own of. One that is a link leads to another of them. */
  static List<String> covered() {
    return Stream.of("/var/tmp", "/dev/shm", "/tmp")
        .filter(
            folder -> folder.equals("/tmp") || Files.isDirectory(Path.of(folder), NOFOLLOW_LINKS))
        .toList();
  }

  /** The top-level entries of a covered folder that hold a needed path. */
  SortedSet<String> keptEntries(String covered) {
    SortedSet<String> entries = new TreeSet<>();
    Stream.concat(needed.stream(), access.writable().stream().map(OsText::of))
        .filter(path -> path.startsWith(covered + "/"))
        .map(path -> path.substring(covered.length() + 1).split("/", 2)[0])
        .filter(name -> !name.matches("\\.{0,2}"))
        .forEach(name -> entries.add(covered + "/" + name));
    entries.remove(ROOT);
    return entries;
  }
}
