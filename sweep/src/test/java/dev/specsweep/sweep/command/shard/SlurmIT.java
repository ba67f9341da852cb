package dev.specsweep.sweep.command.shard;

import static org.assertj.core.api.Assertions.assertThat;

import dev.specsweep.record.store.SpecId;
import dev.specsweep.sweep.Needs;
import dev.specsweep.sweep.Reply;
import dev.specsweep.sweep.Workspace;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

@Tag("delivery")
class SlurmIT {
  @RegisterExtension final Workspace ws = new Workspace();

  @Test
  void aRealClusterGivesTheSameBytesThoughATaskIsCancelled() {
    Needs.root();
    Needs.programs("slurmctld", "slurmd", "sbatch", "munged", "ip", "unshare");
    ws.config("[slurm]\nargs = ['--time=5']\nretries = 1\n");
    IntStream.range(0, 12)
        .forEach(i -> ws.spec(i + ".sh", i % 4 == 0 ? "echo $1" : "env | grep SLURM; echo", ""));
    ws.spec(
        "waits.sh",
        "touch OUTSIDE/waiting; until [ -e OUTSIDE/go ]; do sleep 0.05; done; echo",
        "");
    ws.shell("touch $OUTSIDE/go");
    ws.run("run").exits(0);
    String plain = ws.record();
    int waiting =
        IntStream.rangeClosed(1, 3)
            .filter(i -> new Shard(i, 3).holds(new SpecId("waits.sh")))
            .findFirst()
            .orElseThrow();
    ws.write(
        "test",
        """
        set -e
        start() { rm -rf record $OUTSIDE/go $OUTSIDE/waiting; $SPECSWEEP run --slurm 3 & sweep=$!; until [ -e $OUTSIDE/waiting ]; do kill -0 $sweep; sleep 0.05; done; }

        start
        kill -TERM $sweep; wait $sweep || echo "interrupted $?"
        for i in $(seq 300); do [ -n "$(squeue -h)" ] || { echo "the queue is empty"; break; }; sleep 0.2; done

        start
        scancel "$(squeue -h -r -o '%%F_%%K' | grep '_%d$')"
        while squeue -h -r -t running,completing -o '%%F_%%K' | grep -q '_%<d$'; do sleep 0.1; done
        touch $OUTSIDE/go
        wait $sweep

        mkdir broken; sed 's|"specs"|"../specs"|; s|"sh"|"no-such-shell"|' specsweep.toml > broken/specsweep.toml
        $SPECSWEEP run --slurm 1 -c broken || echo "broken $?"
        """
            .formatted(waiting));
    ws.environment.put("CHECKOUT", Workspace.CHECKOUT.toString());
    Reply reply = ws.start("exec \"$CHECKOUT/scripts/with-slurm\" sh ./test").finish().exits(0);
    assertThat(reply.out()).contains("interrupted 143", "the queue is empty", "broken 2");
    assertThat(reply.err())
        .contains(
            "shard " + waiting + "/3 failed or was lost",
            "shard 1/1 failed 2 times",
            "is not on PATH");
    assertThat(ws.record()).isEqualTo(plain);
  }

  @Test
  void jobsOnAnotherClusterAreFollowedInArraysThatItAllows() {
    Needs.root();
    Needs.programs("slurmctld", "slurmd", "sbatch", "munged", "ip", "unshare");
    ws.config("[slurm]\nargs = ['--clusters=far']\n");
    IntStream.range(0, 12).forEach(i -> ws.spec(i + ".sh", "echo"));
    ws.spec(
        "waits.sh",
        "touch OUTSIDE/waiting; until [ -e OUTSIDE/go ]; do sleep 0.05; done; echo",
        "");
    // A real --clusters needs a database. These reach the one real cluster only if they are given
    // that option.
    ws.write(
        "far",
        """
    #!/bin/sh
    echo "${0##*/}" >> $OUTSIDE/calls
    [ "$1" = --clusters=far ] || exit 0
    shift
    case $0 in */sbatch) "/usr/bin/sbatch" "$@" | sed 's/$/;far/' ;; *) exec "/usr/bin/${0##*/}" "$@" ;; esac
    """);
    ws.write(
        "test",
        """
    set -e
    chmod +x far; mkdir bin; for c in sbatch squeue scancel scontrol; do ln -s ../far bin/$c; done
    sweep() { PATH=$PWD/bin:$PATH SQUEUE_PARTITION=none SCANCEL_USER=nobody exec $SPECSWEEP run --slurm 5; }
    sweep & until [ -e $OUTSIDE/waiting ]; do kill -0 $!; sleep 0.05; done
    kill -TERM $!; wait $! || true
    for i in $(seq 300); do [ -n "$(squeue -h)" ] || { echo "the queue is empty"; break; }; sleep 0.2; done
    rm $OUTSIDE/calls; touch $OUTSIDE/go
    sweep
    """);
    ws.environment.put("CHECKOUT", Workspace.CHECKOUT.toString());
    assertThat(ws.start("exec \"$CHECKOUT/scripts/with-slurm\" sh ./test").finish().exits(0).out())
        .contains("the queue is empty", "13 MATCH");
    assertThat(ws.shell("grep -c sbatch $OUTSIDE/calls")).isEqualTo("2\n");
  }

  @Test
  void eachShardRunsTheChosenSubjectsAndTags() {
    Needs.root();
    Needs.programs("slurmctld", "slurmd", "sbatch", "munged", "ip", "unshare");
    ws.write(
        "specsweep.toml",
        Workspace.CONFIG.replace(
                "[subject]",
                "[subjects.other]\ncommand = ['false']\n[subjects.same]\ncommand = ['sh', '{spec}', 'reference']\n[subjects.mine]")
            + "[[override]]\nmatch = '[1-4].sh'\ntags = 'some'\n");
    IntStream.range(0, 6).forEach(i -> ws.spec(i + ".sh", i % 2 == 0 ? "echo $1" : "echo"));
    ws.environment.put("CHECKOUT", Workspace.CHECKOUT.toString());
    String options = "--subject same --subject mine --tag some";
    ws.shell(
        "$SPECSWEEP run "
            + options
            + "; mv record plain; \"$CHECKOUT/scripts/with-slurm\" $SPECSWEEP run --slurm 2 "
            + options
            + "; diff -r plain record");
    assertThat(ws.shell("grep -rc DIFF --include=*.tsv record | sort"))
        .isEqualTo("record/mine/verdicts.tsv:2\nrecord/same/verdicts.tsv:0\n");
  }
}
