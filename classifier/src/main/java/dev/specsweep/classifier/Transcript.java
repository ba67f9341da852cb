package dev.specsweep.classifier;

import dev.specsweep.classifier.cause.Channel;
import dev.specsweep.classifier.error.LoadFailure;
import dev.specsweep.classifier.text.Lines;
import dev.specsweep.classifier.text.Signs;
import dev.specsweep.classifier.text.UserPattern;
import dev.specsweep.limits.Ending;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * How one run ended and what it wrote, as {@link OsText}, so that equal text means equal bytes.
 *
 * @param failedStep the step that ended the run before its last; empty if the last one ran
 * @param earlier the output of a step before that, where a rule asks for it
 * @param files those that it wrote, among the compared ones
 */
public record Transcript(
    Ending ending,
    String stdout,
    String stderr,
    String failedStep,
    Optional<Transcript> earlier,
    Map<Channel, String> files) {
  public Transcript(Ending ending, String stdout, String stderr, String failedStep) {
    this(ending, stdout, stderr, failedStep, Optional.empty(), Map.of());
  }

  public Transcript(Ending ending, String stdout, String stderr) {
    this(ending, stdout, stderr, "");
  }

  /** What is wanted of a run where nothing says more. */
  public static final Transcript SILENCE = new Transcript(new Ending.Exited(0), "", "");

  public boolean endedEarly() {
    return !failedStep.isEmpty();
  }

  public String text(Channel channel) {
    return channel == Channel.STDOUT
        ? stdout
        : channel == Channel.STDERR ? stderr : files.getOrDefault(channel, "");
  }

  /** A run with a text for each of some streams. */
  public static Transcript of(
      Ending ending, String failedStep, List<Channel> channels, Function<Channel, String> text) {
    return new Transcript(
        ending,
        text.apply(Channel.STDOUT),
        text.apply(Channel.STDERR),
        failedStep,
        Optional.empty(),
        channels.stream().filter(Channel::isFile).collect(Collectors.toMap(file -> file, text)));
  }

  /** This transcript with each stream rewritten. */
  public Transcript map(UnaryOperator<String> rewrite) {
    return new Transcript(
        ending,
        rewrite.apply(stdout),
        rewrite.apply(stderr),
        failedStep,
        earlier.map(it -> it.map(rewrite)),
        files.isEmpty()
            ? files
            : files.keySet().stream()
                .collect(Collectors.toMap(file -> file, file -> rewrite.apply(text(file)))));
  }

  /** The first line of either stream in which a pattern is found. */
  public Optional<String> firstLine(UserPattern pattern) {
    return Stream.of(stdout, stderr).flatMap(Lines::of).filter(pattern::isFoundIn).findFirst();
  }

  public boolean holdsAny(Signs parts) {
    return parts.areIn(stderr) || parts.areIn(stdout);
  }

  /** The module, header or script that the run could not load, if it says so. */
  public Optional<String> couldNotLoad() {
    return LoadFailure.in(stdout, stderr, !succeeded());
  }

  /** Whether the run exited with 0 and within its bounds. */
  public boolean succeeded() {
    return ending instanceof Ending.Exited exited && exited.code() == 0;
  }
}
