package dev.specsweep.sweep.view;

import dev.specsweep.classifier.Channel;
import dev.specsweep.classifier.CompareRules;
import dev.specsweep.classifier.Side;
import dev.specsweep.classifier.Transcript;
import dev.specsweep.classifier.Verdict;
import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.limits.Durations;
import dev.specsweep.limits.Usage;
import dev.specsweep.record.log.Measurement;
import dev.specsweep.record.report.Json;
import dev.specsweep.sweep.engine.Showing;
import dev.specsweep.sweep.pool.Result;
import dev.specsweep.sweep.pool.Run;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** All that there is to say about one spec. */
public final class ShowText {
  private static final int DIFF_LINES = 400;
  private static final int EXCERPT_LINES = 20;

  private ShowText() {}

  public static void print(Terminal terminal, Showing.Report shown, CompareRules rules) {
    Result result = shown.result();
    terminal.say(
        terminal.paint(Terminal.Ink.BOLD, Escapes.escape(result.spec()))
            + "  "
            + terminal.paint(result.judgement()));
    List<String> diff = diff(result, rules);
    if (!diff.isEmpty()) {
      terminal.say("");
      DiffText.print(terminal, diff, "", DIFF_LINES);
    }
    shown
        .repeat()
        .forEach(
            (side, command) -> {
              Run run = result.last(side).orElseThrow();
              Usage usage = run.outcome().usage();
              terminal.say("");
              terminal.say(
                  terminal.paint(Terminal.Ink.BOLD, side.label())
                      + ": "
                      + run.outcome().ending()
                      + ", "
                      + Durations.rounded(usage.cpu())
                      + " CPU, "
                      + Durations.rounded(usage.elapsed())
                      + " elapsed, "
                      + usage.memory().rounded());
              for (Channel channel : Channel.values()) {
                if (result.judgement().verdict() != Verdict.MATCH
                    && (diff.isEmpty() || !rules.streams().contains(channel))) {
                  DiffText.excerpt(
                      terminal,
                      "  ",
                      channel.label(),
                      run.transcript().text(channel),
                      EXCERPT_LINES);
                }
              }
              terminal.say("  " + terminal.paint(Terminal.Ink.DIM, "to repeat it:"));
              terminal.say("    " + command);
            });
  }

  private static List<String> diff(Result result, CompareRules rules) {
    List<String> diff = new ArrayList<>();
    if (result.wanted().isEmpty()
        || result.got().isEmpty()
        || result.judgement().verdict() == Verdict.MATCH) {
      return diff;
    }
    String source = result.expected().isPresent() ? "expected " : "reference ";
    Transcript wanted =
        result.expected().orElseGet(() -> result.wanted().orElseThrow().map(rules::mask));
    for (Channel channel : Channel.values()) {
      if (rules.streams().contains(channel)) {
        diff.addAll(
            DiffText.unified(
                source + channel.label(), wanted.text(channel),
                "subject " + channel.label(), rules.mask(result.got().get().text(channel))));
      }
    }
    return diff;
  }

  public static Map<String, @Nullable Object> json(Showing.Report shown, CompareRules rules) {
    Result result = shown.result();
    Map<String, @Nullable Object> json =
        Json.object(
            "spec",
            result.spec(),
            "verdict",
            result.judgement().verdict().name(),
            "cause",
            result.judgement().cause(),
            "diff",
            diff(result, rules));
    for (Side side : Side.values()) {
      json.put(
          side.label(),
          result
              .last(side)
              .map(
                  run -> {
                    Map<String, @Nullable Object> fields = Measurement.fields(run.outcome());
                    fields.putAll(
                        Json.object(
                            "stdout",
                            run.transcript().stdout(),
                            "stderr",
                            run.transcript().stderr(),
                            "command",
                            shown.repeat().get(side)));
                    return fields;
                  })
              .orElse(null));
    }
    return json;
  }
}
