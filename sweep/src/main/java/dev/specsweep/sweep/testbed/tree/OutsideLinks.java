package dev.specsweep.sweep.testbed.tree;

import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.files.Checksum;
import dev.specsweep.record.files.Digest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;

/** The links of a tree that leave the suite, and where each led before it was turned to a copy. */
final class OutsideLinks {
  private final NavigableMap<String, Entry> entries;
  private final LinkCopies copies;
  private final Map<String, String> targets = new TreeMap<>();

  OutsideLinks(LinkCopies.Rules rules, NavigableMap<String, Entry> entries) {
    this.entries = entries;
    this.copies = new LinkCopies(rules, entries);
  }

  /** Turns each such link to a copy, and gives the names of the entries that changed. */
  Set<String> protect() {
    targets.keySet().retainAll(entries.keySet());
    List<String> links = new ArrayList<>();
    entries.forEach(
        (name, entry) -> {
          if (entry.like().isLink() && entry.content().startsWith("/") && !LinkCopies.holds(name)) {
            targets.put(name, entry.content());
            links.add(name);
          }
        });
    return copies.protect(links);
  }

  void forget(String name) {
    targets.remove(name);
  }

  List<String> targets() {
    return List.copyOf(targets.values());
  }

  Set<String> uncopied() {
    return copies.uncopied();
  }

  /** A digest of the tree's names, modes and contents, with each link as the suite has it. */
  String digestOfTree(Set<String> without) {
    Digest all = new Digest();
    entries.forEach(
        (name, entry) -> {
          if (!LinkCopies.holds(name) && !without.contains(name)) {
            all.add(
                name
                    + "\0"
                    + entry.like().mode()
                    + "\0"
                    + targets.getOrDefault(name, entry.content()));
          }
        });
    for (String target : targets.values()) {
      Path file = OsText.path(target);
      // Files that the kernel makes up have no size, and some have no end.
      all.add(
          file.toFile().length() > 0 && Files.isRegularFile(file) && Files.isReadable(file)
              ? Checksum.ofAll(file)
              : "");
    }
    return all.hex();
  }
}
