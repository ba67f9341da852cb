package dev.specsweep.limits;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.specsweep.limits.os.OsText;
import dev.specsweep.limits.os.ProcFiles;
import dev.specsweep.limits.os.Signals;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(120)
class RunnerTest {
  private static final String SPIN = "i=0; while [ $i -lt 30000000 ]; do i=$((i+1)); done";

  @TempDir Path temp;

  /** The helper as a system other than Linux builds it. */
  private static byte[] portableHelper;

  @BeforeAll
  static void buildWithoutLinux(@TempDir Path folder) throws IOException {
    Path compiler =
        Files.writeString(
            folder.resolve("cc"), "#!/bin/sh\nexec cc -U__linux__ -Wall -Wextra -Werror \"$@\"\n");
    Files.setPosixFilePermissions(compiler, PosixFilePermissions.fromString("rwx------"));
    portableHelper =
        HelperProgram.compiled(
            Map.of("XDG_CACHE_HOME", folder.toString(), "CC", compiler.toString()));
  }

  private final ByteArrayOutputStream out = new ByteArrayOutputStream();

  private static Invocation program(String path, String... arguments) {
    List<String> argv = new ArrayList<>(List.of(path));
    argv.addAll(List.of(arguments));
    return new Invocation(path, argv, Map.of("PATH", "/usr/bin:/bin"), "/", Invocation.NO_INPUT);
  }

