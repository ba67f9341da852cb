package dev.specsweep.sweep.command.changes;

import dev.specsweep.record.store.SpecId;
import dev.specsweep.record.store.SweepRecord;
import dev.specsweep.sweep.config.ConfigFile;
import dev.specsweep.sweep.config.CoverageSettings;
import dev.specsweep.sweep.coverage.CoverageMap;
import dev.specsweep.sweep.coverage.MapFile;
import dev.specsweep.sweep.coverage.SourceEdit;
import dev.specsweep.sweep.testbed.Testbed;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.roaringbitmap.RoaringBitmap;

/**
 * What {@code check --changed} left out. That is a spec which gave its recorded rows when the map
 * was made, and which no change since can matter to.
 *
 * @param made when the map was made, if there is one
 * @param whyAll why nothing could be left out
 */
public record ChangedSpecs(Set<SpecId> leftOut, Optional<Instant> made, Optional<String> whyAll) {
  public static ChangedSpecs of(Testbed testbed, SweepRecord record) {
    CoverageSettings settings = CoverageSettings.read(testbed.config().file());
    CoverageMap map = MapFile.read(testbed.project().state().coverage()).orElse(null);
    if (map == null) {
      return new ChangedSpecs(
          Set.of(),
          Optional.empty(),
          Optional.of("there is no map, or it is damaged; `specsweep cover` makes one"));
    }
    OutdatedCoverage outdatedMap = new OutdatedCoverage(map, testbed, settings);
    Optional<String> whyAll =
        outdatedMap.unplaced().or(outdatedMap::unexplained).or(outdatedMap::unreached);
    Set<SpecId> leftOut = new HashSet<>();
    for (SpecId spec : whyAll.isPresent() ? List.<SpecId>of() : testbed.selection().specs()) {
      CoverageMap.Entry entry = map.specs().get(spec);
      if (entry != null
          && !outdatedMap.outdated.contains(entry.number())
          && entry.stamp() == OutdatedCoverage.stampIn(record, spec, testbed.selection())) {
        leftOut.add(spec);
      }
    }
    return new ChangedSpecs(
        leftOut,
        Optional.of(map.made()),
        leftOut.isEmpty() ? whyAll.or(outdatedMap::widest) : whyAll);
  }

  /**
   * Moves the specs that reach a changed line to the front: those of the file that was saved last,
   * and there those of the rarest line.
   */
  public static List<SpecId> nearestFirst(List<SpecId> specs, ConfigFile config) {
    CoverageMap map =
        CoverageSettings.isIn(config) ? MapFile.read(config.state().coverage()).orElse(null) : null;
    if (map == null) {
      return specs;
    }
    Set<SpecId> order = new LinkedHashSet<>();
    RoaringBitmap taken = new RoaringBitmap();
    for (SourceEdit edit : new SourceFiles(config).editsSince(map).values()) {
      for (RoaringBitmap near :
          Stream.concat(
                  edit.nearest().stream()
                      .sorted(Comparator.comparingInt(RoaringBitmap::getCardinality)),
                  Stream.of(edit.affected()))
              .toList()) {
        if (!taken.contains(near)) {
          taken.or(near);
          specs.stream()
              .filter(
                  spec ->
                      map.specs().containsKey(spec)
                          && near.contains(map.specs().get(spec).number()))
              .forEach(order::add);
        }
      }
    }
    order.addAll(specs);
    return List.copyOf(order);
  }
}
