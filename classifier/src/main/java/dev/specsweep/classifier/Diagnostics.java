package dev.specsweep.classifier;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.specsweep.classifier.cause.Channel;
import dev.specsweep.classifier.cause.Reason;
import dev.specsweep.classifier.cause.Verdict;
import dev.specsweep.classifier.match.Pairing;
import dev.specsweep.classifier.text.Lines;
import dev.specsweep.classifier.text.UserPattern;
import dev.specsweep.classifier.where.Where;
import dev.specsweep.classifier.where.WrongLines;
import dev.specsweep.limits.os.OsText;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The errors that a spec expects, each of which needs one of its own.
 *
 * @param spec its path in the suite
 * @param folder the one in which its run starts, as output names that
 */
public record Diagnostics(Form form, String spec, String folder, List<Expected> expected) {
  /**
   * How the subject reports an error.
   *
   * @param pattern has the group {@code line}, and may have {@code message} and {@code file}
   * @param step the one that reports; empty for the one that ends the run
   * @param repeats whether a comment may take several errors
   */
  public record Form(UserPattern pattern, Channel stream, String step, boolean repeats) {}

  /** A diagnostic that a line must have. Without a pattern, any message will do. */
  public record Expected(int line, Optional<UserPattern> message) {
    boolean accepts(String text) {
      return message.map(it -> it.isFoundIn(text)).orElse(true);
    }
  }

  /** A line of the spec, and what is wrong there. */
  public record Problem(int line, String text) {}

  private record Found(int line, String message) {}

  /** Whether the diagnostics are in a stream of the step that ended a run. */
  boolean areIn(Channel channel, Transcript run) {
    return channel == form.stream && run.earlier().isEmpty();
  }

  /** A stream, less its diagnostics. */
  String without(String text) {
    return Lines.of(text)
        .filter(line -> read(line).isEmpty())
        .map(line -> line + "\n")
        .collect(joining());
  }

  /**
   * A text that is wanted of the rest of a stream, with the stream's diagnostics at their places in
   * it.
   */
  String putBack(String stream, String wanted) {
    Iterator<String> rest = Lines.of(wanted).iterator();
    StringBuilder text = new StringBuilder();
    Lines.of(stream)
        .forEach(
            line ->
                text.append(
                    read(line).isPresent()
                        ? line + "\n"
                        : rest.hasNext() ? rest.next() + "\n" : ""));
    rest.forEachRemaining(line -> text.append(line).append('\n'));
    return text.toString();
  }

  /** What is missing and what is unexpected, in the order of the lines. */
  public List<Problem> problems(Transcript run, Classifier classifier) {
    Map<Integer, List<Expected>> wanted = expected.stream().collect(groupingBy(Expected::line));
    Map<Integer, List<String>> reported =
        Lines.of(classifier.rules().mask(form.stream, run.earlier().orElse(run).text(form.stream)))
            .flatMap(line -> read(line).stream())
            .collect(groupingBy(Found::line, mapping(Found::message, toList())));
    return Stream.concat(wanted.keySet().stream(), reported.keySet().stream())
        .distinct()
        .flatMap(
            line ->
                problems(
                        wanted.getOrDefault(line, List.of()),
                        reported.getOrDefault(line, List.of()).stream().sorted().toList())
                    .map(text -> new Problem(line, text)))
        .sorted(Comparator.comparingInt(Problem::line).thenComparing(Problem::text))
        .toList();
  }

  /** Those of one line, once as many of its comments as can be have an error each. */
  private Stream<String> problems(List<Expected> comments, List<String> errors) {
    int[] partners =
        Pairing.inAnyOrder(
            comments.size(),
            errors.size(),
            (comment, error) -> comments.get(comment).accepts(errors.get(error)));
    Set<Integer> taken = IntStream.of(partners).boxed().collect(toSet());
    return Stream.concat(
        IntStream.range(0, partners.length)
            .filter(i -> partners[i] == Pairing.NONE)
            .mapToObj(
                i ->
                    "missing "
                        + comments
                            .get(i)
                            .message
                            .map(it -> "\"" + it + "\"")
                            .orElse("a diagnostic")),
        IntStream.range(0, errors.size())
            .filter(i -> !taken.contains(i))
            .mapToObj(errors::get)
            .filter(
                error ->
                    !form.repeats || comments.stream().noneMatch(comment -> comment.accepts(error)))
            .map(error -> "unexpected \"" + error + "\""));
  }

  /**
   * One in another file counts only if it is fatal, since the rest of the spec was then never read.
   */
  private Optional<Found> read(String line) {
    return form.pattern
        .first(line)
        .flatMap(
            match ->
                group(match, "file")
                        .filter(file -> !file.isEmpty())
                        .map(this::isTheSpec)
                        .orElse(true)
                    ? Optional.of(
                        new Found(
                            group(match, "line")
                                .filter(digits -> digits.matches("\\d{1,8}"))
                                .map(Integer::parseInt)
                                .orElse(0),
                            group(match, "message").orElse(line)))
                    : Optional.of(new Found(0, line))
                        .filter(other -> line.contains("fatal error")));
  }

  /** Some compilers leave out a path's extension, or all of its folders. */
  private boolean isTheSpec(String file) {
    String from =
        file.startsWith("{") || file.startsWith("/")
            ? ""
            : (file.contains("/") ? folder : "{suite}/" + spec + "/..") + "/";
    String path = OsText.of(OsText.path((from + file).replace("\0", "")).normalize());
    return path.equals("{suite}/" + spec)
        || path.equals("{suite}/" + spec.replaceFirst("\\.[^./]*$", ""));
  }

  private Optional<String> group(UserPattern.Match match, String name) {
    return Optional.of(form.pattern.indexOf(name))
        .filter(index -> index >= 0)
        .map(match.groups()::get);
  }

  /**
   * A row, with the diagnostics that are wrong. They are the cause, unless the status shows a
   * death.
   */
  Judgement addTo(Judgement row, Transcript run, Classifier classifier) {
    boolean reported =
        form.step.isEmpty()
            || !run.endedEarly()
            || run.earlier().isPresent()
            || run.failedStep().equals(form.step);
    List<Problem> problems =
        reported && (row.isMatch() || row.verdict() == Verdict.DIFF)
            ? problems(run, classifier)
            : List.of();
    if (problems.isEmpty()) {
      return row;
    }
    IntUnaryOperator inFile = line -> Math.max(1, classifier.lineInFile().applyAsInt(line));
    WrongLines.Builder lines = new WrongLines.Builder();
    problems.stream()
        .mapToInt(Problem::line)
        .map(inFile)
        .sorted()
        .distinct()
        .forEach(line -> lines.add(line - 1, 1, 0));
    Where where = Where.of(Where.Aspect.DIAGNOSTICS, lines.build()).plus(row.where());
    if (row.cause().reason() instanceof Reason.Status status && status.got() >= 126) {
      return row.at(where);
    }
    Problem first = problems.get(0);
    return classifier.differs(
        new Reason.Failed(
            "diagnostics, "
                + problems.size()
                + " wrong: "
                + first.text
                + " (line "
                + inFile.applyAsInt(first.line)
                + ")"),
        where);
  }
}
