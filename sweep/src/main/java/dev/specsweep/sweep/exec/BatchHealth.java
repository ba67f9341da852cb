package dev.specsweep.sweep.exec;

import dev.specsweep.classifier.Excerpt;
import dev.specsweep.classifier.Transcript;
import java.util.Optional;

/** Whether one subject's batches are worth starting. The workers of a sweep share it. */
public final class BatchHealth {
  private static final int MOST_IN_VAIN = 3;

  private int inVain;
  private volatile boolean givenUp;
  private Optional<String> warning = Optional.empty();

  boolean isGivenUp() {
    return givenUp;
  }

  /** A driver that cannot work here, as without fork, says so by ending well and in silence. */
  synchronized void note(String place, Transcript batch, int answers) {
    inVain = answers == 0 ? inVain + 1 : 0;
    if (batch.equals(Transcript.SILENCE)) {
      givenUp = true;
    } else if (inVain == MOST_IN_VAIN) {
      givenUp = true;
      warning =
          Optional.of(
              place
                  + ": "
                  + MOST_IN_VAIN
                  + " batches in a row gave no answer, so the other specs ran alone. A driver must print the mark, the status and a newline on both streams. The last ended with: "
                  + batch.ending()
                  + Excerpt.last(batch));
    }
  }

  public synchronized Optional<String> warning() {
    return warning;
  }
}
