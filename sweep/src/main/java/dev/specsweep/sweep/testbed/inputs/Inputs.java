package dev.specsweep.sweep.testbed.inputs;

import static java.util.Objects.requireNonNull;

import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.record.files.Digest;
import dev.specsweep.record.host.Caller;
import dev.specsweep.record.log.SweepFacts;
import dev.specsweep.record.store.Header;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.sweep.config.Isolation;
import dev.specsweep.sweep.config.Spelling;
import dev.specsweep.sweep.config.SweepConfig;
import dev.specsweep.sweep.spec.SplitCase;
import dev.specsweep.sweep.testbed.tree.FixtureTree;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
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
    Map<SpecId, SplitCase> split,
    Header header,
    Isolation isolation) {
  /** Logs and shards keep these, so no formula may change. */
  public String digest(Part part) {
    return switch (part) {
      case CONFIG -> config.file().digest();
      case SUITE -> tree.sourceDigest();
      case CASES -> {
        Digest cases = new Digest();
        new TreeMap<>(split).forEach((spec, one) -> cases.add(spec.name()).add(one.spelling()));
        yield cases.hex();
      }
      case VERSION -> new Digest().add(header.entries().toString()).hex();
      case ENVIRONMENT -> files.environmentDigest();
      case ISOLATION -> Spelling.of(isolation);
      default -> files.digest(part);
    };
  }

  /** A digest of each part by its name, for a log. */
  public Map<String, String> digests() {
    return digests(reach -> reach != Part.Reach.CACHES);
  }

  private Map<String, String> digests(Predicate<Part.Reach> wanted) {
    Map<String, String> digests = new LinkedHashMap<>();
    Stream.of(Part.values())
        .filter(part -> wanted.test(part.reach))
        .forEach(part -> digests.put(nounOf(part), digest(part)));
    return digests;
  }

  /** Those that the shards of one sweep must have in common. */
  public Map<String, String> portableDigests() {
    return digests(Part.Reach.ANY_MACHINE::equals);
  }

  private String nounOf(Part part) {
    return part.noun(config.subject().name());
  }

  /** The first part in which two shards differ, of those that both releases noted. */
  public static Optional<String> firstDifference(
      Map<String, String> one, Map<String, String> other) {
    return one.keySet().stream()
        .filter(
            part ->
                other.containsKey(part) && !agree(requireNonNull(one.get(part)), other.get(part)))
        .findFirst();
  }

  /**
   * The parts of which one shard has some files, and which one of an earlier release did not note.
   */
  public static Stream<String> unnoted(Map<String, String> earlier, Map<String, String> later) {
    return later.keySet().stream()
        .filter(
            part ->
                !earlier.containsKey(part)
                    && !agree(requireNonNull(later.get(part)), new Digest().hex()));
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
  public String describe(Part part, String sweep, SweepFacts facts, Caller caller) {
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
   * @param warn is told of each part that an earlier release did not note, and that passes
   *     unchecked
   */
  public Optional<Part> changedSince(Map<String, String> stored, Consumer<String> warn) {
    for (Part part : Part.values()) {
      String then = stored.get(nounOf(part));
      if (then == null
          ? part == Part.CONFIG
          : !agree(then, digest(part)) && !then.equals(files.formerDigest(part))) {
        return Optional.of(part);
      }
    }
    Stream.of(Part.values())
        .filter(
            part ->
                part.reach == Part.Reach.ANY_MACHINE
                    && files.has(part)
                    && !stored.containsKey(nounOf(part)))
        .forEach(
            part ->
                warn.accept(
                    "an earlier release wrote the log, which cannot tell whether the "
                        + nounOf(part)
                        + " changed"));
    return Optional.empty();
  }

  public InputGuard guard() {
    return files.guard();
  }
}
