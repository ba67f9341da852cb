package dev.specsweep.sweep.coverage;

import static java.util.Objects.requireNonNull;

import dev.specsweep.record.store.SpecId;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.stream.Stream;
import org.roaringbitmap.RoaringBitmap;

/**
 * Which specs reach which lines. A spec has a number, by which the sources know it.
 *
 * @param made when its sources were read
 * @param basis digests of all else that the runs depended on, by their kind and name
 * @param sources by their paths from the config's folder
 */
public record CoverageMap(
    Instant made,
    Map<String, Map<String, String>> basis,
    Map<SpecId, Entry> specs,
    SortedMap<String, Source> sources) {
  /** A spec's number, and a checksum of the rows that it gave. */
  public record Entry(int number, long stamp) {}

  /** Adds a spec that the map lacks. */
  public void add(SpecId spec, Entry entry, Map<String, Counts.InFile> files) {
    specs.put(spec, entry);
    files.forEach(
        (name, file) -> {
          Source source = requireNonNull(sources.get(name));
          source.starts().putAll(file.functions());
          file.lines().stream()
              .filter(line -> !file.reached().get(line))
              .forEach(line -> source.reach().computeIfAbsent(line, absent -> new RoaringBitmap()));
          file.reached().stream()
              .forEach(
                  line ->
                      source
                          .reach()
                          .computeIfAbsent(line, absent -> new RoaringBitmap())
                          .add(entry.number));
        });
  }

  /** Drops some specs. After that no two lines share a set, so the map can be added to. */
  public void remove(RoaringBitmap numbers) {
    specs.values().removeIf(entry -> numbers.contains(entry.number));
    sources
        .values()
        .forEach(
            source -> source.reach().replaceAll((line, all) -> RoaringBitmap.andNot(all, numbers)));
  }

  /** The numbers of those of some specs that it has. */
  public RoaringBitmap numbersOf(Stream<SpecId> some) {
    RoaringBitmap numbers = new RoaringBitmap();
    some.map(specs::get).filter(Objects::nonNull).forEach(entry -> numbers.add(entry.number));
    return numbers;
  }

  /** The specs with some numbers, in the record's order. */
  public List<SpecId> specsOf(RoaringBitmap numbers) {
    return specs.entrySet().stream()
        .filter(one -> numbers.contains(one.getValue().number))
        .map(Map.Entry::getKey)
        .sorted()
        .toList();
  }
}
