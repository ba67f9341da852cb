package dev.specsweep.sweep.testbed.tree;

import static java.util.Objects.requireNonNull;

import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.limits.Cancelled;
import dev.specsweep.limits.Fault;
import dev.specsweep.limits.Folders;
import dev.specsweep.limits.os.FileStamp;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.sweep.spec.Listing;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The copy of the suite that runs see: the suite, then the overlay, then what the setup makes. */
public final class FixtureTree {
  /** The name of the root among the entries. */
  static final String ROOT = "";

  /** The root is a plain open folder of a fixed age, as a private view's is. */
  static final FileStamp ROOT_LIKE =
      new FileStamp(040755, 0, 0, TimeUnit.SECONDS.toNanos(946_684_800), 0);

  private final Path root;
  private final NavigableMap<String, Entry> entries = new TreeMap<>();

  /** The folders that were made or changed, from the deepest up. */
  private final Set<String> unsealed = new TreeSet<>(Comparator.reverseOrder());

  /** The folders in which an entry was made among older ones. */
  private final Set<String> disordered = new TreeSet<>();

  private final OutsideLinks outside;
  private final Path suite;
  private boolean upToDate = true;
  private @Nullable String sourceDigest;
  private @Nullable String digest;

  private FixtureTree(Path root, LinkCopies.Rules links) {
    this.root = root;
    this.suite = links.suite();
    this.outside = new OutsideLinks(links, entries);
    entries.put(ROOT, new Entry(root, ROOT_LIKE, ""));
  }

  /**
   * Copies layers of files, each over the one before, to a folder that is empty or missing.
   *
   * @throws Cancelled when {@code cancelled} says so
   */
  public static FixtureTree build(
      Path root, List<Listing> layers, LinkCopies.Rules links, BooleanSupplier cancelled) {
    return update(
        Listing.everything(Folders.create(root)), layers, links, Optional.empty(), cancelled);
  }

  /**
   * Brings a folder from what it holds to what the layers make, keeping each copy that an index
   * vouches for.
   */
  static FixtureTree update(
      Listing present,
      List<Listing> layers,
      LinkCopies.Rules links,
      Optional<TreeIndex> index,
      BooleanSupplier cancelled) {
    FixtureTree tree = new FixtureTree(present.root(), links);

    layers.forEach(tree::plan);
    tree.outside.protect();
    tree.unsealed.add(ROOT);
    Set<String> unwanted = new HashSet<>(present.entries().keySet());
    tree.entries.keySet().forEach(unwanted::remove);
    unwanted.stream().sorted().forEach(tree::remove);
    for (Map.Entry<String, Entry> wanted : tree.below(ROOT).entrySet()) {
      if (cancelled.getAsBoolean()) {
        throw new Cancelled();
      }
      String name = wanted.getKey();
      try {
        wanted.setValue(tree.bring(name, wanted.getValue(), present.entries().get(name), index));
      } catch (IOException e) {
        tree.requireOwnName(name);
        throw Fault.io(
            "copy into " + OsText.of(tree.root) + " the file", wanted.getValue().origin(name), e);
      }
    }
    tree.disordered.removeIf(
        folder ->
            folder.equals(ROOT)
                ? present.entries().isEmpty()
                : !present.entries().containsKey(folder));
    tree.settle(index);
    tree.finish();
    tree.upToDate &= unwanted.isEmpty();
    return tree;
  }

  private void requireOwnName(String name) {
    Folders.otherSpelling(path(name))
        .ifPresent(
            other -> {
              throw new Fault(
                  Escapes.escape(OsText.of(root.relativize(other)))
                      + " and "
                      + Escapes.escape(name)
                      + " are one name to the file system of "
                      + OsText.of(root)
                      + ", where the suite is copied; rename one, or set TMPDIR to a case-sensitive folder with a path of at most 12 characters, such as /Volumes/cs");
            });
  }

