package dev.specsweep.classifier;

import static java.util.stream.Collectors.joining;

import dev.specsweep.classifier.cause.Channel;
import dev.specsweep.classifier.match.ExpectedText;
import dev.specsweep.classifier.match.Fit;
import dev.specsweep.classifier.match.Wildcards;
import dev.specsweep.classifier.text.Lines;
import dev.specsweep.classifier.text.UserPattern;
import dev.specsweep.classifier.where.Where;
import dev.specsweep.classifier.where.WrongLines;
import dev.specsweep.limits.Ending;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What a spec itself says that its run must do.
 *
 * @param stdout alternatives, of which any one passes. With none, any output does
 * @param inSidecars the streams whose texts are files' bytes
 * @param stderr the same; with none, {@code stderrLines} count
 * @param others whether stderr may have other lines than those
 * @param files what each compared file must hold, if anything says
 * @param exit the statuses, of which any one passes. With none it is 0, or any that the {@code
 *     want} allows
 * @param lastStep the name of the subject's
 */
public record Expectation(
    List<ExpectedText> stdout,
    Set<Channel> inSidecars,
    List<ExpectedText> stderr,
    List<Line> stderrLines,
    Others others,
    Map<Channel, String> files,
    List<Integer> exit,
    Optional<RequiredEnding> want,
    String lastStep,
    Optional<Diagnostics> diagnostics) {
  public boolean stdoutIsSidecar() {
    return inSidecars.contains(Channel.STDOUT);
  }

  /** What a spec says of the lines on stderr that it does not list. */
  public enum Others {
    AS_CONFIGURED,
    REFUSED,
    ALLOWED
  }

  /** A line that stderr must have. */
  public record Line(String description, Predicate<String> test, boolean isWhole) {
    public static Line matching(UserPattern pattern) {
      return new Line(pattern.toString(), pattern::isFoundIn, false);
    }

    /** A line that is, or holds, a text with wildcards. */
    public static Line of(String text, Wildcards wildcards, boolean isWhole) {
      if (!wildcards.areIn(text)) {
        return isWhole ? exactly(text) : holding(text);
      }
      String source = wildcards.toPattern(text);
      return new Line(
          text, UserPattern.compile(isWhole ? "^" + source + "$" : source)::isFoundIn, isWhole);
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
    return Transcript.of(
        new Ending.Exited(statusFor(run)),
        "",
        rules.channels(),
        channel -> shown(channel, run, rules));
  }

  /** The status that a run is held against. */
  private int statusFor(Transcript run) {
    int got = run.ending().status().shellCode();
    return exit.contains(got) ? got : exit.isEmpty() ? 0 : exit.get(0);
  }

  /** Diagnostics are shown beside the source, so a diff has them on both sides. */
  private String shown(Channel channel, Transcript run, CompareRules rules) {
    if (!holdsDiagnostics(channel, run) || (channel == Channel.STDOUT && stdout.isEmpty())) {
      return shown(channel, rules.normal(channel, run.text(channel)), run, rules);
    }
    Diagnostics all = diagnostics.orElseThrow();
    return all.putBack(
        rules.normal(channel, run.text(channel)),
        shown(channel, rules.normal(channel, all.without(run.text(channel))), run, rules));
  }

  private String shown(Channel channel, String got, Transcript run, CompareRules rules) {
    if (!texts(channel).isEmpty()) {
      return fits(channel, texts(channel), got, rules).get(0).shown();
    }
    boolean isFree =
        channel == Channel.STDOUT || (stderrLines.isEmpty() && !refusesOtherErrors(run, rules));
    return isFree ? got : stated(channel);
  }

  private List<ExpectedText> texts(Channel channel) {
    return channel.isFile()
        ? List.of(ExpectedText.exactly(files.getOrDefault(channel, "")))
        : channel == Channel.STDOUT ? stdout : stderr;
  }

  private String stated(Channel channel) {
    return texts(channel).stream().map(ExpectedText::text).collect(joining())
        + (channel == Channel.STDOUT
            ? ""
            : stderrLines.stream().map(line -> line.description() + "\n").collect(joining()));
  }

  /** A sidecar of stderr has them too, so there they stay in. */
  private boolean holdsDiagnostics(Channel channel, Transcript run) {
    return !(channel == Channel.STDERR && inSidecars.contains(channel))
        && diagnostics.filter(it -> it.areIn(channel, run)).isPresent();
  }

  /** The index of the first alternative that a run's stdout fits. */
  public OptionalInt alternativeMet(Transcript run, CompareRules rules) {
    String got = rules.normal(Channel.STDOUT, run.stdout());
    return IntStream.range(0, stdout.size())
        .filter(i -> fits(Channel.STDOUT, stdout.subList(i, i + 1), got, rules).get(0).isEqual())
        .findFirst();
  }

  /**
   * How a stream fits each alternative, the closest first. Blessed text has been masked already,
   * and text that a person wrote has not, so each is tried both ways.
   */
  private static List<Fit> fits(
      Channel channel, List<ExpectedText> alternatives, String got, CompareRules rules) {
    List<Fit> fits = new ArrayList<>();
    for (ExpectedText wanted : alternatives) {
      Stream<String> forms =
          wanted.isPattern()
              ? Stream.of(rules.leeway().trimmed(wanted.text()))
              : Stream.of(
                      rules.inForm(channel, wanted.text()), rules.normal(channel, wanted.text()))
                  .distinct();
      for (String text : forms.toList()) {
        Fit fit = rules.fit(channel, wanted.withText(text), got);
        if (fit.isEqual()) {
          return List.of(fit);
        }
        fits.add(fit);
      }
    }
    return fits.size() == 1
        ? fits
        : fits.stream()
            .map(fit -> Map.entry(fit, Difference.count(fit.got(), fit.want())))
            .sorted(Map.Entry.comparingByValue())
            .map(Map.Entry::getKey)
            .toList();
  }

  public Judgement judge(Transcript run, Classifier classifier) {
    Transcript wanted =
        new Transcript(
            new Ending.Exited(statusFor(run)), stated(Channel.STDOUT), stated(Channel.STDERR));
    Supplier<Judgement> answer =
        () -> {
          Judgement row = compare(run, classifier);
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
              : classifier.inStepUnlessMatch(run.failedStep(), row);
        };
    Judgement row =
        want.isPresent()
            ? want.get().judge(run, lastStep, classifier, wanted, answer)
            : classifier.bySubject(run, () -> wanted, answer);
    return diagnostics.map(it -> it.addTo(row, run, classifier)).orElse(row);
  }

  private Judgement compare(Transcript run, Classifier classifier) {
    List<Judgement> streams = new ArrayList<>();
    CompareRules rules = classifier.rules();
    for (Channel channel : rules.channels()) {
      String text =
          holdsDiagnostics(channel, run)
              ? diagnostics.orElseThrow().without(run.text(channel))
              : run.text(channel);
      if (texts(channel).isEmpty() && channel == Channel.STDERR) {
        judgeStderr(rules.normal(channel, text), refusesOtherErrors(run, rules), classifier)
            .ifPresent(streams::add);
      } else if (!texts(channel).isEmpty()
          && (channel == Channel.STDERR || rules.streams().contains(channel))) {
        String got = rules.normal(channel, text);
        classifier
            .streamDiffers(
                channel,
                got,
                fits(channel, texts(channel), got, rules),
                inSidecars.contains(channel))
            .ifPresent(streams::add);
      }
    }
    int status =
        exit.isEmpty() && want.isPresent() ? run.ending().status().shellCode() : statusFor(run);
    return classifier.combine(streams, run, status, stated(Channel.STDOUT));
  }

  /**
   * By default, only a spec that must succeed and says nothing of stderr may print nothing there.
   */
  private boolean refusesOtherErrors(Transcript run, CompareRules rules) {
    boolean isQuiet =
        stderrLines.isEmpty()
            && statusFor(run) == 0
            && want.isEmpty()
            && diagnostics.filter(it -> !it.expected().isEmpty()).isEmpty();
    return others == Others.REFUSED
        || (others == Others.AS_CONFIGURED
            && rules.streams().contains(Channel.STDERR)
            && (rules.streamsAreGiven() || isQuiet));
  }

  /** The lines must come in order. */
  private Optional<Judgement> judgeStderr(String text, boolean strict, Classifier classifier) {
    if (stderrLines.isEmpty() && !strict) {
      return Optional.empty();
    }
    List<String> lines = Lines.nonBlank(text);
    BitSet used = new BitSet();
    List<String> missing = new ArrayList<>();
    WrongLines.Builder wrong = new WrongLines.Builder();
    int next = 0;
    int met = 0;
    for (int i = 0; i < stderrLines.size(); i++) {
      OptionalInt found = find(i, lines, next);
      if (found.isPresent()) {
        wrong.add(met, i - met, strict ? Math.max(0, found.getAsInt() - next) : 0);
        used.set(found.getAsInt());
        next = found.getAsInt() + 1;
        met = i + 1;
      } else {
        missing.add(stderrLines.get(i).description());
      }
    }
    wrong.add(met, stderrLines.size() - met, strict ? lines.size() - next : 0);
    if (wrong.count() == 0) {
      return Optional.empty();
    }
    int unused = used.nextClearBit(0);
    String got = unused < lines.size() ? lines.get(unused) + "\n" : "";
    String want = missing.isEmpty() ? "" : missing.get(0) + "\n";
    if (got.equals(want) && unused < stderrLines.size()) {
      want = stderrLines.get(unused).description() + "\n"; // The line is there, and came too early.
    }
    Difference.FirstLines first = new Difference.FirstLines(got, want);
    int count = Math.max(missing.size(), strict ? lines.size() - used.cardinality() : 0);
    return Optional.of(
        classifier.linesDiffer(
            Channel.STDERR, count, first, Where.of(Channel.STDERR, wrong.build())));
  }

  /** One line may hold both a message and its line number, but not the same message twice. */
  private OptionalInt find(int index, List<String> lines, int next) {
    Line wanted = stderrLines.get(index);
    boolean mayShare =
        next > 0
            && !wanted.isWhole()
            && !wanted.description().equals(stderrLines.get(index - 1).description());
    return IntStream.concat(
            IntStream.range(next, Math.min(next + 1, lines.size())),
            IntStream.range(mayShare ? next - 1 : next, lines.size()))
        .filter(at -> wanted.test().test(lines.get(at)))
        .findFirst();
  }
}
