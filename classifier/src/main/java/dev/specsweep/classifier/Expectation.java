package dev.specsweep.classifier;

import static java.util.stream.Collectors.joining;

import dev.specsweep.classifier.cause.Channel;
import dev.specsweep.classifier.text.Lines;
import dev.specsweep.classifier.text.UserPattern;
import dev.specsweep.limits.Ending;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** What a spec itself says that its run must do. */
public record Expectation(String stdout, List<Line> stderr, int exit) {
  /** A line that stderr must have. */
  public record Line(String description, Predicate<String> test) {
    public static Line matching(UserPattern pattern) {
      return new Line(pattern.toString(), pattern::isFoundIn);
    }

    /** A line that holds a text, whose numbers are whole: "line 1" is not in "line 12". */
    public static Line holding(String text) {
      return new Line(
          text,
          line -> {
            for (int at = line.indexOf(text);
                at >= 0 && !text.isEmpty();
                at = line.indexOf(text, at + 1)) {
              if (!splitsNumber(line, at) && !splitsNumber(line, at + text.length())) {
                return true;
              }
            }
            return text.isEmpty();
          });
    }

    private static boolean splitsNumber(String line, int at) {
      return at > 0
          && at < line.length()
          && Character.isDigit(line.charAt(at - 1))
          && Character.isDigit(line.charAt(at));
    }
  }

  /** The expectation as if a run had met it, masks applied, for showing beside one that did not. */
  public Transcript beside(Transcript run, CompareRules rules) {
    return new Transcript(
        new Ending.Exited(exit),
        stdoutFor(rules.mask(run.stdout()), rules),
        stderr.stream().map(line -> line.description() + "\n").collect(joining()));
  }

  /**
   * Blessed text has been masked already, and text that a person wrote has not: the nearer counts.
   */
  private String stdoutFor(String got, CompareRules rules) {
    String masked = rules.mask(stdout);
    return masked.equals(stdout) || Difference.count(got, stdout) <= Difference.count(got, masked)
        ? stdout
        : masked;
  }

  public Judgement judge(Transcript run, Classifier classifier) {
    CompareRules rules = classifier.rules();
    return classifier
        .bySubject(run)
        .or(() -> judgeStdout(rules.mask(run.stdout()), classifier))
        .or(() -> judgeStderr(rules.mask(run.stderr()), classifier))
        .orElseGet(
            () ->
                rules.exit().agree(run.ending().status().shellCode(), exit)
                    ? Judgement.MATCH
                    : classifier.exitDiffers(run, exit));
  }

  private Optional<Judgement> judgeStdout(String got, Classifier classifier) {
    String want = stdoutFor(got, classifier.rules());
    return !classifier.rules().streams().contains(Channel.STDOUT) || got.equals(want)
        ? Optional.empty()
        : Optional.of(classifier.streamDiffers(Channel.STDOUT, got, want));
  }

  /** The lines must come in order. Where stderr is a compared stream, it may have no others. */
  private Optional<Judgement> judgeStderr(String text, Classifier classifier) {
    List<String> lines = Lines.of(text).filter(line -> !line.isBlank()).toList();
    BitSet used = new BitSet();
    List<String> missing = new ArrayList<>();
    int next = 0;
    for (int i = 0; i < stderr.size(); i++) {
      Line wanted = stderr.get(i);
      // One line may hold both a message and its line number, but not the same message twice.
      boolean mayShare = next > 0 && !wanted.description().equals(stderr.get(i - 1).description());
      int from = next;
      OptionalInt found =
          IntStream.concat(
                  IntStream.range(from, Math.min(from + 1, lines.size())),
                  IntStream.range(mayShare ? from - 1 : from, lines.size()))
              .filter(at -> wanted.test().test(lines.get(at)))
              .findFirst();
      if (found.isPresent()) {
        used.set(found.getAsInt());
        next = found.getAsInt() + 1;
      } else {
        missing.add(wanted.description());
      }
    }
    int extra =
        classifier.rules().streams().contains(Channel.STDERR)
            ? lines.size() - used.cardinality()
            : 0;
    if (missing.isEmpty() && extra == 0) {
      return Optional.empty();
    }
    String got = used.nextClearBit(0) < lines.size() ? lines.get(used.nextClearBit(0)) : "";
    return Optional.of(
        classifier.lineDiffers(
            Channel.STDERR,
            Math.max(missing.size(), extra),
            got,
            missing.isEmpty() ? "" : missing.get(0)));
  }
}
