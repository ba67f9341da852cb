package dev.specsweep.sweep.report;

import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.sweep.command.changes.ChangedSpecs;
import dev.specsweep.sweep.command.cover.MapQuestions;
import dev.specsweep.sweep.report.json.CoverJson;
import dev.specsweep.sweep.text.Words;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;

/** Coverage, for people. */
public final class CoverText {
  private static final int SUSPECTS_SHOWN = 10;
  private static final int WIDTH = 100;

  private CoverText() {}

  public static void print(Terminal terminal, CoverJson.Covered all) {
    for (CoverJson.SourceFile file : all.files()) {
      terminal.say(
          share(file.reached(), file.lines())
              + "  "
              + terminal.paint(Terminal.Ink.BOLD, Escapes.printable(file.file())));
      StringBuilder line = new StringBuilder();
      for (CoverJson.Unreached function : file.unreached()) {
        if (line.length() + function.function().length() > WIDTH && !line.isEmpty()) {
          terminal.say(line.toString());
          line.setLength(0);
        }
        line.append(line.isEmpty() ? "      never reached: " : ", ")
            .append(Escapes.printable(function.function()));
      }
      if (!line.isEmpty()) {
        terminal.say(line.toString());
      }
    }
    terminal.say(share(all.reached(), all.lines()) + "  in all\n");
    terminal.say(
        "The map has " + Words.count(all.mapped(), "spec") + "; " + all.ran() + " ran now.");
    if (!all.unmapped().isEmpty()) {
      terminal.say(
          "It lacks "
              + Words.count(all.unmapped().size(), "spec")
              + " that crashed, passed a bound, did not run or left no counters, such as "
              + all.unmapped().get(0)
              + ".");
    }
    if (all.differing() > 0) {
      terminal.say(
          "For "
              + Words.count(all.differing(), "spec")
              + ", such as "
              + all.differingSpecs().get(0)
              + ", the instrumented build does not give the record's row, so `check --changed` leaves none of those out.");
    }
  }

  /** It is rounded down, so that 100% means all. */
  private static String share(int reached, int lines) {
    return String.format(
        Locale.ROOT, "%3d%% %6d of %6d lines", 100L * reached / Math.max(1, lines), reached, lines);
  }

  public static void print(Terminal terminal, MapQuestions.Suspects found, Instant made) {
    terminal.say(Escapes.escape(found.cause()) + "\n\nscore  failing  matching  others  function");
    found.functions().stream()
        .limit(SUSPECTS_SHOWN)
        .forEach(
            one ->
                terminal.say(
                    String.format(
                        Locale.ROOT,
                        "%5.2f  %7d  %8d  %6d  %s",
                        one.score(),
                        one.failing(),
                        one.matching(),
                        one.others(),
                        Escapes.printable(
                            (one.function() + "  " + one.file() + ":" + one.line()).strip()))));
    terminal.say(
        "\nThe map has "
            + Words.count(found.failing(), "spec")
            + " with this cause, and "
            + found.matching()
            + " that match. It is "
            + age(made)
            + " old.");
  }

  /** What {@code check --changed} did. */
  static String describe(ChangedSpecs changed) {
    String age = changed.made().map(made -> " The map is " + age(made) + " old.").orElse("");
    return changed
            .whyAll()
            .map(why -> "No spec was left out, as " + why + ".")
            .orElse(
                changed.leftOut().isEmpty()
                    ? "No spec was left out."
                    : "This check is partial: it left out "
                        + Words.count(changed.leftOut().size(), "spec")
                        + " that no change reaches.")
        + age;
  }

  private static String age(Instant made) {
    Duration age = Duration.between(made, Instant.now()).abs();
    return age.toDays() > 1
        ? age.toDays() + " days"
        : age.toHours() > 1
            ? age.toHours() + " hours"
            : age.toMinutes() > 1
                ? age.toMinutes() + " minutes"
                : Words.count((int) age.toSeconds(), "second");
  }
}
