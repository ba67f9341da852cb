package dev.specsweep.sweep.testbed.inputs;

import static java.util.Objects.requireNonNull;

import dev.specsweep.classifier.RecordVersion;
import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.limits.Fault;
import dev.specsweep.record.files.Digest;
import dev.specsweep.record.host.Caller;
import dev.specsweep.record.log.LogManifest;
import dev.specsweep.record.store.Header;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.sweep.config.Isolation;
import dev.specsweep.sweep.config.Spelling;
import dev.specsweep.sweep.config.SweepConfig;
import dev.specsweep.sweep.spec.SplitCase;
import dev.specsweep.sweep.spec.SplitCases;
import dev.specsweep.sweep.testbed.tree.FixtureTree;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * All that one subject's results depend on. Whatever reuses or combines results asks this whether
 * they still hold.
 */
public record Inputs(
    SweepConfig config,
    InputFiles files,
    FixtureTree tree,
    SplitCases split,
    Header header,
    Isolation isolation) {
  /** Logs and shards keep these, so no formula may change. */
  public String digest(InputKind part) {
    return switch (part) {
      case CONFIG -> config.file().digest();
      case SUITE -> tree.sourceDigest();
      case CASES ->
          split.isWhole() ? digestOf(split) : String.join(",", digestsByFile(split.ofNamed()));
      case VERSION -> new Digest().add(header.entries().toString()).hex();
      case ENVIRONMENT -> files.environmentDigest();
      case ISOLATION -> Spelling.of(isolation);
      default -> files.digest(part);
    };
  }

  private static String digestOf(Map<SpecId, SplitCase> cases) {
    Digest digest = new Digest();
    new TreeMap<>(cases).forEach((spec, one) -> digest.add(spec.name()).add(one.spelling()));
    return digest.hex();
  }

  private static SortedSet<String> digestsByFile(Map<SpecId, SplitCase> cases) {
    return cases.entrySet().stream()
        .collect(
            Collectors.groupingBy(
                one -> one.getKey().file(),
                Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue)))
        .values()
        .stream()
        .map(Inputs::digestOf)
        .collect(Collectors.toCollection(TreeSet::new));
  }

  /** A sweep of some files notes the cases of each, and any other those of the whole suite. */
  private boolean isAsNoted(InputKind part, String noted) {
    return agree(noted, digest(part))
        || (part == InputKind.CASES
            && (noted.isEmpty()
                || noted.equals(digestOf(split))
                || digestsByFile(split).containsAll(List.of(noted.split(",", -1)))));
  }

  /** A digest of each part by its name, for a log. */
  public Map<String, String> digests() {
    return digests(reach -> reach != InputKind.Reach.CACHES);
  }

  private Map<String, String> digests(Predicate<InputKind.Reach> wanted) {
    Map<String, String> digests = new LinkedHashMap<>();
    Stream.of(InputKind.values())
        .filter(part -> wanted.test(part.reach))
        .forEach(part -> digests.put(nounOf(part), digest(part)));
    return digests;
  }

  /** Those that the shards of one sweep must have in common. */
  public Map<String, String> portableDigests() {
    Map<String, String> digests = digests(InputKind.Reach.ANY_MACHINE::equals);
    digests.put(nounOf(InputKind.CASES), digestOf(split));
    return digests;
  }

  private String nounOf(InputKind part) {
    return part.noun(config.subject().name());
  }

  /**
   * The first part of one shard that another does not have the same. Their headers are compared
   * apart.
   */
  public static Optional<String> firstDifference(
      Map<String, String> one, Map<String, String> other) {
    return one.keySet().stream()
        .filter(
            part ->
                !part.equals(InputKind.VERSION.noun())
                    && other.containsKey(part)
                    && !agree(requireNonNull(one.get(part)), other.get(part)))
        .findFirst();
  }

  /** Refuses a log or a shard that an earlier release wrote without all that is noted today. */
  public static void requireNoted(LogManifest log, String name) {
    Set<String> noted =
        Objects.requireNonNullElse(log.fingerprint(), Map.<String, String>of()).keySet();
    if (log.format() == RecordVersion.V1
        || !Stream.of(InputKind.values())
            .allMatch(
                part -> part.reach == InputKind.Reach.CACHES || noted.contains(part.noun()))) {
      throw new Fault(
          name
              + " is of an earlier release or format, which did not note all that its rows depend on; sweep again with this release");
    }
  }

  /**
   * A part may have several digests, with spaces between them, of which one in the same place must
   * agree.
   */
  private static boolean agree(String one, String other) {
    String[] ours = one.split(" ", -1);
    String[] theirs = other.split(" ", -1);
    return IntStream.range(0, Math.min(ours.length, theirs.length))
        .anyMatch(i -> ours[i].equals(theirs[i]));
  }

  /** What a refusal says: that a part changed since a sweep, and in which file if that is known. */
  public String describe(InputKind part, String sweep, LogManifest facts, Caller caller) {
    Instant began = facts.started() == null ? Instant.MAX : Instant.parse(facts.started());
    return "the "
        + nounOf(part)
        + " changed since "
        + sweep
        + files
            .newest(part)
            .filter(file -> Instant.EPOCH.plusNanos(file.getValue().changedNanos()).isAfter(began))
            .map(file -> ", last in " + Escapes.printable(caller.show(file.getKey())))
            .orElse("");
  }

  /**
   * The first part that is not as a log has it.
   *
   * @param name what messages call the log
   */
  public Optional<InputKind> changedSince(LogManifest log, String name) {
    requireNoted(log, name);
    Map<String, String> stored = requireNonNull(log.fingerprint());
    return Stream.of(InputKind.values())
        .filter(
            part ->
                part == InputKind.VERSION
                    ? log.parsedHeader().filter(header::isComparableWith).isEmpty()
                    : stored.containsKey(nounOf(part))
                        && !isAsNoted(part, requireNonNull(stored.get(nounOf(part)))))
        .findFirst();
  }

  public InputGuard guard() {
    return files.guard();
  }
}
