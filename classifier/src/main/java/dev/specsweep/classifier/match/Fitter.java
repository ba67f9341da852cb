package dev.specsweep.classifier.match;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Makes one {@link Fit}. A line includes its line feed. */
final class Fitter {
  private final ExpectedText wanted;
  private final String output;
  private final Leeway leeway;
  private final Acceptor acceptor;
  private final StringBuilder fitted = new StringBuilder();
  private final StringBuilder shown = new StringBuilder();

  /** The lines that are patterns in the wanted text, and that the output has letter for letter. */
  private final Set<String> spelt = new HashSet<>();

  Fitter(ExpectedText wanted, String output, Leeway leeway, boolean json) {
    this.wanted = wanted;
    this.output = output;
    this.leeway = leeway;
    this.acceptor =
        new Acceptor(wanted, leeway.numbers().map(it -> new Numbers(it, json)), output.length());
  }

  Fit fit() {
    String want = wanted.text();
    // Trimming leaves nothing of an empty line, which a wildcard may stand for.
    String whole = leeway.trim() && output.isEmpty() ? "\n" : output;
    if ((wanted.isPattern() || output.isEmpty()) && acceptor.accepts(want, whole)) {
      return new Fit(want, want, output, false);
    }
    boolean anyOrder = leeway.order() == Leeway.Order.ANY && !wanted.isPattern();
    List<String> wantedLines = lines(anyOrder ? ended(want) : want);
    List<String> lines = lines(anyOrder ? ended(output) : output);
    wantedLines.stream().filter(wanted::isLoose).forEach(spelt::add);
    spelt.retainAll(spelt.isEmpty() ? Set.of() : new HashSet<>(lines));
    if (anyOrder) {
      inAnyOrder(wantedLines, lines);
      fitted.setLength(fitted.length() - (ended(output).length() - output.length()));
      shown.setLength(shown.length() - (ended(want).length() - want.length()));
    } else {
      inOrder(wantedLines, lines);
    }
    // The lines of a pattern only show where it fails. They cannot overrule it.
    return acceptor.isSpent() || (wanted.isPattern() && want.contentEquals(fitted))
        ? new Fit(
            want,
            output.equals(want) ? noted(output, "as plain text") : output,
            want,
            acceptor.isSpent())
        : new Fit(want, fitted.toString(), shown.toString(), false);
  }

  private static String ended(String text) {
    return text.isEmpty() || text.endsWith("\n") ? text : text + "\n";
  }

  private static List<String> lines(String text) {
    List<String> lines = new ArrayList<>();
    for (int at = 0, end; at < text.length(); at = end) {
      end = text.indexOf('\n', at) < 0 ? text.length() : text.indexOf('\n', at) + 1;
      lines.add(text.substring(at, end));
    }
    return lines;
  }

  private void inOrder(List<String> want, List<String> got) {
    int most = Math.min(want.size(), got.size());
    int head = 0;
    while (head < most && acceptsAlone(want.get(head), got.get(head))) {
      head++;
    }
    int tail = 0;
    while (head + tail < most
        && acceptsAlone(want.get(want.size() - 1 - tail), got.get(got.size() - 1 - tail))) {
      tail++;
    }
    right(want.subList(0, head), got.subList(0, head));
    between(want.subList(head, want.size() - tail), got.subList(head, got.size() - tail));
    right(
        want.subList(want.size() - tail, want.size()), got.subList(got.size() - tail, got.size()));
  }

  private boolean acceptsAlone(String want, String got) {
    return !acceptor.maySpan(want) && acceptor.accepts(want, got);
  }

  private boolean takeAsOne(List<String> want, List<String> got) {
    boolean accepted =
        want.stream().anyMatch(acceptor::maySpan)
            && acceptor.accepts(String.join("", want), String.join("", got));
    if (accepted) {
      right(want, got);
    }
    return accepted;
  }

