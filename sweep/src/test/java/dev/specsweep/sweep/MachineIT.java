package dev.specsweep.sweep;

import static org.assertj.core.api.Assertions.assertThat;

import dev.specsweep.limits.Confinement;
import dev.specsweep.limits.Folders;
import dev.specsweep.limits.os.Os;
import dev.specsweep.limits.os.ProcFiles;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Awkward machines, each made for one command in namespaces of its own. */
class MachineIT {
  @RegisterExtension final Workspace ws = new Workspace();

  @BeforeEach
  void aSuite() {
    ws.config("");
    ws.spec("a.sh", "echo same");
  }

  private Reply inNamespaces(String script) {
    Needs.programs("unshare");
    Needs.privateViews();
    ws.write("inside", "set -e\n" + script);
    return ws.start("unshare --user --map-root-user --mount sh ./inside").finish();
  }

  @Test
  void whereUserNamespacesAreRefusedAutoFallsBackAndPrivateFails() {
    String script = "echo 0 > /proc/sys/user/max_user_namespaces; $SPECSWEEP run";
    ws.spec("writer.sh", "ls; touch new");
    assertThat(inNamespaces(script).exits(0).out()).contains(" in one shared copy of the suite)");
    assertThat(ws.rows()).containsExactly("a.sh\tMATCH", "writer.sh\tMATCH");
    ws.config("private", "");
    inNamespaces(script).refuses("sandbox.isolation", "allow unprivileged user namespaces");
  }

  @ParameterizedTest
  @ValueSource(strings = {"private", "shared"})
  void aNoexecTempFolderIsWorkedAround(String isolation) {
    ws.config(isolation, "");
    ws.spec("a.sh", "cp /bin/echo $TMPDIR/echo; $TMPDIR/echo ran", "ran");
    inNamespaces(
            "mount --bind /tmp /tmp; mount -o remount,bind,noexec /tmp; cd \"$PWD\"; $SPECSWEEP run")
        .exits(0);
    assertThat(ws.rows()).containsExactly("a.sh\tMATCH");
  }

  /**
   * Runs a command under a filter that fails a system call, where its first argument passes a test.
   */
  private Reply refusing(String call, String test, String command) {
    ws.write(
        "refuse.c",
        """
      #include <errno.h>
      #include <linux/filter.h>
      #include <linux/seccomp.h>
      #include <stddef.h>
      #include <sys/prctl.h>
      #include <sys/syscall.h>
      #include <unistd.h>
      int main(int argc, char **argv) {
        struct sock_filter steps[] = {
          BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
          BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, %s, 0, 3),
          BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, args)),
          BPF_JUMP(BPF_JMP | BPF_K | %s, 0, 1),
          BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EINVAL),
          BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)};
        prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
        prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &(struct sock_fprog){6, steps});
        return execvp(argv[1], argv + 1);
      }
      """
            .formatted(call, test));
    Needs.that(Os.CURRENT == Os.LINUX, "Linux");
    return ws.start("cc -o refuse refuse.c; ./refuse $SPECSWEEP " + command).finish();
  }

  /** The filter answers as qemu-user does. */
  @Test
  void whereNoSubreaperIsAllowedRunsAreFollowedByGroup() {
    assertThat(refusing("SYS_prctl", "BPF_JEQ, PR_SET_CHILD_SUBREAPER", "run").exits(0).err())
        .contains("allows no subreaper")
        .doesNotContain("ulimit");
    assertThat(ws.rows()).containsExactly("a.sh\tMATCH");
  }

  private Reply withoutLandlock(String command) {
    return refusing("444", "BPF_JGE, 0", command);
  }

  @Test
  void whereNothingProtectsTheHostASweepSaysSoAndReduceAndHuntRefuse() {
    ws.config("shared", "");
    ws.spec("b.sh", "echo $1");
    assertThat(withoutLandlock("run").exits(0).err())
        .containsOnlyOnce("runs can write to your files");
    assertThat(withoutLandlock("doctor").exits(0).out()).contains("unprotected");
    withoutLandlock("reduce b.sh").refuses("host = \"writable\"");
    withoutLandlock("hunt --tries 2 --generate 'echo echo {seed}'").refuses("host = \"writable\"");
    ws.config("shared", "host = 'writable'\n");
    assertThat(withoutLandlock("reduce b.sh").exits(0).err()).doesNotContain("your files");
  }

  @Test
  void anOrdinaryUserWithoutUserNamespacesIsProtected() {
    Needs.confinement(Confinement.Act.WRITE);
    ws.spec("b.sh", "exec 2>&-; echo x >>" + ws.victim() + "; id -u", "1000");
    ws.environment.put("HOME", ws.victim().getParent().toString());
    ws.write("found/mutant-diff-12345678.sh", "echo");
    String user =
        "echo 1 > /proc/sys/user/max_user_namespaces; exec unshare --map-user=1000 $SPECSWEEP ";
    assertThat(inNamespaces(user + "run").exits(0).err()).doesNotContain("warning");
    assertThat(ws.rows()).containsExactly("a.sh\tMATCH", "b.sh\tMATCH");
    assertThat(ws.victim()).hasContent("keep");
    assertThat(inNamespaces(user + "doctor").exits(0).out())
        .contains("shared only", "a run could not change or delete a file of yours");
    inNamespaces(user + "show --file found/*").refuses("mutated");
  }

