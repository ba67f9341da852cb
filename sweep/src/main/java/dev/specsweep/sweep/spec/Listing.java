package dev.specsweep.sweep.spec;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.specsweep.limits.os.FileStamp;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.files.RealPaths;
import dev.specsweep.record.log.StateFolder;
import dev.specsweep.sweep.config.SweepConfig;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The files, folders and symlinks below a folder, by their relative paths. No link is followed, so
 * no loop can be.
 *
 * @param entries in the order of their paths' bytes
 * @param links those of the entries that are symlinks, in their order
 */
public record Listing(
    Path root, Map<String, FileStamp> entries, List<String> links, Instant taken) {
  private static final Set<String> NEVER = Set.of(".git", StateFolder.NAME);

  /**
   * Lists a folder, less {@code .git}, {@code .specsweep}, sockets, pipes, devices and the given
   * paths.
   */
  public static Listing of(Path root, Set<Path> without) {
    return of(root, without, folder -> {});
  }

  private static Listing of(Path root, Set<Path> without, Consumer<Path> entering) {
    Set<String> named = namesBelow(root, without);
    return walk(
        root,
        (prefix, name) ->
            !(name.charAt(0) == '.' && NEVER.contains(name))
                && (named.isEmpty() || !named.contains(prefix + name)),
        false,
        entering);
  }

  public static Listing everything(Path root) {
    return walk(root, (prefix, name) -> true, true, folder -> {});
  }

  private static Listing walk(
      Path root, BiPredicate<String, String> wanted, boolean withSpecial, Consumer<Path> entering) {
    Instant taken = Instant.now();
    FolderWalk walk = new FolderWalk(root, wanted, withSpecial, entering);
    return new Listing(root, walk.entries(), walk.links(), taken);
  }

  /** Lists a config's suite, less its record and its state. */
  public static Listing ofSuite(SweepConfig config) {
    return ofSuite(config, folder -> {});
  }

  /** The same, and tells of each folder just before it is read. */
  public static Listing ofSuite(SweepConfig config, Consumer<Path> entering) {
    return of(config.suite().root(), ownFiles(config), entering);
  }

  /** The name that a path has, or would have, in the listing of a config's suite. */
  public static Function<Path, Optional<String>> namesIn(SweepConfig config) {
    Path root = config.suite().root();
    List<Path> own = ownFiles(config).stream().filter(path -> !root.startsWith(path)).toList();
    return path ->
        Optional.of(path)
            .filter(it -> it.startsWith(root) && own.stream().noneMatch(it::startsWith))
            .map(it -> OsText.of(root.relativize(it)))
            .filter(name -> Stream.of(name.split("/", -1)).noneMatch(NEVER::contains));
  }

  private static Set<String> namesBelow(Path root, Set<Path> paths) {
    return paths.stream()
        .filter(path -> path.startsWith(root))
        .map(path -> OsText.of(root.relativize(path)))
        .collect(Collectors.toSet());
  }

  private static Set<Path> ownFiles(SweepConfig config) {
    Set<Path> own = new HashSet<>(List.of(RealPaths.real(config.file().state().path())));
    Path records = RealPaths.real(config.file().recordRoot().path());
    own.add(records);
    config
        .file()
        .recordRoot()
        .files()
        .forEach(file -> own.add(records.resolve(file.getFileName())));
    config.file().subjects().forEach(subject -> own.add(records.resolve(subject.subject())));
    return own;
  }

  public Path path(String name) {
    return OsText.resolve(root, name);
  }

  /**
   * Looks at one name again, and at its folder. False if it is, or was, a link or a folder that
   * came or went: only a new listing can tell what that means.
   */
  public boolean refresh(String name) {
    String folder = name.substring(0, Math.max(0, name.lastIndexOf('/')));
    FileStamp before = entries.get(name);
    try {
      Optional<FileStamp> now =
          Files.exists(path(name), NOFOLLOW_LINKS)
              ? Optional.of(FileStamp.of(path(name))).filter(stamp -> !stamp.isSpecial())
              : Optional.empty();
      boolean sameFolder =
          now.filter(
                  stamp ->
                      stamp.isFolder()
                          && (name.isEmpty()
                              || (before != null
                                  && stamp.mode() == before.mode()
                                  && stamp.inode() == before.inode())))
              .isPresent();
      if (sameFolder) {
        return true;
      }
      if (name.isEmpty()
          || (before != null && !before.isFile())
          || now.filter(stamp -> !stamp.isFile()).isPresent()
          || (!folder.isEmpty() && !entries.containsKey(folder))) {
        return false;
      }
      now.ifPresentOrElse(stamp -> entries.put(name, stamp), () -> entries.remove(name));
      if (!folder.isEmpty()) {
        entries.put(folder, FileStamp.of(path(folder)));
      }
      return true;
    } catch (IOException e) {
      return false;
    }
  }

  /**
   * Whether the file system finds a listed name under another case too, as macOS's usually does.
   */
  public boolean ignoresCase() {
    for (String name : entries.keySet()) {
      String upper = name.toUpperCase(Locale.ROOT);
      String other = upper.equals(name) ? name.toLowerCase(Locale.ROOT) : upper;
      if (!other.equals(name)) {
        return !entries.containsKey(other) && Files.exists(path(other), NOFOLLOW_LINKS);
      }
    }
    return false;
  }

  /** The files, and the links that lead to one. */
  public Stream<String> files() {
    return entries.entrySet().stream()
        .filter(entry -> isFile(entry.getKey(), entry.getValue()))
        .map(Map.Entry::getKey);
  }

  /** Whether a name is among the {@link #files}. */
  boolean hasFile(String name) {
    FileStamp stamp = entries.get(name);
    return stamp != null && isFile(name, stamp);
  }

  private boolean isFile(String name, FileStamp stamp) {
    return stamp.isFile() || (stamp.isLink() && Files.isRegularFile(path(name)));
  }

  /** The links to folders whose files this listing does not hold under any name. */
  public List<String> linksToOutsideFolders() {
    return links.stream().filter(link -> leadsToOutsideFolder(path(link))).toList();
  }

  private boolean leadsToOutsideFolder(Path link) {
    try {
      return Files.isDirectory(link) && !link.toRealPath().startsWith(root);
    } catch (IOException e) {
      return false;
    }
  }
}
