package dev.specsweep.sweep.format;

import dev.specsweep.classifier.Transcript;

/**
 * What the interpreters do in one scenario. Each is run when it is first asked for, and only then.
 * A run's own paths come back as placeholders.
 */
public interface Sides {
  Transcript subject();

  Transcript reference();

  /** The answer of one more run of the reference. */
  Transcript referenceAgain();
}
