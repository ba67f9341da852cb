package dev.specsweep.limits;

/** The caller gave up on the work. Everything that it had started is dead. */
public final class Cancelled extends RuntimeException {
  private static final long serialVersionUID = 1;
}
