package dev.specsweep.classifier;

import static java.util.stream.Collectors.joining;

import dev.specsweep.classifier.cause.Channel;
import dev.specsweep.classifier.text.Lines;
import dev.specsweep.classifier.text.UserPattern;
import dev.specsweep.classifier.where.Where;
import dev.specsweep.classifier.where.WrongLines;
import dev.specsweep.limits.Ending;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * What a spec itself says that its run must do.
 *
 * @param stdoutIsSidecar whether the wanted output is a file's bytes, and not from comments
 * @param onlyThese whether stderr may have no other lines, even where it is not a compared stream
 */
public record Expectation(
    String stdout, boolean stdoutIsSidecar, List<Line> stderr, boolean onlyThese, int exit) {
  /** A line that stderr must have. */
  public record Line(String description, Predicate<String> test, boolean isWhole) {
    public static Line matching(UserPattern pattern) {
      return new Line(pattern.toString(), pattern::isFoundIn, false);
    }

    public static Line exactly(String text) {
      return new Line(text, line -> line.equals(text) || line.equals(text.stripTrailing()), true);
    }

    /** A line that holds a text, whose numbers are whole: "line 1" is not in "line 12". */
    public static Line holding(String text) {
      Predicate<String> test =
          line -> {
            for (int at = line.indexOf(text);
                at >= 0 && !text.isEmpty();
                at = line.indexOf(text, at + 1)) {
              if (!splitsNumber(line, at) && !splitsNumber(line, at + text.length())) {
                return true;
              }
            }
            return text.isEmpty();
          };
      return new Line(text, test, false);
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
        stdoutFor(rules.normal(Channel.STDOUT, run.stdout()), rules),
        stderrText());
  }

  private String stderrText() {
    return stderr.stream().map(line -> line.description() + "\n").collect(joining());
  }

  /**
   * Blessed text has been masked already, and text that a person wrote has not: the nearer counts.
   */
  private String stdoutFor(String got, CompareRules rules) {
    String plain = rules.inForm(Channel.STDOUT, stdout);
    String masked = rules.normal(Channel.STDOUT, stdout);
    return masked.equals(plain) || Difference.count(got, plain) <= Difference.count(got, masked)
        ? plain
        : masked;
  }

  public Judgement judge(Transcript run, Classifier classifier) {
    Transcript wanted = new Transcript(new Ending.Exited(exit), stdout, stderrText());
    Judgement row = classifier.bySubject(run, () -> wanted, () -> compare(run, classifier));
    // A name that a spec spells out is not random, whatever it looks like.
    List<String> spelt =
        classifier.rules().tempNames(wanted).stream()
            .filter(name -> name.startsWith("{tmp}"))
            .toList();
    return row.isMatch()
            && !spelt.isEmpty()
            && !classifier.rules().tempNames(run).stream()
                .filter(Set.copyOf(spelt)::contains)
                .toList()
                .equals(spelt)
        ? compare(run, classifier.withoutTraces())
        : row;
  }

  private Judgement compare(Transcript run, Classifier classifier) {
    List<Judgement> streams = new ArrayList<>();
    judgeStdout(classifier.shown(run, Channel.STDOUT), classifier).ifPresent(streams::add);
    judgeStderr(classifier.shown(run, Channel.STDERR), classifier).ifPresent(streams::add);
    return classifier.combine(streams, run, exit, stdout);
  }

  private Optional<Judgement> judgeStdout(String got, Classifier classifier) {
    String want = stdoutFor(got, classifier.rules());
    if (!classifier.rules().streams().contains(Channel.STDOUT) || got.equals(want)) {
      return Optional.empty();
    }
    return Optional.of(
        stdoutIsSidecar
            ? classifier.sidecarDiffers(got, want)
            : classifier.streamDiffers(Channel.STDOUT, got, want));
  }

  /** The lines must come in order. */
  private Optional<Judgement> judgeStderr(String text, Classifier classifier) {
    boolean strict = onlyThese || classifier.rules().streams().contains(Channel.STDERR);
    if (stderr.isEmpty() && !strict) {
      return Optional.empty();
    }
    List<String> lines = Lines.nonBlank(text);
    BitSet used = new BitSet();
    List<String> missing = new ArrayList<>();
    WrongLines.Builder wrong = new WrongLines.Builder();
    int next = 0;
    int met = 0;
    for (int i = 0; i < stderr.size(); i++) {
      OptionalInt found = find(i, lines, next);
      if (found.isPresent()) {
        wrong.add(met, i - met, strict ? Math.max(0, found.getAsInt() - next) : 0);
        used.set(found.getAsInt());
        next = found.getAsInt() + 1;
        met = i + 1;
      } else {
        missing.add(stderr.get(i).description());
      }
    }
    wrong.add(met, stderr.size() - met, strict ? lines.size() - next : 0);
    if (wrong.count() == 0) {
      return Optional.empty();
    }
    String none = classifier.missingLine();
    int unused = used.nextClearBit(0);
    String got = unused < lines.size() ? lines.get(unused) + "\n" : none;
    String want = missing.isEmpty() ? none : missing.get(0) + "\n";
    if (got.equals(want) && none.isEmpty() && unused < stderr.size()) {
      want = stderr.get(unused).description() + "\n"; // The line is there, and came too early.
    }
    Difference.FirstLines first = new Difference.FirstLines(got, want);
    int count = Math.max(missing.size(), strict ? lines.size() - used.cardinality() : 0);
    return Optional.of(
        classifier.linesDiffer(
            Channel.STDERR, count, first, Where.of(Channel.STDERR, wrong.build())));
  }

  /** One line may hold both a message and its line number, but not the same message twice. */
  private OptionalInt find(int index, List<String> lines, int next) {
    Line wanted = stderr.get(index);
    boolean mayShare =
        next > 0
            && !wanted.isWhole()
            && !wanted.description().equals(stderr.get(index - 1).description());
    return IntStream.concat(
            IntStream.range(next, Math.min(next + 1, lines.size())),
            IntStream.range(mayShare ? next - 1 : next, lines.size()))
        .filter(at -> wanted.test().test(lines.get(at)))
        .findFirst();
  }
}
