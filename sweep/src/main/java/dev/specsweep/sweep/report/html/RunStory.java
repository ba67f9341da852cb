package dev.specsweep.sweep.report.html;

import dev.specsweep.classifier.CompareRules;
import dev.specsweep.classifier.Judgement;
import dev.specsweep.classifier.cause.Channel;
import dev.specsweep.classifier.cause.Reason;
import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.classifier.where.Where;
import dev.specsweep.limits.Durations;
import dev.specsweep.record.log.FinishedLog;
import dev.specsweep.record.log.KeptOutput;
import dev.specsweep.record.log.Measurement;
import dev.specsweep.record.log.RunFigures;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.record.store.SweepRecord;
import dev.specsweep.sweep.config.Interpreter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Tells how one subject came by a row that is not a match.
 *
 * @param comparesOutput false if the specs judge themselves, so that no output is the wanted one
 */
record RunStory(
    SweepRecord record,
    LoggedRuns logs,
    Function<SpecId, CompareRules> rulesOf,
    boolean comparesOutput,
    Excerpts excerpts) {

  /**
   * Null for a match, and for no row.
   *
   * @param withOutput whether the page still has room for it
   */
  PageData.@Nullable Runs of(SpecId spec, boolean withOutput) {
    Judgement row = record.judgements().get(spec);
    if (row == null || row.isMatch()) {
      return null;
    }
    PageData.Runs story =
        new PageData.Runs(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    logs.flaky(spec)
        .ifPresent(
            actual -> story.facts().add("In the last sweep it would have been " + actual + "."));
    Optional<FinishedLog> log = logs.logOf(spec);
    if (spec.isCase() && record.judgements().containsKey(spec.wholeFile())) {
      log.filter(it -> withOutput)
          .ifPresent(it -> story.output().addAll(excerpts.ofCase(spec, it.output())));
      story
          .facts()
          .add(
              "Its file's run reported this case."
                  + (story.output().isEmpty() ? " That row has the output." : ""));
    } else if (log.isEmpty()) {
      story.facts().add("No log has this row, so the page has no output for it.");
    } else {
      List<Measurement> subject = logs.of(spec, Interpreter.SUBJECT);
      Stream.concat(logs.of(spec, Interpreter.REFERENCE).stream(), subject.stream())
          .map(this::ending)
          .forEach(story.facts()::add);
      if (subject.isEmpty()) {
        story.facts().add("The subject did not run.");
      }
      if (withOutput && log.get().output().has(spec)) {
        addExcerpt(story, spec, "Not met", log.get().output().unmet(spec));
        for (Channel channel :
            Stream.concat(Channel.STANDARD.stream(), row.where().files().stream()).toList()) {
          addOutput(
              story,
              log.get().output(),
              spec,
              channel,
              logs.flaky(spec).orElse(row),
              !subject.isEmpty());
        }
      } else {
        story.facts().add("There was no room left for this row's output.");
      }
    }
    return story;
  }

  private String ending(Measurement run) {
    RunFigures figures = run.figures();
    String bound = figures.bound();
    return "The "
        + run.side()
        + (run.scenario() == null ? "" : " (" + Escapes.escape(run.scenario()) + ")")
        + (run.step() == null ? "" : ", in step " + Escapes.escape(run.step()) + ",")
        + (bound != null
            ? " was stopped by the "
                + bound
                + " bound"
                + value(bound)
                + ", after "
                + Durations.rounded(figures.cpu())
                + " of CPU time and "
                + Durations.rounded(figures.elapsed())
                + " by the clock"
            : figures.signal() != null
                ? " died of " + figures.signal()
                : " exited with " + figures.exit())
        + ".";
  }

  /** The header's value of a bound, unless an override may have changed it for this spec. */
  private String value(String bound) {
    Pattern setting = Pattern.compile("(?:^| )" + Pattern.quote(bound) + "=(\\S+)");
    List<String> values =
        record.header().entries().stream()
            .filter(entry -> entry.key().equals("limits") || entry.key().equals("override"))
            .flatMap(
                entry ->
                    setting
                        .matcher(entry.value())
                        .results()
                        .map(
                            found ->
                                entry.key().equals("limits")
                                    ? " of " + Escapes.escape(found.group(1))
                                    : ""))
            .toList();
    return values.size() == 1 ? values.get(0) : "";
  }

  private void addOutput(
      PageData.Runs story,
      KeptOutput kept,
      SpecId spec,
      Channel channel,
      Judgement row,
      boolean subjectRan) {
    CompareRules rules = rulesOf.apply(spec);
    String wanted = kept.read(spec, Interpreter.REFERENCE, channel);
    String got = kept.read(spec, Interpreter.SUBJECT, channel);
    boolean isWrong =
        row.where().has(Where.Aspect.of(channel))
            || (row.cause().reason() instanceof Reason.WrongOutput wrong
                && wrong.channel() == channel);
    boolean isWanted =
        comparesOutput
            && subjectRan
            && rules.streams().contains(channel)
            && !wanted.isEmpty()
            && Stream.of(Where.Aspect.FAILS, Where.Aspect.CASES, Where.Aspect.STEP)
                .noneMatch(row.where()::has);
    if (!isWrong && !isWanted) {
      addExcerpt(
          story,
          spec,
          (logs.of(spec, Interpreter.REFERENCE).isEmpty() ? "The wanted " : "The reference's ")
              + channel.label(),
          wanted);
      addExcerpt(story, spec, "The subject's " + channel.label(), got);
    } else if (rules.normal(channel, wanted).equals(rules.normal(channel, got))) {
      story
          .facts()
          .add(
              "Its "
                  + channel.label()
                  + " is as wanted"
                  + (isWrong ? ", as far as the log has it." : "."));
    } else {
      story
          .diffs()
          .add(
              PairedLines.of(
                  channel.label(),
                  rules.normal(channel, wanted),
                  rules.normal(channel, got),
                  KeptOutput.firstLine(got),
                  excerpts.hide()));
      if (story.diffs().get(story.diffs().size() - 1).cut()
          && excerpts
              .lineOfError(spec, got)
              .filter(line -> line >= PairedLines.MOST_PAIRS / 2)
              .isPresent()) {
        addExcerpt(story, spec, "The error, further down", got);
      }
    }
  }

  private void addExcerpt(PageData.Runs story, SpecId spec, String title, String text) {
    if (!text.isEmpty()) {
      story.output().add(excerpts.of(spec, title, text));
    }
  }
}
