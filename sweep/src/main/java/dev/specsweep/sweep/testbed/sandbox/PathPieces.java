package dev.specsweep.sweep.testbed.sandbox;

import dev.specsweep.classifier.text.Signs;
import dev.specsweep.limits.PrivateView;
import dev.specsweep.limits.RunFolders;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Rewrites the pieces of a shared run's paths as a private view would have them. The two have one
 * length, so an interpreter that shortens or wraps a path cuts both at the same place.
 */
final class PathPieces {
  private static final int ANCHOR = 6;

  /** A folder on the host, and its twin in a view. */
  private record Twins(String host, String view) {}

  private final List<Twins> folders;

  /** Texts that every piece but the shortest holds, each with its offset in the paths. */
  private final Map<String, Integer> anchors = new LinkedHashMap<>();

  private final Signs anchorTexts;
  private final int nameStart;
  private final int rootLength;

  PathPieces(String suite, RunFolders run) {
    String root = suite.substring(0, suite.lastIndexOf('/'));
    rootLength = root.length();
    folders =
        List.of(twins(suite, PrivateView.TREE), twins(run.base(), PrivateView.FOLDERS.base()));
    nameStart = root.lastIndexOf('/') + 1;
    IntStream.of(
            Math.max(0, nameStart + 1 - ANCHOR),
            nameStart + "specsweep-".length() - ANCHOR,
            nameStart + "specsweep-".length(),
            rootLength - ANCHOR)
        .filter(at -> at + ANCHOR <= rootLength)
        .forEach(at -> anchors.put(root.substring(at, at + ANCHOR), at));
    anchors.put(run.base().substring(rootLength - 2), rootLength - 2);
    anchorTexts = Signs.of(List.copyOf(anchors.keySet()));
  }

  /** A long TMPDIR makes a path longer than its twin, and then their ends go together. */
  private static Twins twins(String host, String view) {
    String padded = "/".repeat(host.length()) + view;
    return new Twins(host, padded.substring(padded.length() - host.length()));
  }

  String asInAView(String output) {
    if (anchorTexts.areIn(output)) {
      char[] text = output.toCharArray();
      for (Map.Entry<String, Integer> anchor : anchors.entrySet()) {
        rewrite(output, anchor.getKey(), anchor.getValue(), text);
      }
      output = new String(text);
    }
    // What is left of a cut within the worker's own folder is too short to be known without the
    // dots.
    Twins base = folders.get(1);
    for (int from = rootLength - 1; from < base.host.length() && output.contains(".."); from++) {
      for (String below : List.of("/tmp", "/home", "/cwd", "-in/")) {
        output =
            output.replace(
                ".." + base.host.substring(from) + below, ".." + base.view.substring(from) + below);
      }
    }
    return output;
  }

  private void rewrite(String output, String anchor, int offset, char[] text) {
    for (int at = output.indexOf(anchor); at >= 0; at = output.indexOf(anchor, at + 1)) {
      int origin = at - offset;
      Twins folder =
          Collections.max(
              folders, Comparator.comparingInt(it -> reach(output, origin, it.host, offset)));
      int end = reach(output, origin, folder.host, offset);
      int start = offset;
      while (start > 0
          && origin + start > 0
          && output.charAt(origin + start - 1) == folder.host.charAt(start - 1)) {
        start--;
      }
      // Text that only happens to begin or end like the path goes on with more of a name.
      boolean wholeName = start <= nameStart && end >= rootLength;
      if ((start == 0 || wholeName || isCut(output, origin + start - 1))
          && (end >= rootLength || isCut(output, origin + end))) {
        folder.view.getChars(start, end, text, origin + start);
      }
    }
  }

  /** Up to where a path that begins at an origin in the output is there, from an offset on. */
  private static int reach(String output, int origin, String path, int offset) {
    int end = offset;
    while (end < path.length()
        && origin + end < output.length()
        && output.charAt(origin + end) == path.charAt(end)) {
      end++;
    }
    return end;
  }

  private static boolean isCut(String output, int at) {
    return at < 0
        || at >= output.length()
        || !(Character.isLetterOrDigit(output.charAt(at)) || output.charAt(at) == '/');
  }
}
