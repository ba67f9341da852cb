package dev.specsweep.sweep.format.expect;

import static java.util.stream.Collectors.joining;

import dev.specsweep.classifier.Diagnostics;
import dev.specsweep.classifier.Expectation;
import dev.specsweep.classifier.RequiredEnding;
import dev.specsweep.classifier.match.Wildcards;
import dev.specsweep.classifier.text.Lines;
import dev.specsweep.classifier.text.Signs;
import dev.specsweep.classifier.text.UserPattern;
import dev.specsweep.limits.Fault;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.record.text.TextFiles;
import dev.specsweep.sweep.config.CommentKind;
import dev.specsweep.sweep.config.ExpectSettings;
import dev.specsweep.sweep.format.SuiteFiles;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What a spec's comments say that its run must do. On each line, the first kind of comment that
 * matches counts.
 */
final class Comments {
  /** A value, and the comment that states it. */
  record Stated<T>(T value, Lines.Numbered source) {}

  /** The spec; empty if the config reads nothing in it. */
  final String text;

  /** Each is one line, with its line feed. */
  final List<Stated<String>> stdout = new ArrayList<>();

  final List<Stated<Expectation.Line>> stderr = new ArrayList<>();
  final List<Diagnostics.Expected> diagnostics = new ArrayList<>();
  Optional<Stated<List<Integer>>> exit = Optional.empty();
  Optional<RequiredEnding> want = Optional.empty();
  Optional<String> skip = Optional.empty();
  boolean only;

  Comments(SpecId spec, SuiteFiles files, ExpectSettings settings) {
    List<CommentKind> kinds = settings.comments();
    text =
        kinds.isEmpty() && settings.diagnostics().isEmpty()
            ? ""
            : TextFiles.decode(
                files.require(spec),
                spec.toString(),
                "comments",
                line -> kinds.stream().anyMatch(kind -> kind.pattern().isFoundIn(line)));
    Optional<Fault> mistake = Optional.empty();
    for (Lines.Numbered line :
        Lines.holding(text, Signs.of(kinds.stream().map(kind -> kind.pattern().sign()).toList()))) {
      for (CommentKind kind : kinds) {
        // One line may expect several diagnostics.
        List<UserPattern.Match> matches =
            !kind.diagnostics().isEmpty()
                ? kind.pattern().matches(line.text()).toList()
                : kind.pattern().first(line.text()).map(List::of).orElse(List.of());
        for (UserPattern.Match match : matches) {
          try {
            if (kind.holdsIn(files.scenario(), match)) {
              take(kind, match, line, settings.wildcards());
            }
          } catch (IllegalArgumentException e) {
            mistake =
                mistake.or(
                    () ->
                        Optional.of(
                            Expect.faultAt(spec.file(), files.lineInFile(spec, line.number()), e)));
          }
        }
        if (!matches.isEmpty()) {
          break;
        }
      }
    }
    if (mistake.isPresent() && skip.isEmpty()) {
      throw mistake.get();
    }
  }

  private void take(
      CommentKind kind, UserPattern.Match match, Lines.Numbered line, Wildcards wildcards) {
    UnaryOperator<String> fill =
        template -> match.fill(template, CommentKind.LINE, Integer.toString(line.number()));
    kind.stdout()
        .map(fill)
        .ifPresent(
            text ->
                Stream.of(text.split("\n", -1))
                    .forEach(one -> stdout.add(new Stated<>(one + "\n", line))));
    kind.stderr()
        .forEach(
            template ->
                stderr.add(
                    new Stated<>(
                        Expectation.Line.of(fill.apply(template), wildcards, kind.exact()), line)));
    // In a list, a group that is empty stands for no further error.
    IntStream.range(0, kind.diagnostics().size())
        .filter(
            i ->
                i == 0
                    || kind.diagnostics().get(i).isEmpty()
                    || !fill.apply(kind.diagnostics().get(i)).isEmpty())
        .mapToObj(kind.diagnostics()::get)
        .map(fill)
        .forEach(
            text ->
                diagnostics.add(
                    new Diagnostics.Expected(
                        CommentKind.lineNumber(fill.apply(kind.line())),
                        Optional.of(text).filter(it -> !it.isEmpty()).map(UserPattern::compile))));
    exit =
        kind.exit()
            .map(fill)
            .map(text -> new Stated<>(ExpectSettings.statuses(text), line))
            .or(() -> exit);
    want = kind.want().or(() -> want);
    skip =
        skip.or(
            () ->
                kind.skip()
                    .map(fill)
                    .map(why -> why.isBlank() ? "a comment skips it" : why.strip()));
    only |= kind.only();
  }

  Optional<String> stdoutText() {
    return stdout.isEmpty()
        ? Optional.empty()
        : Optional.of(stdout.stream().map(Stated::value).collect(joining()));
  }

  List<Expectation.Line> stderrLines() {
    return stderr.stream().map(Stated::value).toList();
  }

  List<Integer> status() {
    return exit.map(Stated::value).orElse(List.of());
  }

  boolean stateNothing() {
    return expectNothing() && exit.isEmpty();
  }

  boolean expectNothing() {
    return stdout.isEmpty()
        && stderr.isEmpty()
        && diagnostics.isEmpty()
        && want.isEmpty()
        && status().stream().allMatch(code -> code == 0);
  }
}
