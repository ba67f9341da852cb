package dev.specsweep.sweep.report;

import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.gates.GateResult;
import dev.specsweep.gates.selftest.SelfTest;
import dev.specsweep.sweep.text.Words;

/** What the gates found. */
public final class GateText {
  private GateText() {}

  public static void print(Terminal terminal, GateResult result) {
    result.violations().forEach(violation -> terminal.say(violation.toString()));
    String files =
        result.files() == 0 ? "as no measured code changed" : Words.count(result.files(), "file");
    terminal.say(
        "gate "
            + result.gate()
            + ": "
            + (result.passed()
                ? terminal.paint(Terminal.Ink.GREEN, "passed") + ", " + files
                : terminal.paint(Terminal.Ink.RED, "refused")
                    + ", "
                    + Words.count(result.violations().size(), "finding")
                    + " in "
                    + files));
  }

  public static void print(Terminal terminal, SelfTest.Trial trial) {
    terminal.say(
        (trial.fired()
                ? terminal.paint(Terminal.Ink.GREEN, "fired   ")
                : terminal.paint(Terminal.Ink.RED, "MISSED  "))
            + "gate "
            + trial.gate()
            + " on "
            + trial.poison()
            + " in a copy of "
            + Escapes.printable(trial.file()));
  }
}
