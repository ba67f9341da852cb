package dev.specsweep.sweep.command.watch;

import java.nio.file.Path;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;

/** What has changed since a round began, by what must be done about it. */
final class FileEvents {
  /** What a changed path is to the project. One may be several. */
  enum Kind {
    CONFIG,
    SOURCE,

    /** Any other input that lies outside the suite. */
    INPUT,
    SUITE,
    RECORD
  }

  private final Map<Kind, Set<Path>> paths = new EnumMap<>(Kind.class);

  void add(Kind kind, Path path) {
    paths.computeIfAbsent(kind, absent -> new LinkedHashSet<>()).add(path);
  }

  void forEach(BiConsumer<Kind, Path> each) {
    paths.forEach((kind, some) -> some.forEach(path -> each.accept(kind, path)));
  }

  boolean isEmpty() {
    return paths.isEmpty();
  }

  boolean has(Kind kind) {
    return paths.containsKey(kind);
  }

  boolean hasOnly(Kind kind) {
    return has(kind) && paths.size() == 1;
  }

  Set<Path> of(Kind kind) {
    return paths.getOrDefault(kind, Set.of());
  }

  void remove(Kind kind) {
    paths.remove(kind);
  }

  List<Path> all() {
    return paths.values().stream().flatMap(Set::stream).distinct().toList();
  }
}
