package dev.specsweep.limits;

/** The helper died during a run. Everything that the run had started is dead too. */
public final class HelperLost extends Fault {
  private static final long serialVersionUID = 1;

  HelperLost() {
    super("the helper process was killed; find out what kills processes here, and try again");
  }
}
