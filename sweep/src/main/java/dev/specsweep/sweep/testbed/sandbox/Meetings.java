package dev.specsweep.sweep.testbed.sandbox;

import dev.specsweep.limits.Cancelled;
import dev.specsweep.limits.Confinement;
import dev.specsweep.limits.PrivateView;
import dev.specsweep.record.files.RealPaths;
import dev.specsweep.sweep.config.ConfigFile;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Knows which runs may have met at something that the host has only once: a fixed port, or a file
 * in its temp folders.
 *
 * <p>A run that may hold such a thing is left to end, so that it can clear up. No other begins
 * until then, since one that merely finds the thing taken leaves no trace.
 */
final class Meetings {
  private final PrivateView view;
  private final List<Path> exempt;
  private final Set<Visit> inside = new HashSet<>();
  private Optional<TempWatch> temp = Optional.empty();

  /** The time for which one worker has some jobs running. */
  final class Visit implements AutoCloseable {
    private final Predicate<String> spells;
    private final long began = System.nanoTime();
    private boolean met;
    private boolean holds;

    private Visit(Predicate<String> spells) {
      this.spells = spells;
    }

    /** Whether such a thing has been in use since it began. */
    boolean met() {
      synchronized (Meetings.this) {
        look();
        return met;
      }
    }

    void takesAPort() {
      synchronized (Meetings.this) {
        holds = true;
        inside.forEach(visit -> visit.met = true);
      }
    }

    @Override
    public void close() {
      synchronized (Meetings.this) {
        look();
        inside.remove(this);
        Meetings.this.notifyAll();
      }
    }
  }

  /**
   * Runs are meant to share the writable folders, and others write in the project and its state.
   */
  Meetings(PrivateView view, ConfigFile config) {
    this.view = view;
    this.exempt =
        Stream.concat(
                Stream.of(config.folder(), config.state().path()).map(RealPaths::real),
                view.access().writable().stream())
            .filter(
                folder ->
                    Confinement.tempFolders().stream().noneMatch(temp -> temp.startsWith(folder)))
            .toList();
  }

  synchronized void watchTempFolders() {
    temp = temp.or(() -> TempWatch.open(exempt));
  }

  /**
   * Waits until no run may be holding anything.
   *
   * @param spells whether the jobs' programs hold a text
   */
  synchronized Visit enter(Predicate<String> spells) {
    try {
      for (look(); inside.stream().anyMatch(visit -> visit.holds); look()) {
        wait();
      }
    } catch (InterruptedException e) {
      throw new Cancelled();
    }
    Visit visit = new Visit(spells);
    inside.add(visit);
    return visit;
  }

  /** The kernel does not say who touched a file, so each run may have. */
  private void look() {
    if (temp.isPresent()
        && temp.get()
            .sawFixedName(
                this::isSpelt, time -> inside.stream().allMatch(visit -> visit.began - time > 0))) {
      inside.forEach(visit -> visit.holds = visit.met = true);
    }
  }

  private boolean isSpelt(String name) {
    return inside.stream().anyMatch(visit -> visit.spells.test(name))
        || view.needed().stream().anyMatch(path -> path.contains(name));
  }

  synchronized void close() {
    temp.ifPresent(TempWatch::close);
  }
}
