package dev.specsweep.sweep.testbed.tree;

import static java.util.Objects.requireNonNull;

import dev.specsweep.limits.ByteSize;
import dev.specsweep.limits.Folders;
import dev.specsweep.limits.os.FileStamp;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.log.StateFolder;
import dev.specsweep.sweep.config.SweepConfig;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;

/**
 * Copies into a tree what its links lead to outside the suite, so that no write through one reaches
 * the original. Around each copy stand links to the original's neighbours, since a program may look
 * for its parts beside its real path.
 */
public final class LinkCopies {
  public static final int MOST_ENTRIES = 10_000;
  public static final ByteSize LARGEST = ByteSize.mebibytes(256);

  /** The tree's folder for the copies. No suite has one of this name. */
  static final String FOLDER = StateFolder.NAME;

  private static final int LEVELS = 3;
  private static final int MOST_NEIGHBOURS = 1000;
  private static final FileStamp LINK = new FileStamp(0120777, 0, 0, 0, 0);

  /** Devices and temp folders hold nothing of the user's. */
  private static final String NO_FILES = "/(?:dev(?!/shm/.)|proc|sys|run)(?:/.*)?|/tmp|/var/tmp";

  private static final String PUBLIC = "/(?:tmp|var|var/tmp|home|dev/shm)?";

  /**
   * Which links are protected.
   *
   * @param exempt the places that links may lead to as they are
   */
  public record Rules(Path suite, Predicate<Path> exempt) {
    public static final Rules NONE = new Rules(Path.of("/"), path -> true);

    /** Those of a config's suite, for a tree in one of some folders. */
    public static Rules of(SweepConfig config, Path... own) {
      List<Path> exempt = new ArrayList<>(config.sandbox().writable());
      exempt.addAll(List.of(own));
      exempt.addAll(List.of(config.file().recordRoot().path(), config.file().state().path()));
      return new Rules(config.suite().root(), path -> exempt.stream().anyMatch(path::startsWith));
    }
  }

  private final Rules rules;
  private final NavigableMap<String, Entry> entries;

  /** The host's folders that have a stand-in below {@link #FOLDER}, with its name. */
  private final Map<Path, String> anchors = new LinkedHashMap<>();

  /** What has been copied, with its anchor. */
  private final Map<Path, Path> copied = new LinkedHashMap<>();

  private final Set<String> changed = new TreeSet<>();
  private final Deque<String> pending = new ArrayDeque<>();
  private final Set<String> uncopied = new TreeSet<>();
  private int count;
  private long bytes;

  LinkCopies(Rules rules, NavigableMap<String, Entry> entries) {
    this.rules = rules;
    this.entries = entries;
  }

  static boolean holds(String name) {
    return name.startsWith(FOLDER) && (name + "/").startsWith(FOLDER + "/");
  }

  /** What links lead to that is too large to copy. */
  Set<String> uncopied() {
    return uncopied;
  }

  /** Changes the entries to protect some links, and gives the names that it changed. */
  Set<String> protect(Collection<String> links) {
    changed.clear();
    if (rules.equals(Rules.NONE)) {
      return changed;
    }
    pending.addAll(links);
    while (!pending.isEmpty()) {
      String link = pending.remove();
      Path named = OsText.path(requireNonNull(entries.get(link)).content());
      if (!named.isAbsolute()) {
        continue;
      }
      try {
        Path target = real(named);
        if (target.startsWith(rules.suite)) {
          point(link, OsText.of(rules.suite.relativize(target)));
        } else if (isOfTheUser(target)) {
          copy(target).ifPresent(name -> point(link, name));
        }
      } catch (IOException e) {
        // Where the link cannot be followed, nothing can be written.
      }
    }
    return changed;
  }

  private boolean isOfTheUser(Path target) throws IOException {
    return !OsText.of(target).matches(NO_FILES)
        && !rules.exempt.test(target)
        && !(Files.exists(target) && FileStamp.of(target).isSpecial());
  }

  /** Where a write would go, also if nothing is there yet. */
  private static Path real(Path path) throws IOException {
    for (int hops = 0;
        hops < 40 && Files.isSymbolicLink(path) && !OsText.of(path).matches(NO_FILES);
        hops++) {
      path = requireNonNull(path.getParent()).toRealPath().resolve(Files.readSymbolicLink(path));
    }
    return OsText.of(path).matches(NO_FILES)
        ? path
        : Files.notExists(path)
            ? requireNonNull(path.getParent())
                .toRealPath()
                .resolve(requireNonNull(path.getFileName()))
            : path.toRealPath();
  }

  private void put(String name, Entry entry) {
    entries.put(name, entry);
    changed.add(name);
  }

  private Entry linkTo(String target) {
    return new Entry(rules.suite, LINK, target);
  }

