package dev.specsweep.sweep.pool;

import dev.specsweep.limits.Cancelled;
import dev.specsweep.limits.Fault;
import dev.specsweep.limits.WorkFolder;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.sweep.config.Isolation;
import dev.specsweep.sweep.discovery.Listing;
import dev.specsweep.sweep.fixture.FixtureTree;
import dev.specsweep.sweep.fixture.SharedTree;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;

/**
 * Runs other texts in one spec's place, side by side. Each worker has a private view or, where runs
 * share a tree, a copy of its own.
 */
public final class StandIns implements AutoCloseable {
  private final Rig rig;
  private final String spec;
  private final List<Attempt.Setting> seats = new ArrayList<>();
  private final ExecutorService threads;

  public StandIns(Rig rig, WorkFolder work, String spec, int workers) {
    this.rig = rig;
    this.spec = spec;
    this.threads = Executors.newFixedThreadPool(workers);
    Isolation isolation = rig.sandboxes().resolve(rig.config().settingsOf(spec).isolation());
    for (int worker = 0; worker < workers; worker++) {
      Optional<SharedTree> shared = Optional.empty();
      Sandboxes.Sandbox sandbox = rig.sandboxes().open(isolation);
      if (isolation == Isolation.SHARED) {
        // As long as the name of the sweep's own tree.
        Path root = work.path().resolve(String.format(Locale.ROOT, "t%04d", worker));
        shared =
            Optional.of(
                rig.sandboxes()
                    .share(
                        FixtureTree.build(
                            root,
                            List.of(Listing.of(rig.tree().root(), Set.of())),
                            rig.interrupted())));
        sandbox =
            new Sandboxes.Sandbox(
                sandbox.runner(),
                new Commands.Places(OsText.of(root), root, sandbox.runner().folders()));
      }
      seats.add(new Attempt.Setting(rig, sandbox, shared, true, () -> false, 0));
    }
  }

  /**
   * Judges at most one text for each worker. One that is given up, or that the format refuses, has
   * no result.
   */
  public List<Optional<Result>> run(List<String> texts, BooleanSupplier givingUp) {
    List<CompletableFuture<Optional<Result>>> running =
        IntStream.range(0, texts.size())
            .mapToObj(
                i ->
                    CompletableFuture.supplyAsync(
                        () -> judge(seats.get(i), texts.get(i), givingUp), threads))
            .toList();
    List<Optional<Result>> results = running.stream().map(CompletableFuture::join).toList();
    rig.interpreters().check();
    return results;
  }

  private Optional<Result> judge(Attempt.Setting seat, String text, BooleanSupplier givingUp) {
    Attempt.Setting setting =
        new Attempt.Setting(rig, seat.sandbox(), seat.shared(), true, givingUp, 0);
    try {
      return Optional.of(
          new Attempt(
                  setting, spec, rig.config().settingsOf(spec).bounds(), Optional.empty(), false)
              .judgeAs(text));
    } catch (Cancelled | Fault e) {
      return Optional.empty();
    }
  }

  @Override
  public void close() {
    threads.shutdown();
    for (Attempt.Setting seat : seats) {
      seat.sandbox().close();
      seat.shared().ifPresent(SharedTree::close);
    }
  }
}
