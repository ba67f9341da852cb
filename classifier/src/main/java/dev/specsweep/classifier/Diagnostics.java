package dev.specsweep.classifier;

import static java.util.stream.Collectors.joining;

import dev.specsweep.classifier.cause.Channel;
import dev.specsweep.classifier.cause.Reason;
import dev.specsweep.classifier.cause.Verdict;
import dev.specsweep.classifier.text.Lines;
import dev.specsweep.classifier.text.UserPattern;
import dev.specsweep.classifier.where.Where;
import dev.specsweep.classifier.where.WrongLines;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;

/** The errors that the spec in a file expects, as a set by line. */
public record Diagnostics(Form form, String spec, List<Expected> expected) {
  /**
   * How the subject reports an error.
   *
   * @param pattern has the group {@code line}, and may have {@code message} and {@code file}
   * @param step the one that reports; empty for the one that ends the run
   */
  public record Form(UserPattern pattern, Channel stream, String step) {}

  /** A diagnostic that a line must have. Without a pattern, any message will do. */
  public record Expected(int line, Optional<UserPattern> message) {}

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
    Map<Integer, List<Expected>> byLine =
        expected.stream().collect(Collectors.groupingBy(Expected::line));
    Set<Expected> met = new HashSet<>();
    SortedSet<Problem> problems =
        new TreeSet<>(Comparator.comparingInt(Problem::line).thenComparing(Problem::text));
    Lines.of(classifier.masked(form.stream, run.earlier().orElse(run).text(form.stream)))
        .flatMap(line -> read(line).stream())
        .forEach(
            found -> {
              List<Expected> fitting =
                  byLine.getOrDefault(found.line, List.of()).stream()
                      .filter(
                          one -> one.message.map(it -> it.isFoundIn(found.message)).orElse(true))
                      .toList();
              met.addAll(fitting);
              if (fitting.isEmpty()) {
                problems.add(new Problem(found.line, "unexpected \"" + found.message + "\""));
              }
            });
    expected.stream()
        .filter(one -> !met.contains(one))
        .forEach(
            one ->
                problems.add(
                    new Problem(
                        one.line,
                        "missing "
                            + one.message.map(it -> "\"" + it + "\"").orElse("a diagnostic"))));
    return List.copyOf(problems);
  }

  /**
   * One that names another file than the spec, by its name with or without the extension, does not
   * count.
   */
  private Optional<Found> read(String line) {
    return form.pattern
        .first(line)
        .filter(
            match ->
                group(match, "file")
                    .map(Diagnostics::lastName)
                    .filter(file -> !file.isEmpty())
                    .map(
                        file ->
                            lastName(spec).equals(file) || lastName(spec).startsWith(file + "."))
                    .orElse(true))
        .map(
            match ->
                new Found(
                    group(match, "line")
                        .filter(digits -> digits.matches("\\d{1,8}"))
                        .map(Integer::parseInt)
                        .orElse(0),
                    group(match, "message").orElse(line)));
  }

  private Optional<String> group(UserPattern.Match match, String name) {
    return Optional.of(form.pattern.indexOf(name))
        .filter(index -> index >= 0)
        .map(match.groups()::get);
  }

  private static String lastName(String path) {
    return path.substring(path.lastIndexOf('/') + 1);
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
