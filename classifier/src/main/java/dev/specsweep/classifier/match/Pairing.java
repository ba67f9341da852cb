package dev.specsweep.classifier.match;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PrimitiveIterator;
import java.util.function.BooleanSupplier;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Pairs wanted lines with the lines of output that they accept. */
public final class Pairing {
  public static final int NONE = -1;

  /** With more lines than this missing or extra, lines are paired by position. */
  private static final int MOST_EDITS = 500;

  private Pairing() {}

  /** Whether the wanted line of one index accepts the line of output of another. */
  public interface Test {
    boolean accepts(int wanted, int got);
  }

  /**
   * For each wanted line, its partner, such that most lines have one and the order is kept. Lines
   * stay in their places where that is as good. The choice reaches the record, so no library makes
   * it.
   */
  static int[] inOrder(int wanted, int got, Test test) {
    int[] inPlace =
        IntStream.range(0, wanted).map(i -> i < got && test.accepts(i, i) ? i : NONE).toArray();
    long paired = IntStream.of(inPlace).filter(partner -> partner != NONE).count();
    long edits = wanted + got - 2 * paired;
    // Myers' search. After d edits, reach[k] wanted lines are behind on the diagonal 2k - d.
    List<int[]> reaches = new ArrayList<>();
    for (int d = 0; d < Math.min(edits, MOST_EDITS); d++) {
      int[] reach = new int[d + 1];
      reaches.add(reach);
      for (int k = 0; k <= d; k++) {
        int w = start(reaches, d, k);
        int shift = 2 * k - d;
        while (w < wanted && w - shift < got && test.accepts(w, w - shift)) {
          w++;
        }
        reach[k] = w;
        if (w == wanted && w - shift == got) {
          return partners(reaches, k, wanted);
        }
      }
    }
    return inPlace;
  }

  private static boolean skipsOutput(List<int[]> reaches, int d, int k) {
    return k == 0 || (k < d && reaches.get(d - 1)[k - 1] < reaches.get(d - 1)[k]);
  }

  private static int start(List<int[]> reaches, int d, int k) {
    return d == 0
        ? 0
        : skipsOutput(reaches, d, k) ? reaches.get(d - 1)[k] : reaches.get(d - 1)[k - 1] + 1;
  }

  private static int[] partners(List<int[]> reaches, int last, int wanted) {
    int[] partners = none(wanted);
    for (int d = reaches.size() - 1, k = last;
        d >= 0;
        k -= skipsOutput(reaches, d, k) ? 0 : 1, d--) {
      for (int w = start(reaches, d, k); w < reaches.get(d)[k]; w++) {
        partners[w] = w - (2 * k - d);
      }
    }
    return partners;
  }

  static int[] none(int lines) {
    int[] partners = new int[lines];
    Arrays.fill(partners, NONE);
    return partners;
  }

  /** For each wanted line, its partner, such that most lines have one. */
  public static int[] inAnyOrder(int wanted, int got, Test test) {
    int[] partners = none(wanted);
    complete(
        partners, got, w -> IntStream.range(0, got).filter(g -> test.accepts(w, g)), () -> false);
    return partners;
  }

  /**
   * Pairs as many more lines as can be, in any order, by moving others to another partner.
   *
   * @param accepted gives the lines of output that a wanted line accepts, in their order
   */
  static void complete(
      int[] partners, int got, IntFunction<IntStream> accepted, BooleanSupplier giveUp) {
    int[] owners = none(got);
    IntStream.range(0, partners.length)
        .filter(w -> partners[w] != NONE)
        .forEach(w -> owners[partners[w]] = w);
    for (int w = 0; w < partners.length && !giveUp.getAsBoolean(); w++) {
      if (partners[w] == NONE) {
        Map<Integer, Integer> claimedBy = new HashMap<>();
        for (int g = search(w, owners, claimedBy, accepted, giveUp); g != NONE; ) {
          int claimant = requireNonNull(claimedBy.get(g));
          int released = partners[claimant];
          partners[claimant] = g;
          owners[g] = claimant;
          g = released;
        }
      }
    }
  }

  /** A line of output without a partner that a chain of claims leads to. */
  private static int search(
      int first,
      int[] owners,
      Map<Integer, Integer> claimedBy,
      IntFunction<IntStream> accepted,
      BooleanSupplier giveUp) {
    Deque<Integer> open = new ArrayDeque<>(List.of(first));
    while (!open.isEmpty() && !giveUp.getAsBoolean()) {
      int w = open.remove();
      for (PrimitiveIterator.OfInt each = accepted.apply(w).iterator(); each.hasNext(); ) {
        int g = each.nextInt();
        if (claimedBy.putIfAbsent(g, w) == null) {
          if (owners[g] == NONE) {
            return g;
          }
          open.add(owners[g]);
        }
      }
    }
    return NONE;
  }
}
