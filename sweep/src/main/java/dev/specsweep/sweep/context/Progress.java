package dev.specsweep.sweep.context;

import dev.specsweep.classifier.Judgement;
import dev.specsweep.classifier.cause.Verdict;
import dev.specsweep.record.diff.Move;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Shows how work on specs is going. */
public interface Progress {
  /**
   * Starts to show a list of specs.
   *
   * @param usual how long those still to run took the last time, as far as that is known
   */
  Display begin(String title, int total, Collection<Judgement> doneBefore, Duration usual);

  /** Names a step that runs no spec; an empty one ends it. */
  void doing(String step);

  /** A row is not as the record has it. */
  void moved(String subject, Move move);

  /** What a sweep had found when it was interrupted, by the subject's name. */
  void interrupted(int done, int total, Map<String, List<Move>> moves);

  /**
   * A spec that is running, since when by {@code System.nanoTime}, and how long it took last time.
   */
  record Running(String spec, long since, Optional<Duration> usual) {}

  /** The display of one list of specs. */
  interface Display extends AutoCloseable {
    void decided(Verdict verdict, Optional<Duration> usual);

    /** Called ten times a second. */
    void show(List<Running> running);

    @Override
    void close();
  }
}
