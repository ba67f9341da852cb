package dev.specsweep.sweep.cache;

import dev.specsweep.record.store.SpecId;
import dev.specsweep.sweep.format.expect.Sidecars;
import dev.specsweep.sweep.testbed.Testbed;
import dev.specsweep.sweep.testbed.tree.FixtureTree;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The tree at one moment, with the specs' own files set apart from the rest.
 *
 * @param own the mode and checksum of each plain file that is a spec or a sidecar
 * @param rest a digest of all else in the tree
 */
record SpecFiles(List<SpecId> specs, Map<String, String> own, String rest) {
  static SpecFiles of(Testbed testbed) {
    List<SpecId> specs = List.copyOf(testbed.selection().all());
    FixtureTree tree = testbed.suite().tree();
    Map<String, String> own = tree.plainFiles();
    own.keySet().removeIf(Sidecars.ownedBy(specs).negate());
    return new SpecFiles(specs, own, tree.digestWithout(own.keySet()));
  }

  /** The specs that the changes may concern, unless that may be any spec. */
  Optional<Set<SpecId>> concernedSince(SpecFiles before, Testbed testbed) {
    if (!rest.equals(before.rest)) {
      return Optional.empty();
    }
    return Mentions.concerned(
        Stream.concat(before.own.keySet().stream(), own.keySet().stream())
            .filter(file -> !Objects.equals(before.own.get(file), own.get(file)))
            .toList(),
        Stream.concat(before.specs.stream(), specs.stream()).toList(),
        testbed);
  }
}
