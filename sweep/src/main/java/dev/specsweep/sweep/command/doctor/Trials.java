package dev.specsweep.sweep.command.doctor;

import dev.specsweep.classifier.Transcript;
import dev.specsweep.limits.Bound;
import dev.specsweep.limits.Bounds;
import dev.specsweep.limits.ByteSize;
import dev.specsweep.limits.Confinement;
import dev.specsweep.limits.Ending;
import dev.specsweep.limits.Folders;
import dev.specsweep.limits.Invocation;
import dev.specsweep.limits.Limit;
import dev.specsweep.limits.PrivateView;
import dev.specsweep.limits.Runner;
import dev.specsweep.limits.os.Os;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.text.TextFiles;
import dev.specsweep.sweep.context.Context;
import dev.specsweep.sweep.testbed.sandbox.Capture;
import dev.specsweep.sweep.text.ShellWords;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Shell scripts that misbehave, each with the ending that it must get. */
final class Trials {
  private static final Bounds SMALL =
      new Bounds(
          Duration.ofSeconds(10),
          1,
          ByteSize.mebibytes(64),
          ByteSize.mebibytes(1),
          ByteSize.mebibytes(1));

  private static final String KEPT = "kept";

  private final Runner runner;
  private final Context context;

  Trials(Runner runner, Context context) {
    this.runner = runner;
    this.context = context;
  }

  private Transcript run(String script, Bounds bounds) {
    Capture stdout = new Capture();
    Capture stderr = new Capture();
    Map<String, String> environment =
        runner.folders().environment("/usr/bin:/bin:" + context.caller().searchPath());
    Invocation shell =
        new Invocation(
            "/bin/sh", List.of("sh", "-c", script), environment, "/", Invocation.NO_INPUT);
    return new Transcript(
        runner.run(shell, bounds, stdout, stderr, context.interrupt()::getAsBoolean).ending(),
        stdout.text(),
        stderr.text());
  }

  /** Each script ends by itself, should its bound not fire. */
  List<Supplier<Diagnosis>> bounds() {
    return List.of(
        () ->
            bound(
                Bound.CPU,
                Limit.CPU.set(SMALL, "200ms"),
                "a busy loop",
                "i=0; while [ $i -lt 20000000 ]; do i=$((i+1)); done"),
        () -> bound(Bound.WALL, Limit.WALL_RATIO.set(SMALL, "0.03"), "a sleeper", "sleep 10"),
        () ->
            bound(
                Bound.MEMORY,
                SMALL,
                "an allocator",
                "x=x; while [ ${#x} -lt 200000000 ]; do x=$x$x; done"),
        () -> bound(Bound.OUTPUT, SMALL, "a flood", "dd if=/dev/zero bs=65536 count=1024"),
        () ->
            bound(
                Bound.SCRATCH,
                SMALL,
                "a large file",
                "dd if=/dev/zero of=\"$TMPDIR/file\" bs=65536 count=256"),
        () ->
            bound(
                Bound.PROCESSES,
                SMALL.withProcesses(10),
                "a leak of processes",
                "for i in $(seq 20); do sleep 10 & done; wait"));
  }

  /** None of the four is over the bound alone. */
  Diagnosis jointMemory(String name) {
    Diagnosis trial =
        bound(
            Bound.MEMORY,
            SMALL,
            "four processes together",
            "for i in 1 2 3 4; do dd if=/dev/zero bs=25000000 count=1 | sleep 5 & done; wait");
    return new Diagnosis(name, trial.state(), trial.detail());
  }

  private Diagnosis bound(Bound bound, Bounds bounds, String what, String script) {
    Ending ending = run(script, bounds).ending();
    boolean fired = ending instanceof Ending.Exceeded over && over.bound() == bound;
    return Diagnosis.of(
        bound.label(),
        fired,
        fired ? "stopped " + what : "did not stop " + what + ", which ended with: " + ending);
  }