  /**
   * Copies or deletes some plain files, as the suite's listing now has them. False if another layer
   * has a say in one, and then the tree is of no more use.
   */
  public boolean refresh(Listing suite, Set<String> names) {
    for (String name : names) {
      FileStamp stamp = suite.entries().get(name);
      String folder = parentOf(name);
      if (name.equals(ROOT) || (stamp != null && stamp.isFolder())) {
        continue;
      }
      if (Stream.of(name, folder)
              .anyMatch(
                  it ->
                      !it.equals(ROOT)
                          && entries.containsKey(it)
                          && !entries.get(it).layer().equals(suite.root()))
          || !isFolder(folder)) {
        return false;
      }
      try {
        // A new name may find another entry's copy, where the file system ignores case.
        if (entries.remove(name) != null) {
          remove(name);
        }
        if (!folder.equals(ROOT)) {
          entries.put(folder, Entry.of(suite, folder, requireNonNull(suite.entries().get(folder))));
        }
        if (stamp != null) {
          entries.put(name, bring(name, Entry.of(suite, name, stamp), null, Optional.empty()));
        }
      } catch (IOException e) {
        return false;
      }
    }
    settle(Optional.empty());
    finish();

    return true;
  }

  private void plan(Listing layer) {
    boolean isFirst = entries.size() == 1;
    layer
        .entries()
        .forEach(
            (name, stamp) -> {
              if (stamp.isSpecial()) {
                return;
              }
              Entry under = isFirst ? null : entries.get(name);
              if (under != null && under.like().isFolder()) {
                if (stamp.isFolder()) {
                  return;
                }
                below(name).clear();
              }
              try {
                entries.put(name, Entry.of(layer, name, stamp));
              } catch (IOException e) {
                throw Fault.io("read", layer.path(name), e);
              }
            });
  }

  private Entry bring(
      String name, Entry wanted, @Nullable FileStamp present, Optional<TreeIndex> index)
      throws IOException {
    FileStamp like = wanted.like();
    if (present != null) {
      if (like.isFolder() && present.isFolder()) {
        if (present.permissions() != like.permissions()
            || present.modifiedNanos() != like.modifiedNanos()) {
          open(name);
        }
        return wanted;
      }
      Optional<String> checksum =
          index.filter(it -> like.isFile()).flatMap(it -> it.vouch(like, present));
      if (checksum.isPresent()) {
        return wanted.holding(checksum.get());
      }
      remove(name);
    }
    open(parentOf(name));
    disordered.add(parentOf(name));
    upToDate &= !wanted.layer().equals(suite);
    Entry made = wanted.make(name, path(name));
    if (like.isFolder()) {
      open(name);
    } else if (like.isFile() && index.isPresent()) {
      index.get().note(like, FileStamp.of(path(name)), made.content());
    }
    return made;
  }

  private void settle(Optional<TreeIndex> index) {
    for (String folder : disordered) {
      try {
        open(folder);
        for (String moved :
            FolderOrder.settle(path(folder), name -> openIfFolder(child(folder, name)))) {
          Entry entry = entries.get(child(folder, moved));
          if (index.isPresent() && entry != null && entry.like().isFile()) {
            index
                .get()
                .note(entry.like(), FileStamp.of(path(child(folder, moved))), entry.content());
          }
        }
      } catch (IOException e) {
        throw Fault.io("put in order", path(folder), e);
      }
    }
    disordered.clear();
  }

  private void openIfFolder(String name) throws IOException {
    if (isFolder(name)) {
      open(name);
    }
  }

  boolean isFile(String name) {
    return entries.containsKey(name) && entries.get(name).like().isFile();
  }

  boolean isFolder(String name) {
    return entries.containsKey(name) && entries.get(name).like().isFolder();
  }

  /** Deletes an entry, unless it goes with its folder. */
  private void remove(String name) {
    Entry folder = entries.get(parentOf(name));
    if (folder != null && folder.like().isFolder()) {
      try {
        open(parentOf(name));
      } catch (IOException e) {
        throw Fault.io("delete", path(name), e);
      }
      Folders.delete(path(name));
    }
  }

  private void open(String folder) throws IOException {
    if (unsealed.add(folder)) {
      Files.setAttribute(path(folder), "unix:mode", 0700);
    }
  }

  /** Gives the folders their modes and times, which no more changes will disturb. */
  private void finish() {
    for (String folder : unsealed) {
      try {
        requireNonNull(entries.get(folder)).seal(path(folder));
      } catch (IOException e) {
        throw Fault.io("set the mode of", path(folder), e);
      }
    }
    unsealed.clear();
    digest = null;
  }

