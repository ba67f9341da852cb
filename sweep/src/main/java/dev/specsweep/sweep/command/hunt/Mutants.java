package dev.specsweep.sweep.command.hunt;

import dev.specsweep.limits.Fault;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.sweep.format.SuiteFiles;
import dev.specsweep.sweep.testbed.Testbed;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.LongStream;

/**
 * Mutations of the specs that match. Each spec heads a line of descent, which goes on from the last
 * mutant that the reference accepted. So a program that ends near a time bound, and may go either
 * way, changes no other line.
 */
final class Mutants implements Programs {
  private static final int MOST_SPECS = 10_000;
  private static final int LARGEST = 32 << 10;
  private static final long MOST_BYTES = 16 << 20;

  /** What the reference accepted counts from the next multiple of so many tries on. */
  private static final int EPOCH = 1024;

  /** After so many generations, a line starts again from its spec. */
  private static final int DEEPEST = 5;

  private record Head(String program, int depth) {}

  private final List<String> specs;
  private final Mutator mutator;
  private final long first;
  private final Map<Integer, Head> heads = new HashMap<>();
  private final Map<Integer, Head> next = new HashMap<>();

  Mutants(List<SpecId> matching, Testbed testbed, long first) {
    SuiteFiles files = testbed.files(Map.of());
    List<String> texts = new ArrayList<>();
    long bytes = 0;
    int count = Math.min(matching.size(), MOST_SPECS);
    for (long i = 0; i < count && bytes < MOST_BYTES; i++) {
      String text = files.require(matching.get((int) (i * matching.size() / count)));
      if (text.length() <= LARGEST && !text.isBlank()) {
        texts.add(text);
        bytes += text.length();
      }
    }
    if (texts.isEmpty()) {
      throw new Fault(
          "there is nothing to mutate, as no selected spec of up to 32 KiB is a MATCH; bring the record up to date with `specsweep run`, select other specs, or give --generate CMD");
    }
    this.specs = List.copyOf(texts);
    this.mutator = new Mutator(specs);
    this.first = first;
  }

  @Override
  public List<String> from(long seed, int count) {
    int done = (int) ((seed - first) % EPOCH);
    if (done == 0) {
      heads.putAll(next);
      heads.values().removeIf(head -> head.depth > DEEPEST);
      next.clear();
    }
    return LongStream.range(seed, seed + Math.min(count, EPOCH - done))
        .parallel()
        .mapToObj(this::mutant)
        .toList();
  }

  private String mutant(long seed) {
    Random random = randomOf(seed);
    int line = lineOf(random);
    return mutator.mutate(headOf(line).program, line % specs.size(), random);
  }

  @Override
  public void accepted(long seed, String program) {
    int line = lineOf(randomOf(seed));
    if (program.length() <= LARGEST) {
      next.put(line, new Head(program, headOf(line).depth + 1));
    }
  }

  /** Neighbouring seeds would give a plain Random much the same first number. */
  private static Random randomOf(long seed) {
    return new Random(new SplittableRandom(seed).nextLong());
  }

  /** In a small suite, each spec heads many. */
  private int lineOf(Random random) {
    return random.nextInt(Math.max(specs.size(), EPOCH / 4));
  }

  private Head headOf(int line) {
    return heads.getOrDefault(line, new Head(specs.get(line % specs.size()), 0));
  }

  @Override
  public List<String> samples() {
    return specs;
  }
}
