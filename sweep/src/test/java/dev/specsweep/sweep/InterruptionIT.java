package dev.specsweep.sweep;

import static org.assertj.core.api.Assertions.assertThat;

import dev.specsweep.record.files.FolderLock;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.FutureTask;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InterruptionIT {
  /** Tests may themselves run with SIGINT or SIGHUP ignored, which a shell cannot undo. */
  private static final String RUN =
      "exec perl -e '$SIG{$_} = \"DEFAULT\" for qw(INT HUP); exec @ARGV' $SPECSWEEP run -j 2";

  private static final String WAITS =
      "touch OUTSIDE/waiting; (setsid sleep 50 &) >/dev/null 2>&1; until [ -e OUTSIDE/go ]; do sleep 0.02; done; echo";

  @RegisterExtension final Workspace ws = new Workspace();

  @BeforeEach
  void tag() {
    Needs.programs("perl", "setsid");
    ws.tagRuns();
  }

  private void nothingSurvives() {
    Workspace.await(
        "every spec process to end", Duration.ofSeconds(2), () -> ws.survivors().isEmpty());
  }

  /** The host's path of a sweep's work folder, where its helper lies. */
  private static Path workFolderOf(Launched sweep) {
    return sweep
        .process()
        .children()
        .flatMap(child -> child.info().command().stream())
        .map(Path::of)
        .filter(program -> program.endsWith("helper"))
        .findFirst()
        .orElseThrow()
        .getParent();
  }

  /** Starts a sweep that has done one spec, and waits in the second. */
  private Launched startWaiting(String isolation) {
    ws.config(isolation, "");
    ws.spec("a.sh", "echo >> OUTSIDE/a; echo");
    ws.allMatch(1);
    ws.spec("b.sh", WAITS);
    Launched sweep = ws.start(RUN + " -j 1");
    ws.awaitMark("waiting");
    Workspace.await(
        "the first row in the log",
        Duration.ofSeconds(60),
        () -> ws.read(".specsweep/runs/latest/rows.tsv").contains("a.sh\tMATCH"));
    assertThat(ws.survivors()).isNotEmpty();
    return sweep;
  }

  @ParameterizedTest
  @CsvSource({
    "INT,130,private",
    "TERM,143,shared",
    "HUP,129,shared",
    "KILL,137,private",
    "KILL,137,shared"
  })
  void aSignalLeavesNothingRunningAndASweepThatCanBeResumed(
      String signal, int code, String isolation) {
    Launched sweep = startWaiting(isolation);
    Path work = workFolderOf(sweep);
    assertThat(work.resolve("suite/b.sh")).exists();
    sweep.signal(signal);
    sweep.finish().exits(code);
    nothingSurvives();
    assertThat(ws.rows()).containsExactly("a.sh\tMATCH");

    ws.shell("touch $OUTSIDE/go");
    ws.allMatch(2, "--resume");
    assertThat(ws.outside().resolve("a")).hasSize(4);
    assertThat(work).doesNotExist();
    assertThat(ws.run("profile").exits(0).out()).contains("It was resumed");
  }

  @Test
  void resumeRefusesWhenAnythingChanged() {
    ws.shell(
        "mkdir bin; printf '#!/bin/sh\\nexec /bin/sh \"$@\"\\n' > bin/sh; chmod +x bin/sh; cp bin/sh sh");
    ws.environment.put("PATH", ws.root() + "/bin:" + ws.environment.get("PATH"));
    Launched sweep = startWaiting("auto");
    sweep.signal("KILL");
    sweep.finish();
    for (List<String> change :
        List.of(
            List.of("specsweep.toml", "config"),
            List.of("specs/a.sh", "suite"),
            List.of("bin/sh", "reference"))) {
      String text = ws.read(change.get(0));
      ws.write(change.get(0), text + "#\n");
      ws.run("run", "--resume").refuses("cannot resume: the " + change.get(1) + " changed");
      ws.write(change.get(0), text);
    }
    ws.run("run", "--resume", "a.sh").refuses("selection changed");
    String path = ws.environment.put("PATH", ws.environment.get("PATH") + ":/more");
    ws.run("run", "--resume").refuses("PATH or a passed variable changed");
    ws.environment.put("PATH", path);
    ws.shell("touch $OUTSIDE/go");
    assertThat(ws.run("run", "--resume").exits(0).out()).contains("1 resumed");
  }

  @Test
  void aLockThatOutlastsItsSweepByAMomentIsWaitedFor() throws Exception {
    Path folder = ws.outside();
    FutureTask<Optional<FolderLock>> next =
        new FutureTask<>(() -> FolderLock.tryPatiently(folder, true));
    Thread waiting = new Thread(next);
    ws.config("");
    ws.spec("a.sh", "echo");
    ws.allMatch(1); // That loads the C library's bindings.
    try (FolderLock held = FolderLock.tryLock(folder, true).orElseThrow()) {
      waiting.start();
      while (waiting.isAlive() && waiting.getState() != Thread.State.TIMED_WAITING) {
        Thread.onSpinWait();
      }
    }
    assertThat(next.get()).isPresent().get().satisfies(FolderLock::close);
  }

  @Test
  void aSecondSweepOnTheSameRecordIsRefused() {
    Launched sweep = startWaiting("auto");
    ws.run("run").refuses("another sweep is running");
    ws.run("check").refuses("another sweep is running");
    ws.shell("touch $OUTSIDE/go");
    sweep.finish().exits(0);
  }

  @Test
  void killedAtFiftyRandomMomentsTheRecordIsOldOrNewAndResumeEndsIt() {
    ws.config("");
    for (int i = 0; i < 40; i++) {
      ws.spec(
          i + ".sh",
          "(setsid sleep 50 &) >/dev/null 2>&1; touch written; "
              + (i % 3 == 0 ? "echo $1" : "echo same"));
    }
    ws.run("run", "1*").exits(0);
    String old = ws.record();
    long start = System.nanoTime();
    ws.start(RUN).finish().exits(0);
    long whole = System.nanoTime() - start;
    String complete = ws.record();

    Random random = new Random(11);
    int resumed = 0;
    for (int i = 0; i < 50; i++) {
      ws.config(i % 2 == 0 ? "auto" : "shared", "");
      ws.write("record/verdicts.tsv", old);
      Launched sweep = ws.start(RUN);
      LockSupport.parkNanos((long) ((0.2 + random.nextDouble()) * (double) whole));
      sweep.process().destroyForcibly();
      sweep.finish();
      nothingSurvives();
      assertThat(ws.record()).isIn(old, complete);
      resumed += ws.run("run", "--resume", "--json").exits(0).json().get("resumed").asInt();
      assertThat(ws.record()).isEqualTo(complete);
      assertThat(ws.path("record").toFile().list())
          .containsExactlyInAnyOrder("verdicts.tsv", "STATUS.md");
    }
    assertThat(resumed).isPositive();
  }

  @Test
  void aSuspensionNeitherTripsTheWallBoundNorHidesIt() {
    ws.config("[limits]\ncpu = 1\nwall-ratio = 1.5\n");
    ws.spec("blocked.sh", "touch OUTSIDE/blocked; sleep 2.5; touch OUTSIDE/late; echo", "");
    ws.spec("brief.sh", "touch OUTSIDE/brief; sleep 0.5; seq 100000 >&2; echo", "");
    Launched sweep = ws.start(RUN);
    ws.awaitMark("blocked");
    ws.awaitMark("brief");
    sweep.signal("STOP");
    ws.awaitMark("late");
    sweep.signal("CONT");
    sweep.finish().exits(0);
    assertThat(ws.rows()).containsExactly("blocked.sh\tSTOPPED\twall", "brief.sh\tMATCH");
  }

  @Test
  @Tag(Load.TAG)
  void loadDoesNotTripTheWallBoundOfManyShortProcesses() {
    ws.config("[limits]\ncpu = 2\nwall-ratio = 0.25\n");
    for (int i = 0; i < 4; i++) {
      ws.spec(
          i + ".sh", "i=0; while [ $i -lt 200 ]; do /bin/echo | cat; i=$((i+1)); done; echo", "");
    }
    Load.start(ws);
    ws.run("run", "-j", "4").exits(0);
    assertThat(ws.rows()).allMatch(row -> row.contains("\tDIFF\tstdout, 200 lines"));
    assertThat(ws.measurements()).anyMatch(line -> line.get("wall_ms").asLong() > 500);
  }
}
