package dev.specsweep.sweep.report;

import dev.specsweep.classifier.CompareRules;
import dev.specsweep.classifier.Transcript;
import dev.specsweep.classifier.cause.Channel;
import dev.specsweep.limits.Durations;
import dev.specsweep.limits.Usage;
import dev.specsweep.sweep.command.Show;
import dev.specsweep.sweep.exec.Result;
import dev.specsweep.sweep.exec.Run;
import java.util.ArrayList;
import java.util.List;

/** All that there is to say about one spec. */
public final class ShowText {
  private static final int DIFF_LINES = 400;
  private static final int EXCERPT_LINES = 20;

  private ShowText() {}

  public static void print(Terminal terminal, Show.Report shown, CompareRules rules) {
    Result result = shown.result();
    terminal.say(
        terminal.paint(Terminal.Ink.BOLD, result.spec().toString())
            + "  "
            + terminal.paint(result.judgement())
            + terminal.paint(Terminal.Ink.DIM, MoveText.places(result.judgement())));
    DiffText.excerpt(terminal, "", "not met", String.join("\n", shown.unmet()), EXCERPT_LINES);
    List<String> diff = diff(result, rules);
    if (!diff.isEmpty()) {
      terminal.say("");
      DiffText.print(terminal, diff, "", DIFF_LINES);
    }
    shown
        .runs()
        .forEach(
            repeatable -> {
              Run run = repeatable.run();
              Usage usage = run.outcome().usage();
              terminal.say("");
              terminal.say(
                  terminal.paint(Terminal.Ink.BOLD, run.by().name())
                      + ": "
                      + run.outcome().ending()
                      + ", "
                      + Durations.rounded(usage.cpu())
                      + " CPU, "
                      + Durations.rounded(usage.elapsed())
                      + " elapsed, "
                      + usage.memory().rounded());
              for (Channel channel : Channel.values()) {
                if (!result.judgement().isMatch()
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
              terminal.say("    " + repeatable.command());
            });
  }

  /** A unified diff of each compared stream. */
  public static List<String> diff(Result result, CompareRules rules) {
    List<String> diff = new ArrayList<>();
    if (result.wanted().isEmpty() || result.subject().isEmpty() || result.judgement().isMatch()) {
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
                "subject " + channel.label(),
                    rules.mask(result.subject().get().transcript().text(channel))));
      }
    }
    return diff;
  }
}
