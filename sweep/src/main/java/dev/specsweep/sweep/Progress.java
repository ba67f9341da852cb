package dev.specsweep.sweep;

import dev.specsweep.classifier.Judgement;
import dev.specsweep.classifier.cause.Verdict;
import dev.specsweep.record.store.SpecId;
import java.util.Collection;

/** Shows how work on specs is going. */
public interface Progress {
  Display begin(String title, int total, Collection<Judgement> doneBefore);

  /** The display of one list of specs. Workers call it side by side. */
  interface Display extends AutoCloseable {
    void started(int worker, SpecId spec);

    void paused(int worker);

    void decided(Verdict verdict);

    @Override
    void close();
  }
}
