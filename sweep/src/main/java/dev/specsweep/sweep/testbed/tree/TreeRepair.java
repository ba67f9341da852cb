package dev.specsweep.sweep.testbed.tree;

import static java.util.Objects.requireNonNull;

import dev.specsweep.limits.Fault;
import dev.specsweep.limits.Folders;
import dev.specsweep.limits.os.FileStamp;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.limits.os.UserIds;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.UserDefinedFileAttributeView;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;

/** Knows how a fixture tree stood, and puts parts of it back. */
final class TreeRepair {
  private final FixtureTree tree;
  private final Optional<UserIds> owner;
  private final Map<String, FileStamp> stamps = new HashMap<>();
  private final Set<String> disordered = new TreeSet<>();

  /** Takes the tree as it stands, after giving it to the user that runs change to. */
  TreeRepair(FixtureTree tree, Optional<UserIds> owner) {
    this.tree = tree;
    this.owner = owner;
    for (String name : tree.entries().keySet()) {
      try {
        note(name);
      } catch (IOException e) {
        throw Fault.io("read", tree.path(name), e);
      }
    }
  }

  private void note(String name) throws IOException {
    if (owner.isPresent()) {
      Folders.giveTo(tree.path(name), owner.get());
    }
    stamps.put(name, FileStamp.of(tree.path(name)));
  }

  /** The entries that are not as they stood. One that was added shows in its folder's time. */
  List<String> changed() {
    return stamps.keySet().stream().filter(name -> !standsAsItDid(name)).toList();
  }

  private boolean standsAsItDid(String name) {
    return stampNow(name).filter(now -> now.equals(stamps.get(name))).isPresent();
  }

  private Optional<FileStamp> stampNow(String name) {
    try {
      return Optional.of(FileStamp.of(tree.path(name)));
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  /**
   * Puts the named entries back, with all that is below them, and gives the bytes that it removed.
   *
   * @param remade told of each entry that may have been made again
   */
  long restore(Collection<String> touched, Consumer<String> remade) {
    long bytes = 0;
    Set<String> opened = new TreeSet<>(Comparator.reverseOrder());
    String current = FixtureTree.ROOT;
    try {
      for (String name : straysFirst(touched)) {
        current = name;
        bytes += restoreFromTop(name, opened, remade);
      }
      for (String folder : disordered) {
        current = folder;
        settle(folder, opened);
      }
      disordered.clear();
      for (String folder : opened) {
        current = folder;
        requireNonNull(tree.entries().get(folder)).seal(tree.path(folder));
        note(folder);
      }
    } catch (IOException e) {
      throw Fault.io("restore", tree.path(current), e);
    }
    return bytes;
  }

  /** Where the file system ignores case, to delete a stray may delete an entry of the tree. */
  private List<String> straysFirst(Collection<String> names) {
    Comparator<String> byBelonging = Comparator.comparing(tree.entries()::containsKey);
    return names.stream().sorted(byBelonging.thenComparing(Comparator.naturalOrder())).toList();
  }

  private void settle(String folder, Set<String> opened) throws IOException {
    FolderOrder.Opener opener =
        name -> {
          if (tree.isFolder(FixtureTree.child(folder, name))) {
            open(FixtureTree.child(folder, name), opened);
          }
        };
    for (String moved : FolderOrder.settle(tree.path(folder), opener)) {
      stamps.computeIfPresent(
          FixtureTree.child(folder, moved), (name, old) -> stampNow(name).orElse(old));
    }
  }

  /** Checks each folder on the way down, since a run may have put a link where one was. */
  private long restoreFromTop(String name, Set<String> opened, Consumer<String> remade)
      throws IOException {
    for (int end = 0; end >= 0 && end < name.length(); end = name.indexOf('/', end + 1)) {
      String above = name.substring(0, end);
      if (!isProperFolder(above)) {
        return restore(above, true, opened, remade);
      }
      open(above, opened);
    }
    return restore(name, true, opened, remade);
  }

  private boolean isProperFolder(String name) {
    Entry entry = tree.entries().get(name);
    return entry != null
        && entry.like().isFolder()
        && stampNow(name).filter(FileStamp::isFolder).isPresent();
  }

  private static void removeAttributes(Path folder) {
    try {
      UserDefinedFileAttributeView attributes =
          Files.getFileAttributeView(folder, UserDefinedFileAttributeView.class);
      for (String name : attributes == null ? List.<String>of() : attributes.list()) {
        requireNonNull(attributes).delete(name);
      }
    } catch (IOException e) {
      // This file system has no extended attributes, so no run has set any.
    }
  }

  private void open(String folder, Set<String> opened) throws IOException {
    if (opened.add(folder)) {
      Files.setAttribute(tree.path(folder), "unix:mode", 0700);
    }
  }

  private long restore(String name, boolean surely, Set<String> opened, Consumer<String> remade)
      throws IOException {
    Entry entry = tree.entries().get(name);
    Path path = tree.path(name);
    long bytes = 0;
    boolean standsAsItDid = !surely && standsAsItDid(name);
    if (!isProperFolder(name)) {
      if (standsAsItDid) {
        return 0;
      }
      bytes = Folders.delete(path);
      if (entry == null) {
        return bytes;
      }
      disordered.add(FixtureTree.parentOf(name));
      if (!entry.make(name, path).content().equals(entry.content())) {
        throw new Fault(
            OsText.of(entry.origin(name))
                + " was edited during the sweep, and a spec overwrote its copy; sweep again");
      }
      if (!entry.like().isFolder()) {
        note(name);
        remade.accept(name);
        return bytes;
      }
    }
    open(name, opened);
    if (!standsAsItDid) {
      removeAttributes(path);
    }
    remade.accept(name);
    Set<String> children = new HashSet<>();
    tree.below(name).keySet().stream()
        .filter(it -> FixtureTree.parentOf(it).equals(name))
        .forEach(children::add);
    for (Path present : Folders.list(path)) {
      children.add(FixtureTree.child(name, OsText.of(requireNonNull(present.getFileName()))));
    }
    for (String child : straysFirst(children)) {
      bytes += restore(child, false, opened, remade);
    }
    return bytes;
  }
}
