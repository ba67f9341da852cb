package dev.specsweep.sweep.command.reduce;

import static java.util.Objects.requireNonNull;

import dev.specsweep.record.files.Digest;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;

/**
 * Cuts a text down for as long as it stays interesting. The result does not depend on how many are
 * tried at once.
 */
final class Shrinker {
  private final int atOnce;
  private final Function<List<String>, List<Boolean>> interesting;
  private final BiConsumer<String, String> progress;
  private final Set<String> refused = new HashSet<>();
  private String best;

  /**
   * Prepares to shrink a text that is interesting.
   *
   * @param interesting judges up to {@code atOnce} candidates side by side
   * @param progress told the way of cutting and the best text, after each batch
   */
  Shrinker(
      String text,
      int atOnce,
      Function<List<String>, List<Boolean>> interesting,
      BiConsumer<String, String> progress) {
    this.best = text;
    this.atOnce = atOnce;
    this.interesting = interesting;
    this.progress = progress;
  }

  String best() {
    return best;
  }

  /** Goes on until no cut helps. A way is tried only when those before it have stopped helping. */
  void shrink() {
    apply(Cuts.fromTheEnd());
    while (apply(Cuts.overLines(best))
        || apply(Cuts.overBlocks())
        || apply(Cuts.overTokens(best))
        || apply(Cuts.overStatements(best))) {
      // Each success may have freed something coarser.
    }
  }

  private boolean apply(List<Cuts.Way> ways) {
    int before = best.length();
    ways.forEach(this::apply);
    return best.length() < before;
  }

  private void apply(Cuts.Way way) {
    Cuts.Candidates candidates = way.of().apply(best);
    for (int next = 0; next < candidates.count(); ) {
      Map<String, Integer> batch = new LinkedHashMap<>();
      for (; next < candidates.count() && batch.size() < atOnce; next++) {
        String candidate = candidates.make().apply(next);
        if (candidate.length() < best.length() && !refused.contains(digest(candidate))) {
          batch.putIfAbsent(candidate, next);
        }
      }
      List<String> texts = List.copyOf(batch.keySet());
      int found = interesting.apply(texts).indexOf(true);
      texts.subList(0, found < 0 ? texts.size() : found).forEach(text -> refused.add(digest(text)));
      if (found >= 0) {
        best = texts.get(found);
        next = requireNonNull(batch.get(best)); // What followed the cut now has its number.
        candidates = way.of().apply(best);
      }
      progress.accept(way.name(), best);
    }
  }

  private static String digest(String text) {
    return new Digest().add(text).hex();
  }
}
