package dev.specsweep.sweep.pool;

import dev.specsweep.classifier.Judgement;
import dev.specsweep.classifier.Verdict;
import dev.specsweep.limits.Bounds;
import dev.specsweep.sweep.config.Isolation;
import dev.specsweep.sweep.config.SweepConfig;
import dev.specsweep.sweep.format.SuiteFiles;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Gives each of a list of specs its row. The rows do not depend on the workers or the order. */
public final class Pool {
  private final Rig rig;
  private final long epoch;

  /** A pool whose measurements count their start from a {@code System.nanoTime}. */
  public Pool(Rig rig, long epoch) {
    this.rig = rig;
    this.epoch = epoch;
  }

  /**
   * Runs specs, starting them in the given order where it can. With one worker, each runs alone.
   *
   * @throws Cancelled when the sweep is interrupted
   */
  public void run(List<String> specs, int workers, Observer observer) {
    run(specs, workers, observer, Shortcuts.NONE);
  }

  /** As above, with the help of earlier sweeps. */
  public void run(List<String> specs, int workers, Observer observer, Shortcuts shortcuts) {
    Map<Isolation, List<String>> byIsolation = new EnumMap<>(Isolation.class);
    for (String spec : specs) {
      SweepConfig.SpecSettings settings = rig.config().settingsOf(spec);
      if (settings.skip().isPresent()) {
        Judgement skip = rig.classifier().judgement(Verdict.SKIP, settings.skip().get());
        observer.decided(new Result(spec, skip, List.of(), Optional.empty(), settings.bounds()));
      } else {
        byIsolation
            .computeIfAbsent(rig.sandboxes().resolve(settings.isolation()), it -> new ArrayList<>())
            .add(spec);
      }
    }
    // One mode after the other, since the tree must not change under a private view.
    byIsolation.forEach(
        (isolation, batch) -> {
          try (Batch running = new Batch(rig, isolation, observer, epoch, shortcuts)) {
            running.run(batch, workers);
          }
        });
    rig.interpreters().check();
  }

  /** Lets the format make sure that the interpreters can be judged. */
  public void prove() {
    Isolation isolation = rig.sandboxes().resolve(rig.config().sandbox().isolation());
    try (Sandboxes.Sandbox sandbox = rig.sandboxes().open(isolation)) {
      Attempt.Setting setting =
          new Attempt.Setting(rig, sandbox, Optional.empty(), true, rig.interrupted(), epoch);
      // However tight the config's bounds are, they are for specs, and must not fail the proof.
      rig.format()
          .prove(
              new Attempt(setting, "proof", Bounds.DEFAULT, Optional.empty(), false).bench(""),
              new SuiteFiles(rig.tree().root(), Map.of()));
    }
  }
}
