package dev.specsweep.classifier;

import dev.specsweep.classifier.cause.Channel;
import dev.specsweep.classifier.match.ExpectedText;
import dev.specsweep.classifier.match.Fit;
import dev.specsweep.classifier.match.Leeway;
import dev.specsweep.classifier.text.JsonValues;
import dev.specsweep.classifier.text.Traces;
import dev.specsweep.classifier.text.UserPattern;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * How two runs are compared: the config's {@code [compare]} table.
 *
 * @param streamsAreGiven whether the config names them. Otherwise stderr counts only where
 *     something says what it must hold
 * @param finished a line that shows that a run reached its end
 * @param aborted a line that shows that it gave up
 * @param empty a line that shows that the reference tested nothing
 * @param reports whether a sanitizer's report, or the like, is a crash
 * @param skipped a line by which the subject skips a spec
 * @param judge a command that may accept a stdout which differs
 * @param merge whether stderr goes into stdout
 * @param traces whether {@link Traces} are masked too
 */
public record CompareRules(
    Set<Channel> streams,
    boolean streamsAreGiven,
    Exit exit,
    Optional<UserPattern> finished,
    Optional<UserPattern> aborted,
    Optional<UserPattern> empty,
    List<Mask> masks,
    boolean reports,
    Optional<UserPattern> skipped,
    Form form,
    Leeway leeway,
    Optional<Judge> judge,
    boolean merge,
    boolean traces) {
  public static final CompareRules DEFAULT =
      new CompareRules(
          Set.of(Channel.STDOUT, Channel.STDERR),
          false,
          Exit.EXACT,
          Optional.empty(),
          Optional.empty(),
          Optional.empty(),
          List.of(),
          true,
          Optional.empty(),
          Form.TEXT,
          Leeway.NONE,
          Optional.empty(),
          false,
          true);

  /** What stdout is compared as. */
  public enum Form {
    TEXT,
    JSON
  }

  /** How exit statuses are compared. */
  public enum Exit {
    EXACT,
    ZERO,
    IGNORE;

    public boolean agree(int a, int b) {
      return switch (this) {
        case EXACT -> a == b;
        case ZERO -> (a == 0) == (b == 0);
        case IGNORE -> true;
      };
    }
  }

  /**
   * Replaces each match of a pattern, in both sides' output, before they are compared.
   *
   * @param stream the only one that it applies to
   */
  public record Mask(UserPattern pattern, String with, Optional<Channel> stream) {
    String applyTo(Channel channel, String text) {
      return stream.orElse(channel) == channel ? pattern.replaceAll(text, with) : text;
    }
  }

  /** A command's words, and its place in the config. */
  public record Judge(List<String> words, String place) {}

  /** The compared files. */
  public List<Channel> files() {
    return Channel.STANDARD.containsAll(streams)
        ? List.of()
        : streams.stream().filter(Channel::isFile).sorted().toList();
  }

  /** Those, after stdout and stderr. */
  public List<Channel> channels() {
    return files().isEmpty()
        ? Channel.STANDARD
        : Stream.concat(Channel.STANDARD.stream(), files().stream()).toList();
  }

  /** The stream that holds a run's errors. */
  public String errorsOf(Transcript run) {
    return merge ? run.stdout() + run.stderr() : run.stderr();
  }

  /** Applies a stream's masks, in order. */
  public String mask(Channel channel, String text) {
    for (Mask mask : masks) {
      text = mask.applyTo(channel, text);
    }
    return maskTraces(text);
  }

  /** The patterns of the masks that change a stream, and a word for specsweep's own if those do. */
  public List<String> masksUsedOn(Channel channel, String text) {
    List<String> used = new ArrayList<>();
    for (Mask mask : masks) {
      String masked = mask.applyTo(channel, text);
      if (!masked.equals(text)) {
        used.add(mask.pattern().toString());
      }
      text = masked;
    }
    if (!maskTraces(text).equals(text)) {
      used.add("a process id, an address or a temp file's name");
    }
    return used;
  }

  /** A stream as it is compared. */
  public String normal(Channel channel, String text) {
    return inForm(channel, mask(channel, text));
  }

  public String inForm(Channel channel, String text) {
    return leeway.trimmed(
        isJson(channel)
            ? JsonValues.canonical(
                text, leeway.numbers().isPresent(), leeway.order() == Leeway.Order.ANY)
            : text);
  }

  public boolean isJson(Channel channel) {
    return form == Form.JSON && channel == Channel.STDOUT;
  }

  /** Holds a stream against a wanted text. Both must be as they are compared. */
  public Fit fit(Channel channel, ExpectedText wanted, String got) {
    return Fit.of(wanted, got, leeway, isJson(channel));
  }

  /** The reference's run, with the subject's lines in place of those that accept them. */
  public Transcript beside(Transcript reference, Transcript subject) {
    Function<Channel, String> shown =
        channel ->
            leeway.equals(Leeway.NONE) || !streams.contains(channel)
                ? reference.text(channel)
                : fit(
                        channel,
                        ExpectedText.exactly(normal(channel, reference.text(channel))),
                        normal(channel, subject.text(channel)))
                    .shown();
    return Transcript.of(reference.ending(), reference.failedStep(), channels(), shown);
  }

  String maskTraces(String text) {
    return traces ? Traces.mask(text) : text;
  }

  /** The names in a run's compared streams that are masked as random. */
  public List<String> tempNames(Transcript run) {
    List<String> names = new ArrayList<>();
    for (Channel channel : channels()) {
      names.addAll(
          traces && streams.contains(channel) ? Traces.tempNames(run.text(channel)) : List.of());
    }
    return names;
  }

  /** These rules for specs that judge themselves, or whose output does not count. */
  public CompareRules withoutDefaultStderr() {
    return with(streamsAreGiven ? streams : Set.of(Channel.STDOUT), skipped, traces);
  }

  public CompareRules alsoComparing(Set<Channel> more) {
    return with(
        Stream.concat(streams.stream(), more.stream()).collect(Collectors.toSet()),
        skipped,
        traces);
  }

  public CompareRules withoutSkipped() {
    return with(streams, Optional.empty(), traces);
  }

  CompareRules withoutTraces() {
    return with(streams, skipped, false);
  }

  private CompareRules with(Set<Channel> streams, Optional<UserPattern> skipped, boolean traces) {
    return new CompareRules(
        streams,
        streamsAreGiven,
        exit,
        finished,
        aborted,
        empty,
        masks,
        reports,
        skipped,
        form,
        leeway,
        judge,
        merge,
        traces);
  }
}
