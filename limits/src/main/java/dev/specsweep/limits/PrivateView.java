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
 * @param ownNetwork whether each run has a loopback of its own, and nothing else
 * @param linkHostPath whether the tree's path on the host leads to the view too, for trees that
 *     have that path written in them
 * @param readOnlyHost whether runs can write only to the view and to {@code writable}
 * @param offline whether runs have no network at all, which costs far less than one for each
 */
public record PrivateView(
    Set<String> needed,
    boolean ownNetwork,
    boolean linkHostPath,
    boolean readOnlyHost,
    List<Path> writable,
    boolean offline) {

  /** As long as a work folder's path, so that no path's length tells the modes apart. */
  public static final String ROOT = "/tmp/specsweep-private-views";

  public static final String TREE = ROOT + "/suite";

  public static final RunFolders FOLDERS = new RunFolders(ROOT + "/000");

  /** A view that shows nothing more than any does. */
  public static final PrivateView PLAIN = new PrivateView(Set.of(), false, false, false, List.of());

  public PrivateView(
      Set<String> needed,
      boolean ownNetwork,
      boolean linkHostPath,
      boolean readOnlyHost,
      List<Path> writable) {
    this(needed, ownNetwork, linkHostPath, readOnlyHost, writable, false);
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
    Stream.concat(needed.stream(), writable.stream().map(OsText::of))
        .filter(path -> path.startsWith(covered + "/"))
        .map(path -> path.substring(covered.length() + 1).split("/", 2)[0])
        .filter(name -> !name.matches("\\.{0,2}"))
        .forEach(name -> entries.add(covered + "/" + name));
    entries.remove(ROOT);
    return entries;
  }
}
