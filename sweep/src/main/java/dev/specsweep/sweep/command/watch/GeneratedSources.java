package dev.specsweep.sweep.command.watch;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Tells a source that each build writes, which would start builds without end, from one that is
 * being edited.
 */
final class GeneratedSources {
  /** In how many builds in a row a file must change to count as generated. */
  private static final int BUILDS = 3;

  /** The same, for one that has also changed while no build ran. */
  private static final int BUILDS_IF_EDITED = 10;

  private final Map<Path, Integer> streaks = new HashMap<>();
  private final Set<Path> edited = new HashSet<>();

  void changedBetweenBuilds(Set<Path> sources) {
    sources.stream().filter(source -> !streaks.containsKey(source)).forEach(edited::add);
  }

  /**
   * Those of the sources that changed during a build which may have been saved.
   *
   * @param givenUp is told of each file once, when it first counts as generated
   */
  List<Path> callForAnotherBuild(Set<Path> sources, Consumer<Path> givenUp) {
    streaks.keySet().retainAll(sources);
    List<Path> saved = new ArrayList<>();
    for (Path source : sources) {
      int beyond =
          streaks.merge(source, 1, Integer::sum)
              - (edited.contains(source) ? BUILDS_IF_EDITED : BUILDS);
      if (beyond < 0 || source.equals(FolderWatcher.ANYTHING)) {
        saved.add(source);
      } else if (beyond == 0) {
        givenUp.accept(source);
      }
    }
    return saved;
  }
}