  private void point(String link, String name) {
    String way =
        OsText.of(
            OsText.path("/" + FixtureTree.parentOf(link)).relativize(OsText.path("/" + name)));
    put(link, linkTo(way.isEmpty() ? "." : way));
  }

  /** The name of a target's copy, unless it is too large for one. */
  private Optional<String> copy(Path target) throws IOException {
    for (Path above = target; above != null; above = above.getParent()) {
      if (copied.containsKey(above)) {
        return Optional.of(nameIn(copied.get(above), target));
      }
    }
    Optional<Map<Path, FileStamp>> files =
        uncopied.contains(OsText.of(target)) ? Optional.empty() : list(target);
    if (files.isEmpty()) {
      uncopied.add(OsText.of(target));
      return Optional.empty();
    }
    Path anchor = anchorOf(target);
    copied.put(target, anchor);
    for (Path folder = anchor;
        !folder.equals(target);
        folder = folder.resolve(target.getName(folder.getNameCount()))) {
      standIn(folder, nameIn(anchor, folder));
    }
    int skip = requireNonNull(anchors.get(anchor)).length() + 1;
    for (Map.Entry<Path, FileStamp> file : files.get().entrySet()) {
      String name = nameIn(anchor, file.getKey());
      if (file.getValue().isLink() || file.getKey().equals(rules.suite)) {
        put(name, linkTo(OsText.of(file.getKey())));
        pending.add(name);
      } else {
        put(
            name,
            isCopied(file.getKey(), file.getValue())
                ? new Entry(anchor, file.getValue(), "", skip)
                : linkTo(OsText.of(file.getKey())));
      }
    }
    return Optional.of(nameIn(anchor, target));
  }

  private boolean isCopied(Path path, FileStamp stamp) {
    return !stamp.isSpecial()
        && Files.isReadable(path)
        && !path.equals(rules.suite)
        && !rules.exempt.test(path)
        && !path.endsWith(".git")
        && !path.endsWith(StateFolder.NAME);
  }

  /** All that is at and below a path, if there is room for it. */
  private Optional<Map<Path, FileStamp>> list(Path target) throws IOException {
    Map<Path, FileStamp> files = new LinkedHashMap<>();
    long size = 0;
    Deque<Path> paths = new ArrayDeque<>(Files.exists(target) ? List.of(target) : List.of());
    while (!paths.isEmpty()) {
      Path path = paths.remove();
      FileStamp stamp = FileStamp.of(path);
      files.put(path, stamp);
      size += stamp.isFile() ? stamp.size() : 0;
      if (stamp.isFolder() && isCopied(path, stamp)) {
        paths.addAll(Folders.list(path));
      }
      if (count + files.size() + paths.size() > MOST_ENTRIES
          || bytes + size > LARGEST.bytes()
          || OsText.of(path).matches(PUBLIC)) {
        return Optional.empty();
      }
    }
    count += files.size();
    bytes += size;
    return Optional.of(files);
  }

  /**
   * The highest folder around a target that gets a stand-in. Its own name, which may be the
   * machine's, is left out.
   */
  private Path anchorOf(Path target) {
    Optional<Path> known =
        anchors.keySet().stream()
            .filter(anchor -> target.startsWith(anchor) && !target.equals(anchor))
            .findFirst();
    if (known.isPresent()) {
      return known.get();
    }
    Path anchor = requireNonNull(target.getParent());
    for (int level = 1;
        level < LEVELS
            && !rules.suite.startsWith(anchor)
            && !OsText.of(requireNonNull(anchor.getParent())).matches(PUBLIC);
        level++) {
      anchor = requireNonNull(anchor.getParent());
    }
    put(FOLDER, new Entry(anchor, FixtureTree.ROOT_LIKE, ""));
    anchors.put(anchor, FOLDER + "/" + (anchors.size() + 1));
    return anchor;
  }

  private String nameIn(Path anchor, Path path) {
    return FixtureTree.child(
        requireNonNull(anchors.get(anchor)), OsText.of(anchor.relativize(path)));
  }

  private void standIn(Path folder, String name) throws IOException {
    if (entries.containsKey(name) && entries.get(name).like().isFolder()) {
      return;
    }
    put(name, new Entry(folder, FixtureTree.ROOT_LIKE, ""));
    List<Path> neighbours =
        OsText.of(folder).matches(PUBLIC) || !Files.isReadable(folder)
            ? List.of()
            : Folders.list(folder);
    for (Path neighbour : neighbours.size() > MOST_NEIGHBOURS ? List.<Path>of() : neighbours) {
      String link = FixtureTree.child(name, OsText.of(folder.relativize(neighbour)));
      if (neighbour.equals(rules.suite)) {
        point(link, FixtureTree.ROOT);
      } else if (!rules.exempt.test(neighbour) && !neighbour.endsWith(StateFolder.NAME)) {
        put(link, linkTo(OsText.of(neighbour)));
      }
    }
  }
}