  private void between(List<String> want, List<String> got) {
    if (takeAsOne(want, got)) {
      return;
    }
    int[] partners =
        Pairing.inOrder(want.size(), got.size(), (w, g) -> acceptsAlone(want.get(w), got.get(g)));
    int w = 0;
    int g = 0;
    for (int next = 0; next < partners.length; next++) {
      if (partners[next] != Pairing.NONE) {
        gap(want.subList(w, next), got.subList(g, partners[next]));
        w = next + 1;
        g = partners[next] + 1;
        right(want.subList(next, w), got.subList(g - 1, g));
      }
    }
    gap(want.subList(w, want.size()), got.subList(g, got.size()));
  }

  /**
   * Lines without partners. Each wanted line stands against one line of the output, except that the
   * first which may span lines, and accepts them, takes all that the others leave over.
   */
  private void gap(List<String> want, List<String> got) {
    if (takeAsOne(want, got)) {
      return;
    }
    int surplus = got.size() - want.size();
    int g = 0;
    for (int w = 0; w < want.size(); w++) {
      List<String> line = want.subList(w, w + 1);
      int one = Math.min(g + 1, got.size());
      if (surplus > 0 && takeAsOne(line, got.subList(g, one + surplus))) {
        one += surplus;
        surplus = 0;
      } else if (!takeAsOne(line, got.subList(g, one))) {
        wrong(line, got.subList(g, one));
      }
      g = one;
    }
    wrong(List.of(), got.subList(g, got.size()));
  }

  /** The output is sorted first, so that nothing in the row depends on its order. */
  private void inAnyOrder(List<String> want, List<String> got) {
    List<Numbers.Parts> wantedKeys = want.stream().map(acceptor::sortKey).toList();
    List<Numbers.Parts> keys = got.stream().map(acceptor::sortKey).toList();
    List<Integer> wantedOrder =
        IntStream.range(0, want.size())
            .boxed()
            .sorted(Comparator.comparing(wantedKeys::get))
            .toList();
    List<Integer> order =
        IntStream.range(0, got.size())
            .boxed()
            .sorted(Comparator.<Integer, Numbers.Parts>comparing(keys::get).thenComparing(got::get))
            .toList();
    Pairing.Test test = (w, g) -> acceptor.accepts(want.get(w), got.get(order.get(g)));
    int[] partners = Pairing.none(want.size());
    for (int i = 0, g = 0; i < want.size() && g < got.size(); ) {
      int w = wantedOrder.get(i);
      if (test.accepts(w, g)) {
        partners[w] = g++;
        i++;
      } else if (wantedKeys.get(w).compareTo(keys.get(order.get(g))) <= 0) {
        i++;
      } else {
        g++;
      }
    }
    if (leeway.numbers().isPresent() || wanted.isLoose(wanted.text())) {
      List<Numbers.Parts> sorted = order.stream().map(keys::get).toList();
      Pairing.complete(
          partners,
          got.size(),
          w -> acceptor.candidates(want.get(w), sorted).filter(g -> test.accepts(w, g)),
          acceptor::isSpent);
    }
    BitSet accepted = new BitSet();
    IntStream.of(partners).filter(g -> g != Pairing.NONE).forEach(g -> accepted.set(order.get(g)));
    Iterator<String> unpaired =
        order.stream().filter(g -> !accepted.get(g)).map(got::get).iterator();
    accepted.stream().forEach(g -> shown.append(got.get(g)));
    for (int w = 0; w < want.size(); w++) {
      if (partners[w] == Pairing.NONE) {
        wrong(List.of(want.get(w)), unpaired.hasNext() ? List.of(unpaired.next()) : List.of());
      } else {
        fitted.append(want.get(w));
      }
    }
    unpaired.forEachRemaining(line -> wrong(List.of(), List.of(line)));
  }

  private void right(List<String> want, List<String> got) {
    want.forEach(fitted::append);
    got.forEach(shown::append);
  }

  /** Output that spells a wildcard out must not pass for that wildcard. */
  private void wrong(List<String> want, List<String> got) {
    want.forEach(line -> shown.append(spelt.contains(line) ? noted(line, "as a pattern") : line));
    got.forEach(line -> fitted.append(spelt.contains(line) ? noted(line, "as plain text") : line));
  }

  private static String noted(String text, String note) {
    return text.endsWith("\n")
        ? text.substring(0, text.length() - 1) + " (" + note + ")\n"
        : text + " (" + note + ")";
  }
}