  /** Sweeps a shard at three workers in a /tmp of its own, and says whether a run was repeated. */
  private boolean repeatsWithOwnTemp() {
    ws.write("specsweep.toml", Workspace.CONFIG + "[sandbox]\nisolation = 'shared'\n");
    return inNamespaces(
            "mount -t tmpfs none /dev/shm; cp -R . /dev/shm/p; cd /dev/shm/p; mount -t tmpfs none /tmp\n"
                + "$SPECSWEEP run -j 3 --shard 1/1 --out /tmp/shard >&2; cat /tmp/shard/measurements.jsonl")
        .exits(0)
        .out()
        .contains("\"discarded\":true");
  }

  @Test
  void aTempNameCausesARepeatUnlessItIsRandomOrTheShardsOwn() {
    Needs.programs("lua5.4");
    for (int i = 0; i < 20; i++) {
      ws.spec(
          i + ".sh",
          "unset TMPDIR; f=$(mktemp); d=$(mktemp -d); echo >$f; echo >$d/x; echo >/tmp/x.00$$; rm -r $f $d /tmp/x.00$$\n"
              + "lua5.4 -e 'io.tmpfile():write(1); f = os.tmpname(); io.open(f, \"w\"):close(); os.remove(f)'; echo 'int x;' | cc -shared -xc - -o $HOME/a; echo $1");
    }
    assertThat(repeatsWithOwnTemp()).isFalse();
    ws.spec("a.sh", "echo >/tmp/$(echo fi)xed");
    assertThat(repeatsWithOwnTemp()).isTrue();
  }

  @Test
  void onAFullDiskBlessChangesNothing() {
    ws.set("suite", "format = 'expect'");
    ws.write("specs/a.out", "old\n");
    ws.write("specs/a.exit", "1\n");
    ws.spec("z.sh", "seq 20000");
    inNamespaces(
            "cp -R specs old; mount -t tmpfs -o size=64k none specs; cp old/* specs\n"
                + "$SPECSWEEP bless || code=$?; diff -r old specs; exit $code")
        .refuses("free some disk space");
  }

  @Test
  void aFullTempDiskIsAFaultAndNotAVerdict() {
    ws.config("shared", "");
    ws.spec("a.sh", "head -c 9000000 /dev/zero > $TMPDIR/file && echo written", "written");
    inNamespaces("mount -t tmpfs -o size=4m none /mnt; TMPDIR=/mnt $SPECSWEEP run")
        .refuses("is full");
    assertThat(ws.path("record")).doesNotExist();
  }

  @Test
  void aFullDiskUnderTheRecordLeavesItWhole() {
    ws.allMatch(1);
    ws.spec("b.sh", "echo");
    Reply reply =
        inNamespaces(
            "cp -R record old; mount -t tmpfs -o size=16k none record; cp old/* record; cat /dev/zero > record/filler 2>/dev/null || true\n"
                + "$SPECSWEEP run || code=$?; rm record/filler; diff -r old record; exit $code");
    reply.refuses("free some disk space");
  }

  @Test
  void whileMemoryIsShortSpecsRunOneAtATime() {
    for (int i = 0; i < 4; i++) {
      ws.spec(
          i + ".sh",
          "mkdir OUTSIDE/only && sleep 0.1 && rmdir OUTSIDE/only && echo alone",
          "alone");
    }
    ws.config("shared", "");
    ws.write("meminfo", "MemTotal: 8000000 kB\nMemAvailable: 100000 kB\n");
    inNamespaces("mount --bind meminfo /proc/meminfo; $SPECSWEEP run -j 4").exits(0);
    assertThat(ws.rows()).hasSize(5).allMatch(row -> row.endsWith("MATCH"));
  }

  @Test
  void theDefaultIsAWorkerForEachCoreThatMayBeUsed() {
    Needs.programs("taskset");
    String core =
        ProcFiles.read("/proc/self/status")
            .replaceAll("(?s).*Cpus_allowed_list:\\s*(\\d+).*", "$1");
    assertThat(
            ws.start("taskset -c " + core + " $SPECSWEEP run --json")
                .finish()
                .exits(0)
                .json()
                .get("workers")
                .asInt())
        .isOne();
  }

