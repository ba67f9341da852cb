package dev.specsweep.sweep.testbed;

import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.limits.Fault;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.programs.Git;
import dev.specsweep.sweep.context.Context;
import dev.specsweep.sweep.spec.Listing;
import dev.specsweep.sweep.text.Glob;
import dev.specsweep.sweep.text.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Holds a suite's names against git's, where the file system ignores case. There a checkout keeps
 * one of {@code a.sh} and {@code A.sh}, maybe with the other's text, and git overlooks a new
 * spelling, so a checkout on Linux would be another suite.
 */
final class TrackedNames {
  private TrackedNames() {}

  static void check(Listing suite, List<Glob> exclude, Context context) {
    List<String> tracked = tracked(suite, context);
    if (tracked.stream().allMatch(suite.entries()::containsKey)) {
      return;
    }
    Map<String, String> onDisk = new HashMap<>();
    suite.entries().keySet().forEach(name -> onDisk.put(OsText.folded(name), name));
    Map<String, List<String>> alike =
        tracked.stream().collect(Collectors.groupingBy(OsText::folded));
    List<String> merged = new ArrayList<>();
    List<String> respelt = new ArrayList<>();
    for (String name : tracked) {
      String found = onDisk.get(OsText.folded(name));
      List<String> twins = alike.getOrDefault(OsText.folded(name), List.of());
      if (found == null
          || suite.entries().containsKey(name)
          || twins.stream().allMatch(twin -> Glob.anyMatches(exclude, twin))) {
        continue;
      }
      if (twins.size() > 1) {
        merged.add(Escapes.escape(String.join(" and ", twins)));
      } else {
        respelt.add(Escapes.escape(name + " is " + found + " here"));
      }
    }
    Words.listed(
            "git has files that are one file on this file system; rename one, add both to suite.exclude, or check the suite out on a case-sensitive volume",
            merged.stream().distinct().toList())
        .ifPresent(
            message -> {
              throw new Fault(message);
            });
    Words.listed(
            "git spells these files with another case or other code points, so rows can differ on Linux; rename them as git has them, or with `git mv`",
            respelt)
        .ifPresent(context.warn());
  }

  /** None if git cannot be asked. */
  private static List<String> tracked(Listing suite, Context context) {
    if (Git.checkoutAround(suite.root()).isEmpty()) {
      return List.of();
    }
    try {
      String names =
          Git.apart(context.caller(), suite.root())
              .output("ls-files", "-z", "--recurse-submodules");
      return Stream.of(names.split("\0", 0)).filter(name -> !name.isEmpty()).distinct().toList();
    } catch (Fault e) {
      return List.of();
    }
  }
}
