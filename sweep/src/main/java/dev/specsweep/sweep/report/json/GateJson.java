package dev.specsweep.sweep.report.json;

import dev.specsweep.gates.GateResult;
import dev.specsweep.gates.perf.measure.Budgets;
import dev.specsweep.gates.selftest.SelfTest;
import dev.specsweep.sweep.command.doctor.Diagnosis;
import dev.specsweep.sweep.config.Spelling;
import java.util.List;

/** The results of the gates, and of {@code doctor}. */
public final class GateJson {
  private GateJson() {}

  /** The gates that were run. */
  public record Gated(boolean ok, List<Gate> gates) {}

  /** One gate. */
  public record Gate(String gate, boolean ok, int files, List<Finding> findings) {
    public static Gate of(GateResult result) {
      return new Gate(
          result.gate(),
          result.passed(),
          result.files(),
          result.violations().stream()
              .map(
                  found ->
                      new Finding(found.file().name(), found.line(), found.rule(), found.message()))
              .toList());
    }
  }

  /** Something that it refuses. */
  public record Finding(String file, int line, String rule, String message) {}

  /** {@code gate --selftest}. */
  public record Selftested(boolean ok, List<SelfTest.Trial> trials) {}

  /** {@code perf budget}. */
  public record Budgeted(boolean ok, List<Budgets.Line> budgets) {}

  /** {@code doctor}. */
  public record Examined(boolean ok, List<Diagnosed> checks) {}

  /** One of its checks. */
  public record Diagnosed(String name, String state, String detail) {
    public static Diagnosed of(Diagnosis check) {
      return new Diagnosed(check.name(), Spelling.of(check.state()), check.detail());
    }
  }
}
