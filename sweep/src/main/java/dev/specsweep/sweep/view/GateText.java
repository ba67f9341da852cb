package dev.specsweep.sweep.view;

import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.gates.GateResult;
import dev.specsweep.gates.SelfTest;
import dev.specsweep.record.report.Json;
import java.util.List;

/** What the gates found. */
public final class GateText {
  private GateText() {}

  public static void print(Terminal terminal, GateResult result) {
    result.violations().forEach(violation -> terminal.say(violation.toString()));
    String files =
        result.files() == 0
            ? "as no measured code changed"
            : Terminal.count(result.files(), "file");
    terminal.say(
        "gate "
            + result.gate()
            + ": "
            + (result.passed()
                ? terminal.paint(Terminal.Ink.GREEN, "passed") + ", " + files
                : terminal.paint(Terminal.Ink.RED, "refused")
                    + ", "
                    + Terminal.count(result.violations().size(), "finding")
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

  public static Object json(GateResult result) {
    List<?> findings =
        result.violations().stream()
            .map(
                found ->
                    Json.object(
                        "file",
                        found.file().name(),
                        "line",
                        found.line(),
                        "rule",
                        found.rule(),
                        "message",
                        found.message()))
            .toList();
    return Json.object(
        "gate",
        result.gate(),
        "ok",
        result.passed(),
        "files",
        result.files(),
        "findings",
        findings);
  }

  public static Object json(SelfTest.Trial trial) {
    return Json.object(
        "gate",
        trial.gate(),
        "poison",
        trial.poison(),
        "file",
        trial.file(),
        "fired",
        trial.fired());
  }
}
