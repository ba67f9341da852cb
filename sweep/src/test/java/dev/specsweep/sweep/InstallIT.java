package dev.specsweep.sweep;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

@Tag("delivery")
class InstallIT {
  @RegisterExtension final Workspace ws = new Workspace();

  @BeforeEach
  void aSuite() {
    ws.config("");
    ws.spec("a.sh", "echo");
    ws.environment.put("CHECKOUT", Workspace.CHECKOUT.toString());
    ws.environment.put("JAVA_HOME", System.getProperty("java.home"));
  }

  private void sweepsFromTheReadOnlyPrefixAsAnOrdinaryUser() {
    Needs.programs("setpriv");
    Reply reply =
        ws.start(
                "chmod -R a-w prefix; $([ $(id -u) = 0 ] && echo setpriv --reuid 65534 --regid 65534 --clear-groups) prefix/bin/specsweep run")
            .finish()
            .exits(0);
    assertThat(reply.out()).contains("1 MATCH");
    assertThat(reply.err().lines()).allMatch(line -> line.contains("shared tree"));
    assertThat(ws.read("prefix/share/man/man1/specsweep-perf-compare.1"))
        .contains(".B \\-\\-smoke");
  }

  @Test
  void fromTheTarball() {
    Needs.programs("bash");
    ws.shell(
        "umask 077; tar -xzf \"$CHECKOUT\"/sweep/target/specsweep-*.tar.gz; specsweep-*/scripts/install prefix; rm -r specsweep-*");
    sweepsFromTheReadOnlyPrefixAsAnOrdinaryUser();
    assertThat(
            ws.shell(
                "bash -c '. prefix/share/bash-completion/completions/specsweep; COMP_LINE=\"specsweep ver\"; COMP_WORDS=(specsweep ver); COMP_CWORD=1; _complete_specsweep; echo $COMPREPLY'"))
        .isEqualTo("verify\n");
  }

  @Test
  void fromACloneOfAGitUrl() {
    Needs.programs("git", "mvn");
    Needs.that(Files.exists(Workspace.CHECKOUT.resolve(".git")), "a git checkout");
    ws.shell("git clone -q \"file://$CHECKOUT\" clone; clone/scripts/install prefix; rm -rf clone");
    // Without a cache, the launcher spends no time on an archive.
    ws.environment.put("XDG_CACHE_HOME", "/dev/null/cache");
    sweepsFromTheReadOnlyPrefixAsAnOrdinaryUser();
  }

  @Test
  void theLibraryExampleRunsAgainstTheJar() {
    assertThat(
            ws.shell(
                "\"$JAVA_HOME/bin/java\" -cp \"$CHECKOUT/sweep/target/specsweep.jar\" \"$CHECKOUT/examples/library/Bounded.java\" 'echo hi; while :; do :; done'"))
        .isEqualTo("hi\nover the cpu bound\n");
  }

  @Test
  void zshAndFishCompleteCommandsAndTheirOptions() {
    Needs.programs("zsh", "fish", "tmux");
    ws.shell("tar -xzf \"$CHECKOUT\"/sweep/target/specsweep-*.tar.gz --strip-components=1");
    assertThat(
            ws.shell(
                "PATH=$PWD/bin:$PATH fish -c 'source share/fish/vendor_completions.d/specsweep.fish; for line in wat \"check --fail-\" \"perf compare --smo\" \"perf run --sh\"; complete -C \"specsweep $line\"; end' | cut -f 1"))
        .isEqualTo("watch\n--fail-fast\n--smoke\n");
    assertThat(
            ws.shell(
                """
     t() { tmux -S $OUTSIDE/socket "$@"; }
     trap 't kill-server' EXIT
     t new-session -d 'zsh -f'
     t send-keys 'fpath+=$PWD/share/zsh/site-functions; autoload compinit; compinit -u -D; specsweep() { echo "$@" >> typed; }' Enter
     t send-keys 'specsweep wat' Tab '--allow' Tab Enter 'specsweep perf comp' Tab '--smo' Tab Enter 'touch done' Enter
     n=0; until [ -e done ]; do [ $((n += 1)) -lt 600 ]; sleep 0.05; done
     cat typed
     """))
        .isEqualTo("watch --allow-improved\nperf compare --smoke\n");
  }
}
