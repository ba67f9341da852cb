package dev.specsweep.sweep.format.expect;

import dev.specsweep.classifier.Classifier;
import dev.specsweep.classifier.CompareRules;
import dev.specsweep.classifier.Expectation;
import dev.specsweep.classifier.Judgement;
import dev.specsweep.classifier.Transcript;
import dev.specsweep.classifier.cause.Channel;
import dev.specsweep.classifier.match.ExpectedText;
import dev.specsweep.classifier.text.Lines;
import dev.specsweep.classifier.where.Where;
import dev.specsweep.classifier.where.WrongLines;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.sweep.config.Directive;
import dev.specsweep.sweep.format.Scenario;
import dev.specsweep.sweep.format.Sides;
import dev.specsweep.sweep.format.SuiteFiles;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/** The one scenario of a spec that states what it must do. */
record StatedRun(
    SpecId spec, Expectation wanted, Comments comments, SuiteFiles files, Sidecars sidecars)
    implements Scenario {
  @Override
  public Judgement judge(Sides answers, Classifier classifier) {
    return wanted.judge(answers.subject(), classifier);
  }

  @Override
  public Asks asks() {
    return Asks.SUBJECT;
  }

  @Override
  public Optional<Transcript> expected(Transcript got, CompareRules rules) {
    return Optional.of(wanted.beside(got, rules));
  }

  @Override
  public boolean statesAllOf(Channel channel) {
    return channel == Channel.STDERR && !wanted.stderr().isEmpty();
  }

  @Override
  public Optional<String> alternativeMet(Transcript got, CompareRules rules) {
    List<String> names = Sidecars.found(spec, sidecars.stdout, files);
    return wanted.alternativeMet(got, rules).stream()
        .filter(index -> names.size() > 1)
        .mapToObj(names::get)
        .findFirst();
  }

  /** Why sidecars cannot take in an answer that is not the stated one. */
  Optional<String> whyNotBlessed(Transcript got, Classifier classifier) {
    if (!unmet(got, classifier).isEmpty()
        || (sidecars.areSnapshots()
            ? !comments.stdout.isEmpty() && !wanted.stdoutIsSidecar()
            : !comments.stateNothing() && !wanted.stdoutIsSidecar())) {
      return Optional.of(
          "its comments say what to expect, and a sidecar would hide them; edit those");
    }
    if (where(got, classifier).has(Where.Aspect.EXIT)
        && files.stated().has(Directive.EXIT)
        && Sidecars.found(spec, sidecars.exit, files).isEmpty()) {
      return Optional.of("an override says how it must exit, and a sidecar would hide that");
    }
    return where(got, classifier).has(Where.Aspect.STDERR)
            && wanted.stderr().isEmpty()
            && !wanted.stderrLines().isEmpty()
        ? Optional.of("its stderr lacks what a sidecar's patterns ask for; edit those")
        : Optional.empty();
  }

  private Where where(Transcript got, Classifier classifier) {
    return wanted.judge(got, classifier).where();
  }

  @Override
  public List<String> unmet(Transcript got, Classifier classifier) {
    if (comments.text.isEmpty()) {
      return List.of();
    }
    Where where = where(got, classifier);
    List<Lines.Numbered> sources = new ArrayList<>();
    if (!wanted.stdoutIsSidecar()
        && wanted.stdout().stream()
            .map(ExpectedText::text)
            .toList()
            .equals(comments.stdoutText().stream().toList())) {
      sources.addAll(wrong(comments.stdout, where.lines(Channel.STDOUT)));
    }
    if (wanted.stderr().isEmpty() && wanted.stderrLines().equals(comments.stderrLines())) {
      sources.addAll(wrong(comments.stderr, where.lines(Channel.STDERR)));
    }
    if (wanted.exit().equals(comments.status())
        && where.has(Where.Aspect.EXIT)
        && !where.has(Where.Aspect.DIAGNOSTICS)) {
      comments.exit.map(Comments.Stated::source).ifPresent(sources::add);
    }
    SortedMap<Integer, List<String>> notes = new TreeMap<>();
    sources.forEach(source -> notes.put(source.number(), new ArrayList<>()));
    if (where.has(Where.Aspect.DIAGNOSTICS)) {
      wanted
          .diagnostics()
          .orElseThrow()
          .problems(got, classifier)
          .forEach(
              problem ->
                  notes
                      .computeIfAbsent(problem.line(), line -> new ArrayList<>())
                      .add("    " + problem.text()));
    }
    List<String> lines = new ArrayList<>();
    List<String> program = Lines.of(comments.text).toList();
    notes.forEach(
        (number, more) -> {
          String source =
              number >= 1 && number <= program.size() ? program.get(number - 1).strip() : "";
          lines.add(spec.file() + ":" + files.lineInFile(spec, number) + ": " + source);
          lines.addAll(more);
        });
    return lines;
  }

  private static List<Lines.Numbered> wrong(
      List<? extends Comments.Stated<?>> stated, WrongLines lines) {
    return lines.gaps().stream()
        .flatMap(gap -> stated.stream().skip(gap.after()).limit(gap.wrong()))
        .map(Comments.Stated::source)
        .toList();
  }
}