  private Outcome run(
      boolean portable, Invocation invocation, Bounds bounds, Supervisor cancelled) {
    try (WorkFolder work = WorkFolder.open(portable ? Map.of(WorkFolder.PORTABLE, "1") : Map.of());
        Runner runner = Runner.onHost(work)) {
      if (portable) {
        Files.write(work.helper().path(), portableHelper);
      }
      return runner.run(invocation, bounds, out, out, cancelled);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Outcome shell(boolean portable, String script, Bounds bounds) {
    return run(portable, program("/bin/sh", "-c", script), bounds, () -> false);
  }

  private static Bound boundOf(Outcome outcome) {
    return outcome.ending() instanceof Ending.Exceeded over ? over.bound() : null;
  }

  private static boolean isAlive(String pid) {
    return ProcFiles.read("/proc/" + pid.strip() + "/stat").matches("(?s).*\\) [^Z] .*");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void anExitOf134IsNotAnAbort(boolean portable) {
    assertThat(shell(portable, "exit 134", Bounds.DEFAULT).ending())
        .isEqualTo(new Ending.Exited(134));
    assertThat(shell(portable, "kill -ABRT $$", Bounds.DEFAULT).ending()).hasToString("SIGABRT");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aFractionOfASecondOfCpuIsEnforcedBeforeTheKernelsLimit(boolean portable) {
    Outcome outcome = shell(portable, SPIN, Limit.CPU.set(Bounds.DEFAULT, "200ms"));
    assertThat(outcome.ending())
        .isEqualTo(new Ending.Exceeded(Bound.CPU, new Ending.Signalled(Signals.KILL)));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aBlockedTreeIsStoppedAndGone(boolean portable) {
    Outcome outcome =
        shell(portable, "sleep 40 & echo $!; wait", Limit.WALL_RATIO.set(Bounds.DEFAULT, "0.01"));
    assertThat(boundOf(outcome)).isEqualTo(Bound.WALL);
    assertThat(isAlive(out.toString(UTF_8))).isFalse();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void anAllocatorIsStopped(boolean portable) {
    String script = "x=x; while [ ${#x} -lt 200000000 ]; do x=$x$x; done";
    assertThat(boundOf(shell(portable, script, Limit.MEMORY.set(Bounds.DEFAULT, "32M"))))
        .isEqualTo(Bound.MEMORY);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void orphansCountTogetherTowardMemory(boolean portable) {
    String script =
        "for i in 1 2 3 4; do (dd if=/dev/zero bs=25000000 count=1 | sleep 20 &); done; sleep 20";
    assertThat(boundOf(shell(portable, script, Limit.MEMORY.set(Bounds.DEFAULT, "64M"))))
        .isEqualTo(Bound.MEMORY);
  }

  @ParameterizedTest
  @CsvSource({"false, ($WORK)", "true, ($WORK)", "false, ($WORK &) | cat", "true, ($WORK &) | cat"})
  void processesThatHaveEndedCountTowardCpu(boolean portable, String form) {
    String work = "sh -c 'i=0; while [ $i -lt 60000 ]; do i=$((i+1)); done'";
    String script = "for n in $(seq 100); do " + form.replace("$WORK", work) + "; done";
    assertThat(shell(portable, script, Limit.CPU.set(Bounds.DEFAULT, "400ms")).ending())
        .isEqualTo(new Ending.Exceeded(Bound.CPU, new Ending.Signalled(Signals.KILL)));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void childrenCountTowardCpuThoughTheirParentIgnoresThem(boolean portable) {
    String script =
        "exec perl -e '$SIG{CHLD} = \"IGNORE\"; for (1 .. 20) { fork or do { 1 while (times)[0] < 0.2; exit }; wait }'";
    assertThat(boundOf(shell(portable, script, Limit.CPU.set(Bounds.DEFAULT, "400ms"))))
        .isEqualTo(Bound.CPU);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aBusyOrphanIsNotTakenForABlockedRun(boolean portable) {
    Bounds bounds = Limit.WALL_RATIO.set(Limit.CPU.set(Bounds.DEFAULT, "600ms"), "0.5");
    assertThat(boundOf(shell(portable, "((" + SPIN + ") &); sleep 20", bounds)))
        .isEqualTo(Bound.CPU);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aChildInAGroupOfItsOwnEndsWithTheRun(boolean portable) {
    String script = "exec bash -c 'set -m; sleep 40 & echo $!; wait'";
    Outcome outcome = shell(portable, script, Limit.WALL_RATIO.set(Bounds.DEFAULT, "0.01"));
    assertThat(boundOf(outcome)).isEqualTo(Bound.WALL);
    assertThat(isAlive(out.toString(UTF_8))).isFalse();
  }

  @Test
  void outputIsKeptUpToItsBoundExactly() {
    Bounds bounds = Limit.OUTPUT.set(Bounds.DEFAULT, "5");
    assertThat(shell(false, "printf 12345", bounds).ending()).isEqualTo(new Ending.Exited(0));
    assertThat(boundOf(shell(false, "printf abcdef", bounds))).isEqualTo(Bound.OUTPUT);
    assertThat(out.toString(UTF_8)).isEqualTo("12345abcde");
  }

  @Test
  void aRunThatEndsByItselfBeforeAnySampleIsStillOverItsBound() {
    Bounds tiny =
        new Bounds(
            Duration.ofSeconds(5),
            24,
            new ByteSize(4096),
            ByteSize.mebibytes(1),
            ByteSize.mebibytes(1));
    assertThat(boundOf(shell(false, "exit 0", tiny))).isEqualTo(Bound.MEMORY);
  }

  @Test
  void aSmallProgramDoesNotInheritTheJvmsMemory() {
    assertThat(shell(false, "exit 0", Bounds.DEFAULT).usage().memory())
        .isBetween(new ByteSize(1), ByteSize.mebibytes(10));
  }

  @Test
  void noSignalIsIgnoredOrBlockedNotEvenLibcsOwn() {
    assumeTrue(Files.exists(Path.of("/proc/self/status")), "needs /proc");
    run(false, program("/bin/cat", "/proc/self/status"), Bounds.DEFAULT, () -> false);
    assertThat(out.toString(UTF_8))
        .containsPattern("SigBlk:\t0+\n")
        .containsPattern("SigIgn:\t0+\n");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aBusyChildThatHoldsThePipeGetsOnlyTheGrace(boolean portable) {
    Outcome outcome = shell(portable, "(" + SPIN + ") & exit 7", Bounds.DEFAULT);
    assertThat(outcome.ending()).isEqualTo(new Ending.Exited(7));
    assertThat(outcome.usage().cpu()).isBetween(Duration.ofSeconds(1), Duration.ofSeconds(5));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void cancellingKillsTheRun(boolean portable) {
    Invocation sleeper = program("/bin/sh", "-c", "sleep 40 & echo $!; wait");
    assertThatThrownBy(() -> run(portable, sleeper, Bounds.DEFAULT, () -> out.size() > 0))
        .isInstanceOf(Cancelled.class);
    await(() -> !isAlive(out.toString(UTF_8)));
  }

  private static void await(BooleanSupplier condition) {
    for (int i = 0; i < 3000 && !condition.getAsBoolean(); i++) {
      LockSupport.parkNanos(10_000_000);
    }
    assertThat(condition.getAsBoolean()).isTrue();
  }

  @Test
  void aRunnerOutlivesItsHelper() {
    try (WorkFolder work = WorkFolder.open();
        Runner runner = Runner.onHost(work)) {
      Invocation killer = program("/bin/sh", "-c", "kill -KILL $PPID; sleep 40");
      assertThatThrownBy(() -> runner.run(killer, Bounds.DEFAULT, out, out, () -> false))
          .isInstanceOf(HelperLost.class);
      Outcome next =
          runner.run(program("/bin/sh", "-c", "exit 3"), Bounds.DEFAULT, out, out, () -> false);
      assertThat(next.ending()).isEqualTo(new Ending.Exited(3));
    }
  }

  private Path executable(String text) throws IOException {
    Path file = Files.writeString(temp.resolve("program"), text);
    return Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwx------"));
  }

  @Test
  void aCommandThatCannotStartIsAFaultWithItsRemedy() throws IOException {
    Invocation noShebang = program(executable("echo\n").toString());
    assertThatThrownBy(() -> run(false, noShebang, Bounds.DEFAULT, () -> false))
        .isInstanceOf(Fault.class)
        .hasMessageContaining("give it a #! line");
    assertThatThrownBy(() -> run(false, program("/no/such"), Bounds.DEFAULT, () -> false))
        .hasMessageContaining("check that it exists");
  }

  @Test
  void aProgramThatIsStillOpenForWritingIsWaitedFor() throws IOException {
    Path file = executable("#!/bin/sh\nexit 4\n");
    FileChannel writer = FileChannel.open(file, StandardOpenOption.WRITE);
    AtomicInteger asked = new AtomicInteger();
    Supervisor closeOnThirdTry =
        () -> {
          try {
            if (asked.incrementAndGet() == 3) {
              writer.close();
            }
            return false;
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        };
    assertThat(run(false, program(file.toString()), Bounds.DEFAULT, closeOnThirdTry).ending())
        .isEqualTo(new Ending.Exited(4));
    writer.close();
  }

  @Test
  void aLargeEnvironmentAndBytesThatAreNotUtf8ArriveWhole() {
    String value = OsText.decode(new byte[] {'a', (byte) 0xff}).repeat(50_000);
    Invocation echo =
        new Invocation(
            "/bin/sh",
            List.of("sh", "-c", "printf %s \"$A$B$C\""),
            Map.of("A", value, "B", value, "C", value),
            "/",
            Invocation.NO_INPUT);
    run(false, echo, Bounds.DEFAULT, () -> false);
    assertThat(out.toByteArray()).isEqualTo(OsText.encode(value.repeat(3)));
  }

  @Test
  void theHelperIsCompiledOnceForAPlatformThatTheJarLacks() throws IOException {
    byte[] first = HelperProgram.compiled(Map.of("XDG_CACHE_HOME", temp.toString()));
    assertThat(first).hasSizeGreaterThan(4096);
    assertThat(
            HelperProgram.compiled(
                Map.of("XDG_CACHE_HOME", temp.toString(), "CC", "no-such-compiler")))
        .isEqualTo(first);
    assertThatThrownBy(
            () ->
                HelperProgram.compiled(
                    Map.of("XDG_CACHE_HOME", temp + "/other", "CC", "no-such-compiler")))
        .hasMessageContaining("install a C compiler");
  }

  @Test
  void workFoldersHaveOneLengthAndLeaveLiveOnesAlone() {
    Path path;
    try (WorkFolder first = WorkFolder.open(Map.of("TMPDIR", temp.toString()));
        WorkFolder second = WorkFolder.open(Map.of("TMPDIR", "/var/tmp"))) {
      path = first.path();
      assertThat(List.of(path.toString(), second.path().toString()))
          .allMatch(name -> name.length() == PrivateView.ROOT.length());
      WorkFolder.open().close();
      assertThat(first.helper().path()).isExecutable();
    }
    assertThat(path).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"#!/no/such/loader\n", "#!/bin/sh\necho 'GLIBC_2.34 not found' >&2; exit 1\n"})
  void aHelperThatDoesNotStartIsCompiledAnew(String broken) throws IOException {
    for (String compiler : List.of("false", "cc")) {
      try (WorkFolder work =
              WorkFolder.open(Map.of("XDG_CACHE_HOME", temp.toString(), "CC", compiler));
          Runner runner = Runner.onHost(work)) {
        Files.writeString(work.helper().path(), broken);
        Supplier<Outcome> run =
            () ->
                runner.run(
                    program("/bin/sh", "-c", "exit 7"), Bounds.DEFAULT, out, out, () -> false);
        if (compiler.equals("cc")) {
          assertThat(run.get().ending()).hasToString("exit 7");
        } else {
          assertThatThrownBy(run::get).hasMessageEndingWith("install a C compiler");
        }
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"sleep 20 & done; wait", "sleep 20 >/dev/null 2>&1 & done"})
  void processesCountWhetherTheRunWaitsForThemOrNot(String leak) {
    Bounds ten = Bounds.DEFAULT.withProcesses(10);
    assertThat(boundOf(shell(false, "for i in $(seq 12); do " + leak, ten)))
        .isEqualTo(Bound.PROCESSES);
    assertThat(boundOf(shell(false, "for i in $(seq 50); do /bin/true; done; sleep 0.1", ten)))
        .isNull();
  }

  @Test
  void noCoreReachesACollector() {
    shell(false, "grep 'core file' /proc/self/limits", Bounds.DEFAULT);
    String hard =
        ProcFiles.read("/proc/self/limits")
            .replaceFirst("(?s).*core file size +\\S+ +(\\S+).*", "$1");
    assertThat(out.toString(UTF_8))
        .matches(hard.equals("0") ? "\\D+0 +0 (?s).*" : "\\D+1 +1 (?s).*");
  }

  @ParameterizedTest
  @ValueSource(strings = {"echo bad >", "rm", "chmod 0"})
  void aStagedFileThatARunSpoiltIsWrittenAgain(String spoil) {
    try (WorkFolder work = WorkFolder.open();
        Runner runner = Runner.onHost(work)) {
      String file = runner.folders().staged() + "/file";
      for (int i = 0; i < 5; i++) {
        runner.stage("file", (i < 4 ? "one\n" : "two\n").getBytes(UTF_8));
        String script =
            "test -n \"$(find $0 -perm -444)\" && cat $0; " + (i == 1 ? "" : spoil + " $0");
        runner.run(program("/bin/sh", "-c", script, file), Bounds.DEFAULT, out, out, () -> false);
      }
    }
    assertThat(out.toString(UTF_8)).isEqualTo("one\none\none\none\ntwo\n");
  }
}
