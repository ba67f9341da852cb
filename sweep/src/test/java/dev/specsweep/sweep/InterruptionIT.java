package dev.specsweep.sweep;

import static java.nio.file.StandardWatchEventKinds.ENTRY_CREATE;
import static java.nio.file.StandardWatchEventKinds.ENTRY_MODIFY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.specsweep.record.files.FolderLock;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.WatchService;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.FutureTask;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class InterruptionIT {
  /** Tests may themselves run with SIGINT or SIGHUP ignored, which a shell cannot undo. */
  private static final String SPECSWEEP =
      "exec perl -e '$SIG{$_} = \"DEFAULT\" for qw(INT HUP); exec @ARGV' $SPECSWEEP";

  private static final String RUN = SPECSWEEP + " run -j 2";

  private static final String WAITS =
      "touch OUTSIDE/waiting; (setsid sleep 50 &) >/dev/null 2>&1; until [ -e OUTSIDE/go ]; do sleep 0.02; done; echo";

  @RegisterExtension final Workspace ws = new Workspace();

  @BeforeEach
  void tag() {
    Needs.programs("perl", "setsid");
    ws.tagRuns();
  }

  /** The patience is shorter than the specs' sleeps, which would end by themselves. */
  private void nothingSurvives() {
    Workspace.await(
        "every spec process to end", Duration.ofSeconds(30), () -> ws.survivors().isEmpty());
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
    // Another test's sweep may be the one that clears it.
    Workspace.await("the work folder to be cleared", () -> Files.notExists(work));
    assertThat(ws.run("profile").exits(0).out()).contains("It was resumed");
  }

  /** The subject waits while the finding is reduced, or while it is compared with the record's. */
  @ParameterizedTest
  @ValueSource(strings = {"! grep -q generated", "grep -q recorded"})
  void anInterruptedHuntKeepsItsFinding(String waitsIf) {
    ws.write("specsweep.toml", Workspace.CONFIG.replace("\"sh\",", "\"sh\", \"{config}/lang\","));
    ws.openOutside();
    ws.write("lang", "sh \"$@\"");
    ws.spec("a.sh", "echo $1\n: recorded");
    ws.run("run").exits(0);
    ws.write(
        "lang",
        "if %s $1; then touch %s/waiting; sleep 50; fi; sh \"$@\""
            .formatted(waitsIf, ws.outside()));
    Launched hunt =
        ws.start(SPECSWEEP + " hunt --generate \"echo 'echo \\$1'; echo : generated {seed}\"");
    ws.awaitMark("waiting");
    hunt.signal("INT");
    hunt.finish().exits(130);
    assertThat(ws.shell("cat found/*")).contains("echo $1");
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
    String path = ws.environment.put("PATH", ws.environment.get("PATH") + ":" + ws.path("more"));
    ws.shell("mkdir more; cp sh more/other");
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

  /** Kills a sweep when a condition holds, or leaves it if it ends before that. */
  private void killWhen(Predicate<Launched> moment) {
    Launched sweep = ws.start(RUN);
    while (sweep.process().isAlive() && !moment.test(sweep)) {
      LockSupport.parkNanos(200_000);
    }
    sweep.process().destroyForcibly();
    sweep.finish();
  }

  @ParameterizedTest
  @ValueSource(strings = {"auto", "shared"})
  void killedAtAnyStageTheRecordIsOldOrNewAndResumeEndsIt(String isolation) throws IOException {
    ws.config(isolation, "");
    for (int i = 0; i < 20; i++) {
      ws.spec(
          i + ".sh",
          "echo >> OUTSIDE/runs; (setsid sleep 50 &) >/dev/null 2>&1; touch written; "
              + (i % 3 == 0 ? "echo $1" : "echo same"));
    }
    ws.run("run", "1*").exits(0);
    String old = ws.record();
    ws.run("run").exits(0);
    String complete = ws.record();

    File runs = ws.outside().resolve("runs").toFile();
    String log = ".specsweep/runs/latest/rows.tsv";
    File rows = ws.path(log).toFile();
    Path folder = ws.path("record");
    int resumed = 0;
    for (String stage : List.of("helper", "log", "run", "row", "half", "end", "record", "status")) {
      ws.write("record/verdicts.tsv", old);
      Files.delete(runs.toPath());
      long allRows = rows.length();
      try (WatchService writes = folder.getFileSystem().newWatchService()) {
        folder.register(writes, ENTRY_CREATE, ENTRY_MODIFY);
        killWhen(
            sweep ->
                switch (stage) {
                  case "helper" -> sweep.process().children().findAny().isPresent();
                  case "log" -> rows.length() < allRows;
                  case "run" -> runs.exists();
                  case "row" -> runs.exists() && ws.read(log).contains("MATCH");
                  case "half" -> runs.length() >= 20;
                  case "end" -> runs.length() >= 40;
                  case "record" -> writes.poll() != null;
                  default -> !ws.record().equals(old);
                });
      }
      nothingSurvives();
      assertThat(ws.record()).as(stage).isIn(old, complete);
      resumed += ws.run("run", "--resume", "--json").exits(0).json().get("resumed").asInt();
      assertThat(ws.record()).as(stage).isEqualTo(complete);
      assertThat(folder.toFile().list())
          .as(stage)
          .containsExactlyInAnyOrder("verdicts.tsv", "STATUS.md");
    }
    assertThat(resumed).isPositive();
  }

  @Test
  void aSuspensionNeitherTripsTheWallBoundNorHidesIt() {
    ws.config("[limits]\ncpu = 30\nwall-ratio = 0.05\n");
    // They spin until the sweep is suspended, since a sleep would count toward the wall bound.
    String spin = "until [ -e OUTSIDE/suspended ]; do :; done; ";
    ws.spec(
        "blocked.sh", "touch OUTSIDE/blocked; " + spin + "sleep 2.5; touch OUTSIDE/late; echo", "");
    ws.spec("brief.sh", "touch OUTSIDE/brief; " + spin + "sleep 0.5; seq 100000 >&2; echo", "");
    ws.write("specsweep.toml", "compare.streams = 'stdout'\n" + ws.read("specsweep.toml"));
    Launched sweep = ws.start(RUN);
    ws.awaitMark("blocked");
    ws.awaitMark("brief");
    sweep.signal("STOP");
    ws.shell("touch $OUTSIDE/suspended");
    ws.awaitMark("late");
    sweep.signal("CONT");
    sweep.finish().exits(0);
    assertThat(ws.rows()).containsExactly("blocked.sh\tSTOPPED\twall", "brief.sh\tMATCH");
  }

  @Test
  @Tag(Load.TAG)
  void loadDoesNotTripTheWallBoundOfManyShortProcesses() {
    ws.config("[limits]\ncpu = 20\nwall-ratio = 0.025\n");
    // Each lasts for at least eight times the wall bound, however fast the machine is.
    for (int i = 0; i < 4; i++) {
      ws.spec(
          i + ".sh",
          "end=$(($(date +%s) + 5)); while [ $(date +%s) -lt $end ]; do : | cat; done; echo",
          "");
    }
    Load.start(ws);
    ws.allMatch(4, "-j", "4");
  }
}
