package dev.specsweep.record.store;

import dev.specsweep.classifier.Judgement;
import dev.specsweep.classifier.cause.Verdict;
import dev.specsweep.classifier.text.Escapes;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * {@code verdicts.NAME.tsv}: the rows that differ on one platform. It has a record's format. Its
 * header names the platform, and the reference's version if that is another there.
 */
public final class PlatformFile {
  static final String KEY = "platform";
  private static final String NAME = "[A-Za-z0-9][\\w.-]{0,39}";

  /** Stands for a row that the platform lacks, such as a case that is not reported there. */
  private static final Judgement ABSENT = Judgement.parse(Verdict.SKIP, "no row on this platform");

  private PlatformFile() {}

  /**
   * Gives back a platform's name.
   *
   * @throws IllegalArgumentException with a message for the user, if it cannot be one
   */
  public static String requireName(String name) {
    if (!name.matches(NAME)) {
      throw new IllegalArgumentException(
          "\""
              + Escapes.printable(Escapes.clip(name, 60))
              + "\" is no platform's name; give one word of at most 40 letters and digits, such as macos-arm64");
    }
    return name;
  }

  public static String fileName(String platform) {
    return "verdicts." + platform + ".tsv";
  }

  public static boolean isOne(SweepRecord file) {
    return file.header().entries().stream().anyMatch(entry -> entry.key().equals(KEY));
  }

  /** The record of a platform. */
  public static SweepRecord lay(SweepRecord file, SweepRecord base) {
    SortedMap<SpecId, Judgement> rows = new TreeMap<>(base.judgements());
    rows.putAll(file.judgements());
    rows.values().removeIf(ABSENT::equals);
    return new SweepRecord(withReferenceOf(file.header(), base.header()), rows);
  }

  private static Header withReferenceOf(Header other, Header header) {
    Optional<Header.Entry> reference = referenceIn(other);
    return new Header(
        header.version(),
        header.entries().stream()
            .map(entry -> entry.key().equals(Header.REFERENCE) ? reference.orElse(entry) : entry)
            .toList());
  }

  private static Optional<Header.Entry> referenceIn(Header header) {
    return header.entries().stream()
        .filter(entry -> entry.key().equals(Header.REFERENCE))
        .findFirst();
  }

  /** A platform's rows, under the names that their specs have now. */
  static SweepRecord following(Map<SpecId, Optional<SpecId>> names, SweepRecord file) {
    SortedMap<SpecId, Judgement> rows = new TreeMap<>();
    file.judgements()
        .forEach(
            (spec, row) ->
                names
                    .getOrDefault(
                        spec,
                        names
                            .getOrDefault(spec.wholeFile(), Optional.of(spec))
                            .map(it -> it.withCase(spec.caseName())))
                    .ifPresent(name -> rows.put(name, row)));
    return new SweepRecord(file.header(), rows);
  }

  /** Whether rows that were made under a header can be laid over a record. */
  static boolean fits(Header header, SweepRecord base) {
    return !base.lacksPlaces() && withReferenceOf(header, base.header()).isComparableWith(header);
  }

  /** What must be laid over a record to give a platform's. */
  static SweepRecord between(SweepRecord base, SweepRecord own, String platform) {
    SortedMap<SpecId, Judgement> rows =
        own.select(
            spec -> !Objects.equals(own.judgements().get(spec), base.judgements().get(spec)));
    base.judgements().keySet().stream()
        .filter(spec -> !own.judgements().containsKey(spec))
        .forEach(spec -> rows.put(spec, ABSENT));
    Stream<Header.Entry> reference =
        referenceIn(own.header())
            .filter(entry -> !base.header().entries().contains(entry))
            .stream();
    Header header =
        new Header(
            own.header().version(),
            Stream.concat(Stream.of(new Header.Entry(KEY, platform)), reference).toList());
    return new SweepRecord(header, rows);
  }
}
