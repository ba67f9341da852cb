package dev.specsweep.sweep.view;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.specsweep.classifier.Channel;
import dev.specsweep.classifier.Side;
import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.classifier.text.Lines;
import dev.specsweep.record.report.Json;
import dev.specsweep.sweep.config.Glob;
import dev.specsweep.sweep.config.TomlText;
import dev.specsweep.sweep.engine.Summary;
import dev.specsweep.sweep.engine.Verification;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rows that moved between the rounds of a verification, and what to do about them. */
public final class VerifyText {
  private static final int EXCERPT_LINES = 8;
  private static final int DIFF_LINES = 40;

  private VerifyText() {}

  public static void print(Terminal terminal, Verification.Report report) {
    report
        .unstable()
        .forEach(
            (spec, variants) -> {
              terminal.say(
                  terminal.paint(Terminal.Ink.RED, "unstable  ")
                      + terminal.paint(Terminal.Ink.BOLD, Escapes.escape(spec)));
              for (Verification.Variant variant : variants) {
                terminal.say(
                    "  " + rounds(variant, report) + ": " + terminal.paint(variant.judgement()));
              }
              printOutputs(terminal, variants.get(0), variants.get(1));
              terminal.say("");
            });
    if (!report.unstable().isEmpty()) {
      terminal.say(
          "A mask under [compare] can hide what varies. To set these specs aside, add to the config:\n");
      terminal.say(overrides(report));
    }
    for (int i = 0; i < report.rounds().size(); i++) {
      terminal.say(
          "round " + (i + 1) + ": " + SummaryText.headline(terminal, report.rounds().get(i)));
    }
    int moved = report.unstable().size();
    String rounds = Terminal.count(report.rounds().size(), "round");
    terminal.say(
        moved == 0
            ? terminal.paint(Terminal.Ink.GREEN, "Stable")
                + ": every row is the same in "
                + rounds
                + "."
            : terminal.paint(Terminal.Ink.RED, "Unstable")
                + ": "
                + Terminal.count(moved, "row")
                + " moved in "
                + rounds
                + ".");
  }

  private static String rounds(Verification.Variant variant, Verification.Report report) {
    return variant.rounds().stream()
        .map(round -> round + " (-j " + report.rounds().get(round - 1).workers() + ")")
        .collect(joining(", ", variant.rounds().size() == 1 ? "round " : "rounds ", ""));
  }

  /** Each stream that differs between two rounds: whole where both are short, else as a diff. */
  private static void printOutputs(
      Terminal terminal, Verification.Variant first, Verification.Variant second) {
    for (Side side : Side.values()) {
      for (Channel channel : Channel.values()) {
        String stream = side.label() + " " + channel.label() + " in round ";
        String a = first.text(side, channel);
        String b = second.text(side, channel);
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

  /** The config's lines that skip the unstable specs. */
  private static String overrides(Verification.Report report) {
    return report.unstable().keySet().stream()
        .map(
            spec ->
                "[[override]]\nmatch = "
                    + TomlText.string(Glob.quote(spec))
                    + "\nskip = \"unstable\"\n")
        .collect(joining("\n"));
  }

  public static Map<String, @Nullable Object> json(Verification.Report report) {
    List<Object> unstable = new ArrayList<>();
    report
        .unstable()
        .forEach(
            (spec, variants) ->
                unstable.add(
                    Json.object(
                        "spec", spec, "rows", variants.stream().map(VerifyText::json).toList())));
    return Json.object(
        "ok",
        unstable.isEmpty(),
        "unstable",
        unstable,
        "overrides",
        overrides(report),
        "rounds",
        report.rounds().stream().map(Summary::json).toList());
  }

  private static Map<String, @Nullable Object> json(Verification.Variant variant) {
    Map<String, @Nullable Object> row = requireNonNull(Json.of(Optional.of(variant.judgement())));
    row.put("rounds", variant.rounds());
    for (Side side : Side.values()) {
      row.put(
          side.label(),
          Json.object(
              "stdout",
              variant.text(side, Channel.STDOUT),
              "stderr",
              variant.text(side, Channel.STDERR)));
    }
    return row;
  }
}