  /**
   * Runs a step that changes the tree, and takes what it leaves as the tree's proper state.
   *
   * @param spare a folder for copies of the files that it makes
   */
  public void setUp(Runnable setup, Path spare) {
    sourceDigest = digest();
    Map<String, FileStamp> before = Listing.everything(root).entries();
    setup.run();
    Map<String, FileStamp> after = Listing.everything(root).entries();
    entries.keySet().removeIf(name -> !name.equals(ROOT) && !after.containsKey(name));
    after.forEach(
        (name, stamp) -> {
          try {
            if (!stamp.equals(before.get(name)) && !stamp.isSpecial()) {
              entries.put(name, new Entry(spare, stamp, adopt(name, stamp, spare)));
              outside.forget(name);
              disordered.add(parentOf(name));
            }
          } catch (IOException e) {
            throw Fault.io("keep a copy of", path(name), e);
          }
        });

    unsealed.add(ROOT);
    for (String name : outside.protect()) {
      try {
        entries.put(
            name,
            bring(name, requireNonNull(entries.get(name)), after.get(name), Optional.empty()));
      } catch (IOException e) {
        throw Fault.io("make", path(name), e);
      }
    }
    settle(Optional.empty());
    finish();
  }

  /** Gives an entry's content, and keeps a copy if it is a file. */
  private String adopt(String name, FileStamp stamp, Path spare) throws IOException {
    if (stamp.isFile()) {
      Folders.create(OsText.resolve(spare, parentOf(name)));
      return new Entry(root, stamp, "").make(name, OsText.resolve(spare, name)).content();
    }
    return stamp.isLink() ? OsText.of(Files.readSymbolicLink(path(name))) : "";
  }

  public Path root() {
    return root;
  }

  /** The paths that begin with a text, in order. */
  public Stream<String> namesFrom(String start) {
    return entries.tailMap(start).keySet().stream().takeWhile(name -> name.startsWith(start));
  }

  public Path path(String name) {
    return OsText.resolve(root, name);
  }

  /** A digest of the names, modes and contents of the suite and the overlay. */
  public String sourceDigest() {
    return sourceDigest == null ? digest() : sourceDigest;
  }

  /** The digest of the whole tree, with what the setup made. */
  public String digest() {
    if (digest == null) {
      digest = digestWithout(Set.of());
    }
    return digest;
  }

  /** The digest that the tree would have without some plain files. */
  public String digestWithout(Set<String> files) {
    return outside.digestOfTree(files);
  }

  /** Each plain file's mode and checksum, by name. */
  public Map<String, String> plainFiles() {
    Map<String, String> files = new HashMap<>(2 * entries.size());
    entries.forEach(
        (name, entry) -> {
          if (entry.like().isFile()) {
            files.put(name, entry.like().mode() + " " + entry.content());
          }
        });
    return files;
  }

  /** Each file's checksum and each link's target, by name. */
  public Map<String, String> checksums() {
    Map<String, String> checksums = new HashMap<>(2 * entries.size());
    entries.forEach(
        (name, entry) -> {
          if (!entry.like().isFolder()) {
            checksums.put(name, entry.content());
          }
        });
    return checksums;
  }

  /** Whether it was kept from an earlier command, and needed nothing of the suite. */
  public boolean wasUpToDate() {
    return upToDate;
  }

  /** The places outside the suite that its links lead to. */
  public List<String> outsideTargets() {
    return outside.targets();
  }

  /** The places that a write through a link can reach, since they are too large to copy. */
  public Set<String> uncopied() {
    return outside.uncopied();
  }

  NavigableMap<String, Entry> entries() {
    return entries;
  }

  /** The entries below a folder. */
  NavigableMap<String, Entry> below(String folder) {
    return folder.equals(ROOT)
        ? entries.tailMap(ROOT, false)
        : entries.subMap(folder + "/", true, folder + (char) ('/' + 1), false);
  }

  static String parentOf(String name) {
    return name.substring(0, Math.max(0, name.lastIndexOf('/')));
  }

  static String child(String folder, String name) {
    return folder.isEmpty() || name.isEmpty() ? folder + name : folder + "/" + name;
  }
}
