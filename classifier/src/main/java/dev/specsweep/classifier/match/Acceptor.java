package dev.specsweep.classifier.match;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Says whether a part of a wanted text accepts a part of the output. It has a budget that is linear
 * in the size of both, and accepts nothing once that is spent.
 */
final class Acceptor {
  private static final long LEAST_BUDGET = 50_000_000;
  private static final int BUDGET_BY_CHARACTER = 20;

  /** The longest wanted text that is made into one pattern. */
  private static final int LONGEST_PATTERN = 100_000;

  /** A wanted text as a pattern, whose groups n0, n1, … stand for its numbers. */
  private record Compiled(Pattern pattern, List<String> numbers, int wildcards) {}

  private final ExpectedText wanted;
  private final Optional<Numbers> numbers;
  private final Map<String, Optional<Compiled>> patterns = new HashMap<>();
  private long budget;

  Acceptor(ExpectedText wanted, Optional<Numbers> numbers, int outputSize) {
    this.wanted = wanted;
    this.numbers = numbers;
    this.budget = LEAST_BUDGET + (long) BUDGET_BY_CHARACTER * (wanted.text().length() + outputSize);
  }

  boolean isSpent() {
    return budget < 0;
  }

  boolean maySpan(String line) {
    return wanted.wildcards().maySpan(line);
  }

  Numbers.Parts sortKey(String line) {
    return numbers.map(it -> it.cut(line)).orElseGet(() -> Numbers.Parts.whole(line));
  }

  /** Which of some lines, whose keys are in order, a wanted line may accept. */
  IntStream candidates(String want, List<Numbers.Parts> keys) {
    return numbers.isEmpty() || wanted.isLoose(want)
        ? IntStream.range(0, keys.size())
        : numbers.get().near(sortKey(want), keys);
  }

  boolean accepts(String want, String got) {
    Optional<Compiled> loose = compiled(want);
    if (!spend(loose, got)) {
      return false;
    }
    if (loose.isPresent()) {
      Matcher matcher = loose.get().pattern.matcher(got);
      return matcher.matches() && hasTheNumbers(loose.get(), matcher);
    }
    if (wanted.isPattern() || want.equals(got) || numbers.isEmpty()) {
      return !wanted.isPattern() && want.equals(got);
    }
    Numbers.Parts a = numbers.get().cut(want);
    Numbers.Parts b = numbers.get().cut(got);
    return a.around().equals(b.around()) && numbers.get().areClose(a.numbers(), b.numbers());
  }

  private boolean spend(Optional<Compiled> loose, String got) {
    budget -= (got.length() + 1L) * (1 + loose.map(Compiled::wildcards).orElse(0));
    return !isSpent();
  }

  private boolean hasTheNumbers(Compiled compiled, Matcher matcher) {
    return compiled.numbers.isEmpty()
        || numbers
            .orElseThrow()
            .areClose(
                compiled.numbers,
                IntStream.range(0, compiled.numbers.size())
                    .mapToObj(i -> matcher.group("n" + i))
                    .toList());
  }

  private Optional<Compiled> compiled(String want) {
    return wanted.isLoose(want) ? patterns.computeIfAbsent(want, this::compile) : Optional.empty();
  }

  private Optional<Compiled> compile(String want) {
    if (want.length() > LONGEST_PATTERN) {
      budget = -1;
      return Optional.empty();
    }
    List<String> stated = new ArrayList<>();
    // The line feed that ends a pattern's part follows all of its alternatives.
    String source =
        wanted.isPattern()
            ? "(?s:"
                + (want.endsWith("\n") ? want.substring(0, want.length() - 1) + ")\n" : want + ")")
            : wanted.wildcards().toPattern(want, plain -> withNumbers(plain, stated));
    try {
      return Optional.of(
          new Compiled(
              Pattern.compile(source, Pattern.MULTILINE),
              stated,
              Math.max(1, wanted.wildcards().countIn(want))));
    } catch (PatternSyntaxException e) {
      return Optional.empty(); // One line of a pattern need not be a pattern.
    }
  }

  private String withNumbers(String plain, List<String> stated) {
    Numbers.Parts parts = sortKey(plain);
    StringBuilder source = new StringBuilder(Pattern.quote(parts.around().get(0)));
    for (int i = 0; i < parts.numbers().size(); i++) {
      source
          .append("(?P<n")
          .append(stated.size())
          .append('>')
          .append(Numbers.ANY)
          .append(')')
          .append(Pattern.quote(parts.around().get(i + 1)));
      stated.add(parts.numbers().get(i));
    }
    return source.toString();
  }
}