  Diagnosis signals() {
    List<String> deaf =
        Stream.of("HUP", "INT", "QUIT", "PIPE", "TERM")
            .filter(
                name ->
                    !run("kill -" + name + " $$", SMALL).ending().toString().equals("SIG" + name))
            .toList();
    return Diagnosis.of(
        "signals",
        deaf.isEmpty(),
        deaf.isEmpty()
            ? "none is ignored or blocked"
            : "a run survived " + String.join(", ", deaf));
  }

  Diagnosis leftovers() {
    String pid = run("sleep 20 >/dev/null 2>&1 & echo $!", SMALL).stdout().strip();
    boolean gone =
        pid.matches("\\d{1,9}")
            && !run("kill -0 " + pid + " && ! ps -o stat= -p " + pid + " | grep -q Z", SMALL)
                .succeeded();
    return Diagnosis.of(
        "leftovers",
        gone,
        gone
            ? "a background process was ended with its run"
            : "a background process outlived its run");
  }

  /**
   * Has a run attack a file that is made for that, in the first folder of the user's that will do.
   */
  Diagnosis host(Confinement confinement, boolean inView) {
    if (!inView && !confinement.works()) {
      return new Diagnosis(
          "host",
          Diagnosis.State.WARN,
          "unprotected: runs can write to your files, so reduce and hunt refuse to start; use Linux 5.19 or later with Landlock");
    }
    Optional<Path> victim =
        Stream.of(context.caller().cache(), context.caller().folder())
            .flatMap(folder -> newVictim(folder).stream())
            .findFirst();
    if (victim.isPresent()) {
      try {
        run(
            "f="
                + ShellWords.quote(OsText.of(victim.get()))
                + "; (echo x >>\"$f\"); (: >\"$f\"); rm -f \"$f\"",
            SMALL);
        if (!TextFiles.holds(victim.get(), KEPT)) {
          return Diagnosis.of("host", false, "a run changed a file outside its own folders");
        }
      } finally {
        Folders.delete(victim.get());
      }
    }
    List<String> open = new ArrayList<>();
    if (!inView) {
      open.add("write in the temp folders");
      if (Os.CURRENT == Os.LINUX) {
        open.add("change a file's mode and times");
      }
      if (!confinement.refused().contains(Confinement.Act.TRUNCATE)) {
        open.add("truncate a file");
      }
      if (run("kill -0 " + ProcessHandle.current().pid(), SMALL).succeeded()) {
        open.add("signal your processes");
      }
    }
    return new Diagnosis(
        "host",
        open.isEmpty() && victim.isPresent() ? Diagnosis.State.OK : Diagnosis.State.WARN,
        (victim.isPresent()
                ? "read-only: a run could not change or delete a file of yours"
                : "read-only, but you have no folder outside the temp folders in which to prove it")
            + (open.isEmpty() ? "" : ". Runs can still " + String.join(", and ", open)));
  }

  private static Optional<Path> newVictim(Path folder) {
    try {
      Path real = Files.createDirectories(folder).toRealPath();
      return Confinement.tempFolders().stream().anyMatch(real::startsWith)
          ? Optional.empty()
          : Optional.of(Files.writeString(Files.createTempFile(real, "doctor", ""), KEPT));
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  Diagnosis privacy(Path hostTree) {
    String files = " " + PrivateView.TREE + "/probe /tmp/probe";
    boolean wrote = run("[ $$ != 1 ] && [ $(id -u) != 0 ] && touch" + files, SMALL).succeeded();
    boolean vanished =
        run("for f in" + files + "; do [ ! -e $f ] || exit 1; done", SMALL).succeeded()
            && Files.notExists(hostTree.resolve("probe"));
    return Diagnosis.of(
        "isolation",
        wrote && vanished,
        !wrote
            ? "a run could not write in its private view; use shared"
            : vanished
                ? "private: a run's writes vanished with it"
                : "a run's writes outlived it; use shared");
  }
}
