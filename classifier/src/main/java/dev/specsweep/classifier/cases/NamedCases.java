package dev.specsweep.classifier.cases;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** One side's cases under their unique names. Twins are cases that were reported under one name. */
final class NamedCases {
  private final Map<String, CaseReport.Case> byName = new LinkedHashMap<>();

  /** For each later twin, the name of the first. */
  private final Map<String, String> firsts = new HashMap<>();

  private final Map<String, Integer> laterTwins = new HashMap<>();
  private final Set<String> twinsThatDisagree = new HashSet<>();

  NamedCases(List<CaseReport.Case> cases, CaseNames names) {
    for (CaseReport.Case one : cases) {
      String first = names.base(one.name(), one.number() > 0 ? one.number() : byName.size() + 1);
      String name = names.unique(first);
      byName.put(name, one);
      if (!name.equals(first)) {
        firsts.put(name, first);
        laterTwins.merge(first, 1, Integer::sum);
        if (requireNonNull(byName.get(first)).state() != one.state()) {
          twinsThatDisagree.add(first);
        }
      }
    }
  }

  Map<String, CaseReport.Case> byName() {
    return byName;
  }

  /**
   * Whether this side's case of a name surely tells how the other side's went here. Twins pair up
   * in order if both sides have as many. If the other has fewer, any of these may be the partner.
   */
  boolean speaksFor(String name, NamedCases other) {
    String first = first(name);
    if (!byName.containsKey(name)
        || (other.byName.containsKey(name) && !other.first(name).equals(first))) {
      return false;
    }
    int surplus = count(first) - other.count(first);
    return surplus == 0 || (surplus > 0 && !twinsThatDisagree.contains(first));
  }

  private String first(String name) {
    return firsts.getOrDefault(name, name);
  }

  private int count(String first) {
    return byName.containsKey(first) ? 1 + laterTwins.getOrDefault(first, 0) : 0;
  }
}
