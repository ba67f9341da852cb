package dev.specsweep.sweep;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Specs that share a port or a temp file get the rows of one worker. */
@Tag("slow")
class MeetingTest {
  @RegisterExtension final Workspace ws = new Workspace();

  private long discarded() {
    return ws.measurements().stream().filter(run -> run.get("discarded").asBoolean()).count();
  }

  private void threeSpecs(String script) {
    for (int i = 0; i < 3; i++) {
      ws.spec(i + ".sh", script.replace("NUMBER", "" + i));
    }
  }

  /** Two sides that both find the port taken would match. The second says nothing of why. */
  @ParameterizedTest
  @CsvSource({"private,die $!", "shared,exit", "private,exit"})
  void onePortForThreeSpecs(String isolation, String otherwise) throws IOException {
    Needs.programs("perl");
    ws.config(isolation, "");
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      threeSpecs(
          "perl -MIO::Socket::INET -le '$s = IO::Socket::INET->new(LocalAddr => \"127.0.0.1:%d\", Listen => 1) or %s; select $x, $x, $x, 0.2; print @ARGV' $1"
              .formatted(free.getLocalPort(), otherwise));
    }
    ws.run("run", "-j", "3").exits(0);
    assertThat(ws.rows())
        .hasSize(3)
        .allMatch(row -> row.contains("got \"subject\", want \"reference\""));
    assertThat(discarded()).isPositive();
    ws.run("check", "-j", "3").exits(0);
    assertThat(discarded()).as("they are remembered").isZero();
  }

  @ParameterizedTest
  @ValueSource(strings = {"OUTSIDE.new", "OUTSIDE/old", "OUTSIDE/new"})
  void oneTempFileForThreeSpecs(String file) {
    ws.config("shared", "host = 'read-only'\n");
    ws.shell("touch $OUTSIDE/old");
    threeSpecs(
        "f="
            + file
            + "; echo NUMBER >$f; sleep 0.$((NUMBER + 1)); cat $f; [ $f = OUTSIDE/old ] || rm $f");
    ws.allMatch(3, "-j", "3");
    assertThat(discarded()).isPositive();
  }

  /** A run that finds the lock taken changes nothing. */
  @Test
  void oneLockForThreeSpecs() {
    ws.config("shared", "host = 'read-only'\n");
    threeSpecs(
        "mkdir OUTSIDE/lock || { echo busy; exit; }; sleep 0.2; echo $1; rmdir OUTSIDE/lock");
    ws.run("run", "-j", "3").exits(0);
    assertThat(ws.rows())
        .hasSize(3)
        .allMatch(row -> row.contains("got \"subject\", want \"reference\""));
  }

  /** Only a view keeps other tests' temp files out of this count. */
  @Test
  void anyFreePortIsNoReasonToRepeat() {
    Needs.programs("perl");
    ws.config("private", "");
    threeSpecs(
        "perl -MIO::Socket::INET -e 'IO::Socket::INET->new(LocalAddr => \"127.0.0.1:0\", Listen => 1) or die'; echo >/tmp/fixed; echo");
    ws.allMatch(3, "-j", "3");
    assertThat(discarded()).isZero();
  }
}
