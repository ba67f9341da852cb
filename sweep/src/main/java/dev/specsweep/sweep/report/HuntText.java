package dev.specsweep.sweep.report;

import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.classifier.text.Lines;
import dev.specsweep.limits.Durations;
import dev.specsweep.record.host.Caller;
import dev.specsweep.sweep.command.hunt.Hunt;
import dev.specsweep.sweep.project.BySubject;
import dev.specsweep.sweep.text.Words;
import java.util.List;
import java.util.Locale;

/** A hunt, for people. With {@code quiet}, stdout is left to JSON. */
public record HuntText(Terminal terminal, Caller caller, boolean quiet) implements Hunt.Screen {
  private static final int MOST_LINES = 8;
  private static final int WIDTH = 160;

  @Override
  public void found(Hunt.Finding finding) {
    if (quiet) {
      return;
    }
    terminal.say(
        BySubject.label(finding.subject(), Escapes.printable(caller.show(finding.file())))
            + "  "
            + terminal.paint(finding.row()));
    List<String> lines = Lines.of(finding.program()).filter(line -> !line.isBlank()).toList();
    lines.stream()
        .limit(MOST_LINES)
        .forEach(line -> terminal.say("  | " + Escapes.printable(Escapes.clip(line, WIDTH))));
    if (lines.size() > MOST_LINES) {
      terminal.say("  ... and " + Words.count(lines.size() - MOST_LINES, "more line"));
    }
  }

  @Override
  public void status(Hunt.Report report, String doing) {
    terminal.progress(counts(report) + (doing.isEmpty() ? "" : "; " + doing));
  }

  private static String counts(Hunt.Report report) {
    double rate =
        1000.0 * (double) report.tries() / (double) Math.max(1, report.elapsed().toMillis());
    return String.format(
        Locale.ROOT,
        rate < 10 ? "%s, %.1f/s, %d%% valid programs, %s" : "%s, %.0f/s, %d%% valid programs, %s",
        Words.tries(report.tries()),
        rate,
        100 * report.accepted() / Math.max(1, report.tries()),
        Words.count(report.findings().size(), "finding"));
  }

  public void ended(Hunt.Report report) {
    Words.listed(
            "Earlier findings that are fixed now",
            report.fixed().stream().map(file -> Escapes.printable(caller.show(file))).toList())
        .ifPresent(terminal::say);
    terminal.say(
        (report.findings().isEmpty() ? "" : "\n")
            + counts(report)
            + " ("
            + Durations.rounded(report.elapsed())
            + ")");
    if (report.known() > 0) {
      terminal.say("Failures that the record or the folder already had: " + report.known() + ".");
    }
    if (report.unsteady() > 0) {
      terminal.say(
          "Failures that did not repeat, or where the reference's answer varied: "
              + report.unsteady()
              + ", the first at seed "
              + report.unsteadySeed()
              + ".");
    }
    if (report.refused() > 0) {
      terminal.say("Failures that --test refused: " + report.refused() + ".");
    }
    if (!report.compared()) {
      terminal.say("There is no reference, so only crashes were looked for.");
    }
    if (!report.findings().isEmpty()) {
      terminal.say(
          "`specsweep show --file FILE` explains a finding"
              + (report.findings().stream()
                      .anyMatch(one -> one.program().lines().count() > MOST_LINES)
                  ? ", and `reduce --any-values --file FILE` may cut a long one further."
                  : "."));
    }
  }
}
