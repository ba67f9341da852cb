package dev.specsweep.sweep.report.html;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.specsweep.classifier.cause.Cause;
import dev.specsweep.classifier.cause.Channel;
import dev.specsweep.classifier.cause.Reason;
import dev.specsweep.classifier.cause.Verdict;
import dev.specsweep.classifier.text.Lines;
import dev.specsweep.record.log.KeptOutput;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.record.store.SweepRecord;
import dev.specsweep.sweep.config.Interpreter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Chooses the lines of a long output that a row is about. */
record Excerpts(
    SweepRecord record,
    UnaryOperator<String> hide,
    Cache<SpecId, Map<SpecId, List<PageData.Excerpt>>> ofCases) {
  private static final int LINES = 20;
  private static final int LEAD = 3;

  /** Each takes a search of its file's whole output. */
  private static final int MOST_CASES = 300;

  Excerpts(SweepRecord record, UnaryOperator<String> hide) {
    this(record, hide, Caffeine.newBuilder().maximumSize(32).build());
  }

  /**
   * It begins shortly before the first failing case or the row's error, if that would be left out.
   */
  PageData.Excerpt of(SpecId spec, String title, String text) {
    int line =
        failingCases(spec)
            .limit(LINES)
            .flatMap(one -> lineOfCase(one, text).stream())
            .min(Comparator.naturalOrder())
            .or(() -> lineOfError(spec, text))
            .orElse(0);
    return from(line < LINES / 2 ? 0 : line - LEAD, title, text);
  }

  /** The lines of its file's output that name a case which a run reported. */
  List<PageData.Excerpt> ofCase(SpecId spec, KeptOutput kept) {
    return ofCases
        .get(
            spec.wholeFile(),
            file -> {
              Map<SpecId, List<PageData.Excerpt>> all = new HashMap<>();
              for (Channel channel : Channel.STANDARD) {
                String text = kept.read(file, Interpreter.SUBJECT, channel);
                failingCases(file)
                    .limit(MOST_CASES)
                    .forEach(
                        one ->
                            lineOfCase(one, text)
                                .ifPresent(
                                    line ->
                                        all.computeIfAbsent(one, absent -> new ArrayList<>())
                                            .add(
                                                from(
                                                    Math.max(0, line - LEAD),
                                                    "The subject's " + channel.label(),
                                                    text))));
              }
              return all;
            })
        .getOrDefault(spec, List.of());
  }

  private Stream<SpecId> failingCases(SpecId file) {
    return file.isCase()
        ? Stream.empty()
        : file.casesIn(record.judgements()).entrySet().stream()
            .filter(row -> row.getValue().verdict() == Verdict.DIFF)
            .map(Map.Entry::getKey);
  }

  private static Optional<Integer> lineOfCase(SpecId spec, String text) {
    Matcher name =
        Pattern.compile(
                Pattern.quote(spec.caseName().replaceAll("^.* > | \\(\\d+\\)$", "")) + "(?!\\w)")
            .matcher(text);
    return name.results()
        .map(MatchResult::start)
        .filter(
            at ->
                at == 0
                    || !(Character.isLetterOrDigit(text.charAt(at - 1))
                        || "._".indexOf(text.charAt(at - 1)) >= 0))
        .findFirst()
        .map(at -> lineAt(text, at));
  }

  /** A cause has its error masked and clipped, so the longest plain part of that is looked for. */
  Optional<Integer> lineOfError(SpecId spec, String text) {
    Reason reason = requireNonNull(record.judgements().get(spec)).cause().reason();
    String error =
        reason instanceof Reason.Status status
            ? status.error()
            : reason instanceof Reason.Aborted aborted
                ? aborted.error()
                : reason instanceof Reason.Failed failed ? failed.message() : "";
    return Stream.of(Cause.LINE.matcher(error).replaceFirst("").split("\\{[^}]*}|\\.\\.\\.|: "))
        .filter(part -> !part.isBlank())
        .max(Comparator.comparingInt(String::length))
        .map(text::lastIndexOf)
        .filter(at -> at >= 0)
        .map(at -> lineAt(text, at));
  }

  private static int lineAt(String text, int offset) {
    return (int) text.chars().limit(offset).filter(it -> it == '\n').count();
  }

  private PageData.Excerpt from(int first, String title, String text) {
    List<String> lines =
        Lines.of(text)
            .skip(first)
            .limit(LINES)
            .map(line -> PairedLines.shown(hide.apply(line), PairedLines.LONGEST_LINE))
            .toList();
    return new PageData.Excerpt(
        title,
        KeptOutput.firstLine(text) + first,
        lines,
        Lines.of(text).count() - first - lines.size());
  }
}
