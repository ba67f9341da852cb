package dev.specsweep.gates.perf.compare;

import dev.specsweep.gates.perf.measure.PerfPlan;
import java.util.Locale;

/** The verdict on one case, from the worst to the best. */
public enum Grade {
  FAILED("FAILED", Colour.RED),
  LOST("lost", Colour.RED),
  MAJOR("MAJOR", Colour.RED),
  DIFFER("DIFFER", Colour.YELLOW),
  MINOR("minor", Colour.YELLOW),
  FASTER("faster", Colour.GREEN),
  NEW("new", Colour.GREEN),
  SAME("~", Colour.GREEN);

  /** What a verdict means for the gate. Only red fails it. */
  public enum Colour {
    RED,
    YELLOW,
    GREEN;

    public String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  private final String label;
  private final Colour colour;

  Grade(String label, Colour colour) {
    this.label = label;
    this.colour = colour;
  }

  public String label() {
    return label;
  }

  public Colour colour() {
    return colour;
  }

  /** The grade for a ratio that is known to be real. */
  static Grade of(double ratio, PerfPlan plan) {
    double change = ratio - 1 + Math.signum(ratio - 1) * 1e-12; // Exactly a threshold reaches it.
    return change > 0 && change >= plan.major()
        ? MAJOR
        : change > 0 && change >= plan.minor()
            ? MINOR
            : change < 0 && -change >= plan.minor() ? FASTER : SAME;
  }
}