  @ParameterizedTest
  @ValueSource(strings = {"C", "C.UTF-8"})
  void anyNameIsRunAndRoundTripsInAnyLocale(String locale) {
    List<String> names =
        List.of("#hash", "-dash", "=equals", "a b", "new\nline", "tab\t", "é", "\udcff");
    names.forEach(name -> ws.spec(name + ".sh", "echo same"));
    ws.environment.put("LC_ALL", locale);
    ws.shell(
        "$SPECSWEEP run; $SPECSWEEP check; $SPECSWEEP show é.sh; $SPECSWEEP show \udcff.sh; $SPECSWEEP run -- -dash.sh");
    assertThat(ws.rows())
        .map(row -> row.replace(".sh\tMATCH", ""))
        .containsExactly(
            "\\x23hash",
            "\\x2ddash",
            "\\x3dequals",
            "a b",
            "a",
            "new\\nline",
            "tab\\t",
            "é",
            "\\xff");
  }

  @Test
  void checkWorksInAReadOnlyCheckout() {
    ws.allMatch(1);
    String readOnly =
        "mount --bind \"$PWD\" \"$PWD\"; mount -o remount,bind,ro \"$PWD\"; cd \"$PWD\"\n";
    assertThat(
            inNamespaces(readOnly + "HOME=$OUTSIDE $SPECSWEEP check --json")
                .exits(0)
                .json()
                .get("log")
                .asText())
        .startsWith(ws.outside() + "/.cache/specsweep/");
    assertThat(
            inNamespaces(readOnly + "TMPDIR=$OUTSIDE $SPECSWEEP check --json")
                .exits(0)
                .json()
                .get("log")
                .asText())
        .startsWith(ws.outside() + "/specsweep.state-");
  }

  @Test
  void aFailedWriteToStdoutIsNoAnswer() {
    for (String command : List.of("--version", "--help", "run", "check", "show a.sh")) {
      ws.start("$SPECSWEEP " + command + " >/dev/full").finish().refuses("stdout did not take");
    }
    ws.start("$SPECSWEEP exec echo >/dev/full").finish().exits(125);
  }

  @Test
  void rootWithoutPtraceStillMeasuresItsUsersMemory() {
    Needs.root();
    Needs.programs("setpriv", "perl");
    ws.config("shared", "user = 'nobody'\n[limits]\nmemory = '128M'\n");
    ws.spec(
        "apart.sh",
        "for i in 1 2 3 4; do perl -e '$x = q(x); $x x= 50 << 20; sleep 90' & done; wait",
        "");
    ws.spec(
        "forked.sh", "perl -e '$x = q(x); $x x= 50 << 20; fork; fork; sleep 1; wait'; echo", "");
    assertThat(
            ws.shell(
                "for c in run doctor; do setpriv --bounding-set -sys_ptrace $SPECSWEEP $c; done"))
        .contains("ok    user       stopped four");
    assertThat(ws.rows())
        .containsExactly("a.sh\tMATCH", "apart.sh\tSTOPPED\tmemory", "forked.sh\tMATCH");
  }

  @ParameterizedTest
  @ValueSource(strings = {"private", "shared"})
  void aLeakThatExhaustsTheUsersLimitMovesNoNeighbour(String isolation) {
    Needs.root();
    Needs.programs("setpriv", "prlimit", "perl");
    ws.config(isolation, "[limits]\nprocesses = 40\n");
    for (int i = 0; i < 60; i++) {
      ws.spec(
          i + ".sh",
          i % 10 == 0
              ? "perl -e 'for (1..300) { sleep 90, exit if (fork // 1) == 0 } sleep 1'"
              : "for i in $(seq 30); do /bin/true || exit; done; echo",
          "");
    }
    // No other process has this user, so the limit is the sweep's alone.
    assertThat(
            ws.shell(
                """
    as="prlimit --nproc=110 setpriv --reuid=54321 --regid=54321 --clear-groups"
    $as $SPECSWEEP run -j 3; cd /; $as $SPECSWEEP doctor
    """))
        .contains("ulimit -u is 110, too few");
    assertThat(ws.rows())
        .hasSize(61)
        .allMatch(row -> row.endsWith(row.matches("\\d?0.*") ? "\tSTOPPED\tprocesses" : "\tMATCH"));
  }

  @Test
  @Tag("volume")
  void largeOutputsAreSweptAndShownInASmallHeap() {
    // Ten pairs of outputs are more than the heap holds.
    for (int i = 0; i < 10; i++) {
      ws.spec(
          i + ".sh", "yes " + (i % 2 == 0 ? "y" : "é€0123456789") + " | head -c 15000000; echo $1");
    }
    ws.environment.put("JAVA_TOOL_OPTIONS", "-Xmx256m");
    assertThat(
            ws.shell(
                "$SPECSWEEP run -j 10; $SPECSWEEP report --html r.html; for s in 0 1; do $SPECSWEEP show $s.sh || [ $? = 1 ]; done"))
        .contains("10 DIFF", "@@ -7499998,4", "+subject");
    assertThat(ws.read("r.html")).contains("{\"number\":7500001,\"text\":\"subject\"}");
    assertThat(Folders.size(ws.path(".specsweep"))).isLessThan(1 << 20);
  }
}
