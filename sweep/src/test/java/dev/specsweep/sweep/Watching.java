package dev.specsweep.sweep;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.specsweep.record.host.Caller;
import dev.specsweep.sweep.cli.Cli;
import dev.specsweep.sweep.context.Interrupt;
import dev.specsweep.sweep.report.Terminal;
import java.io.ByteArrayOutputStream;
import java.time.Duration;
import java.util.List;

/** {@code watch}, running in this JVM until it is closed. */
public final class Watching implements AutoCloseable {
  private static final String END = "Waiting for a change";

  private final ByteArrayOutputStream screen = new ByteArrayOutputStream();
  private final Interrupt interrupt = new Interrupt();
  private final Thread thread;
  private int read;

  public Watching(Workspace ws) {
    Terminal terminal = new Terminal(screen, false, screen, false, ws.environment);
    thread =
        new Thread(
            () ->
                Cli.run(
                    List.of("watch"), new Caller(ws.root(), ws.environment), terminal, interrupt));
    thread.start();
  }

  /** What it prints from here until it waits. */
  public String nextRound() {
    Workspace.await(
        "a round", Duration.ofSeconds(60), () -> screen.toString(UTF_8).indexOf(END, read) >= 0);
    String all = screen.toString(UTF_8);
    int from = read;
    read = all.indexOf(END, read) + END.length();
    return all.substring(from, read);
  }

  /** On a busy machine, one save can start two rounds. */
  public String awaitARoundWith(String text) {
    String round = nextRound();
    while (!round.contains(text)) {
      round = nextRound();
    }
    return round;
  }

  @Override
  public void close() {
    interrupt.raise();
    Workspace.await("the end of watch", Duration.ofSeconds(60), () -> !thread.isAlive());
  }
}
