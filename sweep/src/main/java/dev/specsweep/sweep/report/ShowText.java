package dev.specsweep.sweep.report;

import static java.util.stream.Collectors.joining;

import dev.specsweep.classifier.CompareRules;
import dev.specsweep.classifier.Judgement;
import dev.specsweep.classifier.cause.Channel;
import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.classifier.text.RefusedWrite;
import dev.specsweep.classifier.where.Where;
import dev.specsweep.limits.Durations;
import dev.specsweep.limits.Usage;
import dev.specsweep.record.store.Tally;
import dev.specsweep.sweep.command.show.Show;
import dev.specsweep.sweep.command.stack.Debugger;
import dev.specsweep.sweep.exec.Result;
import dev.specsweep.sweep.exec.RunResult;
import dev.specsweep.sweep.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** All that there is to say about one spec. */
public final class ShowText {
  private static final int DIFF_LINES = 400;
  private static final int EXCERPT_LINES = 20;

  private ShowText() {}

  public static void print(Terminal terminal, Show.Report shown) {
    CompareRules rules = shown.rules();
    Result result = shown.result();
    print(terminal, "", shown.row().spec().toString(), shown.row().judgement());
    Optional.ofNullable(result.flaky().get(shown.row().spec()))
        .ifPresent(row -> print(terminal, "", "this time", row));
    shown
        .line()
        .ifPresent(line -> terminal.say("at " + Escapes.escape(result.spec().file()) + ":" + line));
    if (shown.row().spec().equals(result.spec())) {
      printCases(terminal, result.cases());
    }
    shown
        .lastCase()
        .ifPresent(name -> terminal.say("the last case that it finished: " + Escapes.escape(name)));
    shown.notes().forEach(note -> terminal.say(Escapes.printable(note)));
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
              RunResult run = repeatable.run();
              Usage usage = run.outcome().usage();
              terminal.say("");
              terminal.say(
                  terminal.paint(Terminal.Ink.BOLD, run.by().name())
                      + (shown.others().isEmpty() ? "" : " in " + run.scenario())
                      + ": "
                      + run.outcome().ending()
                      + (run.transcript().endedEarly()
                          ? " in step " + run.transcript().failedStep()
                          : "")
                      + ", "
                      + Durations.rounded(usage.cpu())
                      + " CPU, "
                      + Durations.rounded(usage.elapsed())
                      + " elapsed, "
                      + usage.memory().rounded());
              for (Channel channel : rules.channels()) {
                if (!result.unmasked().isMatch()
                    && (diff.isEmpty() || !isShownAsDiff(channel, result, rules))) {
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
    for (Show.Repeatable other : shown.others()) {
      terminal.say("");
      print(terminal, "", other.run().by().name() + " in " + other.run().scenario(), other.row());
      terminal.say("    " + other.command());
    }
    if (result.mayHaveBeenRefused()) {
      terminal.say("\n" + RefusedWrite.REMEDY);
    }
    shown
        .stack()
        .ifPresent(
            stack ->
                DiffText.excerpt(
                    terminal,
                    "",
                    "\n"
                        + (Debugger.hung(result) ? "It was stopped " : "It crashed ")
                        + Escapes.printable(stack.place()),
                    stack.frames().stream()
                        .map(frame -> (frame.function() + "  " + frame.at()).strip())
                        .collect(joining("\n")),
                    EXCERPT_LINES));
  }

  private static void print(Terminal terminal, String indent, String name, Judgement row) {
    terminal.say(
        indent
            + terminal.paint(Terminal.Ink.BOLD, name)
            + "  "
            + terminal.paint(row)
            + terminal.paint(Terminal.Ink.DIM, MoveText.places(row)));
  }

  private static void printCases(Terminal terminal, Map<String, Judgement> cases) {
    if (!cases.isEmpty()) {
      terminal.say(
          Words.count(cases.size(), "case")
              + ": "
              + SummaryText.counts(Tally.of(cases.values()), terminal::paint));
      cases.entrySet().stream()
          .filter(row -> !row.getValue().isMatch())
          .limit(DIFF_LINES)
          .forEach(row -> print(terminal, "  ", Escapes.escape(row.getKey()), row.getValue()));
    }
  }

  /** A spec may state its whole stderr, though that is not a compared stream. */
  private static boolean isShownAsDiff(Channel channel, Result result, CompareRules rules) {
    return rules.streams().contains(channel) || result.scenario().statesAllOf(channel);
  }

  /** A unified diff of each compared stream. */
  public static List<String> diff(Result result, CompareRules rules) {
    List<String> diff = new ArrayList<>();
    if (result.wanted().isEmpty()
        || result.subject().isEmpty()
        || result.unmasked().isMatch()
        || !result.cases().isEmpty()
        || result.unmasked().where().has(Where.Aspect.CASES)
        || (result.unmasked().where().has(Where.Aspect.STEP)
            && result.subject().get().transcript().endedEarly())
        || (result.subject().get().transcript().endedEarly()
            && !result.unmasked().where().has(Where.Aspect.STDOUT))) {
      return diff;
    }
    String source = result.reference().isEmpty() ? "expected " : "reference ";

    for (Channel channel : rules.channels()) {
      if (isShownAsDiff(channel, result, rules)) {
        diff.addAll(
            DiffText.unified(
                source + channel.label(),
                result
                    .expected()
                    .map(it -> it.text(channel))
                    .orElseGet(
                        () -> rules.normal(channel, result.wanted().orElseThrow().text(channel))),
                "subject " + channel.label(),
                rules.normal(channel, result.subject().get().transcript().text(channel))));
      }
    }
    return diff;
  }
}
