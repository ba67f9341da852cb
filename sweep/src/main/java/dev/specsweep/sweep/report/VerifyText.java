package dev.specsweep.sweep.report;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.specsweep.classifier.cause.Channel;
import dev.specsweep.classifier.text.Lines;
import dev.specsweep.sweep.command.Verify;
import dev.specsweep.sweep.text.Words;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The rows that moved between the rounds of a verification, and what to do about them. */
public final class VerifyText {
  private static final int EXCERPT_LINES = 8;
  private static final int DIFF_LINES = 40;

  private VerifyText() {}

  public static void print(Terminal terminal, Map<String, Verify.Report> reports) {
    terminal.sections(reports, report -> print(terminal, report));
    int moved = reports.values().stream().mapToInt(report -> report.unstable().size()).sum();
    String rounds = Words.count(reports.values().iterator().next().rounds().size(), "round");
    terminal.say(
        moved == 0
            ? terminal.paint(Terminal.Ink.GREEN, "Stable")
                + ": every row is the same in "
                + rounds
                + "."
            : terminal.paint(Terminal.Ink.RED, "Unstable")
                + ": "
                + Words.count(moved, "row")
                + " moved in "
                + rounds
                + ".");
  }

  private static void print(Terminal terminal, Verify.Report report) {
    report
        .unstable()
        .forEach(
            (spec, variants) -> {
              terminal.say(
                  terminal.paint(Terminal.Ink.RED, "unstable  ")
                      + terminal.paint(Terminal.Ink.BOLD, spec.toString()));
              for (Verify.Variant variant : variants) {
                terminal.say(
                    "  "
                        + rounds(variant, report)
                        + ": "
                        + terminal.paint(variant.judgement())
                        + MoveText.places(variant.judgement()));
              }
              printOutputs(terminal, variants.get(0), variants.get(1));
              terminal.say("");
            });
    if (!report.unstable().isEmpty()) {
      terminal.say(
          "A mask under [compare] can hide what varies. To mark these specs as flaky, add to the config:\n");
      terminal.say(report.overridesWithOutcomes());
    }
    for (int i = 0; i < report.rounds().size(); i++) {
      terminal.say(
          "round " + (i + 1) + ": " + SummaryText.headline(terminal, report.rounds().get(i)));
    }
  }

  private static String rounds(Verify.Variant variant, Verify.Report report) {
    return variant.rounds().stream()
        .map(round -> round + " (-j " + report.rounds().get(round - 1).figures().workers() + ")")
        .collect(joining(", ", variant.rounds().size() == 1 ? "round " : "rounds ", ""));
  }

  /** Each stream that differs between two rounds: whole where both are short, else as a diff. */
  private static void printOutputs(Terminal terminal, Verify.Variant first, Verify.Variant second) {
    for (String side : second.output().isEmpty() ? Set.<String>of() : first.output().keySet()) {
      for (Channel channel : Channel.STANDARD) {
        String stream = side + " " + channel.label() + " in round ";
        String a = requireNonNull(first.output().get(side)).text(channel);
        String b = requireNonNull(second.output().get(side)).text(channel);
        if (a.equals(b)) {
          continue;
        }
        if (Stream.of(a, b)
            .allMatch(text -> !text.isEmpty() && Lines.of(text).count() <= EXCERPT_LINES)) {
          DiffText.excerpt(terminal, "  ", stream + first.rounds().get(0), a, EXCERPT_LINES);
          DiffText.excerpt(terminal, "  ", stream + second.rounds().get(0), b, EXCERPT_LINES);
        } else {
          DiffText.print(
              terminal,
              DiffText.unified(
                  stream + first.rounds().get(0), a, stream + second.rounds().get(0), b),
              "  ",
              DIFF_LINES);
        }
      }
    }
  }
}
