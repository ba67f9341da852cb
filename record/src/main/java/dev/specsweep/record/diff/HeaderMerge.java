package dev.specsweep.record.diff;

import dev.specsweep.record.store.Header;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * A three-way merge of headers, line by line. Unlike git's, it lets the sides change neighbouring
 * lines, and add overrides for different specs in one place.
 *
 * @param text the merged header, with git's markers around each conflict
 */
record HeaderMerge(String text, boolean clean) {
  private static final Pattern BOUNDS = Pattern.compile("( [a-z-]+=[\\w.:-]+)+$");

  /**
   * What one side did to the base.
   *
   * @param added the lines that it put before each line of the base, and after the last
   * @param became what it made of each line of the base; empty if it removed the line
   */
  private record Edits(List<List<String>> added, List<String> became) {}

  static HeaderMerge of(Optional<Header> base, Header ours, Header theirs) {
    if (base.isEmpty()) {
      return ofLine("", ours.lines(), theirs.lines());
    }
    List<String> was = lines(base.get());
    Edits our = edits(was, lines(ours));
    Edits their = edits(was, lines(theirs));
    HeaderMerge merge = ofAdded(our.added.get(0), their.added.get(0));
    for (int i = 0; i < was.size(); i++) {
      merge =
          merge
              .then(ofLine(was.get(i), our.became.get(i), their.became.get(i)))
              .then(ofAdded(our.added.get(i + 1), their.added.get(i + 1)));
    }
    return merge;
  }

  private HeaderMerge then(HeaderMerge next) {
    return new HeaderMerge(text + next.text, clean && next.clean);
  }

  private static HeaderMerge ofLine(String was, String ours, String theirs) {
    if (ours.equals(theirs) || theirs.equals(was)) {
      return new HeaderMerge(ours, true);
    }
    return ours.equals(was) ? new HeaderMerge(theirs, true) : conflict(ours, theirs);
  }

  /** Ours come first, as they do where git marks the same additions to the config. */
  private static HeaderMerge ofAdded(List<String> ours, List<String> theirs) {
    List<String> merged = new ArrayList<>();
    List<String> rest = ours;
    List<String> waiting = new ArrayList<>();
    for (String line : theirs) {
      int at = rest.indexOf(line);
      if (at >= 0) {
        merged.addAll(rest.subList(0, at));
        merged.addAll(waiting);
        merged.add(line);
        waiting.clear();
        rest = rest.subList(at + 1, rest.size());
      } else if (ours.stream()
          .anyMatch(
              our ->
                  topic(our).equals(topic(line)) && (our.equals(line) || !theirs.contains(our)))) {
        return conflict(String.join("", ours), String.join("", theirs));
      } else {
        waiting.add(line);
      }
    }
    merged.addAll(rest);
    merged.addAll(waiting);
    return new HeaderMerge(String.join("", merged), true);
  }

  private static HeaderMerge conflict(String ours, String theirs) {
    return new HeaderMerge(RecordMerge.marked(ours, theirs), false);
  }

  /** Pairs a side's lines with the base's, in order, so that the pairs are most alike. */
  private static Edits edits(List<String> base, List<String> side) {
    long[][] best = new long[base.size() + 1][side.size() + 1];
    for (int i = base.size() - 1; i >= 0; i--) {
      for (int j = side.size() - 1; j >= 0; j--) {
        best[i][j] =
            Math.max(
                best[i + 1][j + 1] + likeness(base.get(i), side.get(j)),
                Math.max(best[i + 1][j], best[i][j + 1]));
      }
    }
    Edits edits = new Edits(new ArrayList<>(), new ArrayList<>());
    int j = 0;
    for (int i = 0; i < base.size(); i++) {
      int from = j;
      while (best[i][j] > best[i + 1][j]
          && best[i][j] > best[i + 1][j + 1] + likeness(base.get(i), side.get(j))) {
        j++;
      }
      edits.added.add(side.subList(from, j));
      long alike = j < side.size() ? likeness(base.get(i), side.get(j)) : 0;
      boolean paired = alike > 0 && best[i][j] == best[i + 1][j + 1] + alike;
      edits.became.add(paired ? side.get(j++) : "");
    }
    edits.added.add(side.subList(j, side.size()));
    return edits;
  }

  /** A pair of one degree outweighs any number of pairs of the next. */
  private static long likeness(String one, String other) {
    if (one.equals(other)) {
      return 1L << 40;
    }
    if (topic(one).equals(topic(other))) {
      return 1L << 20;
    }
    return key(one).equals(key(other)) ? 1 : 0;
  }

  private static String key(String line) {
    return line.substring(0, line.indexOf(' ', "# ".length()));
  }

  /** What a line is about: its key, and for an override its specs. */
  private static String topic(String line) {
    if (!key(line).equals("# " + Header.OVERRIDE + ":")) {
      return key(line);
    }
    return BOUNDS.matcher(line).replaceFirst("");
  }

  private static List<String> lines(Header header) {
    return header.lines().lines().map(line -> line + "\n").toList();
  }
}
