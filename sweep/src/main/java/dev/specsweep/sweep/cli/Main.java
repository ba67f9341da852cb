package dev.specsweep.sweep.cli;

import dev.specsweep.record.host.Caller;
import dev.specsweep.sweep.context.Interrupt;
import dev.specsweep.sweep.report.Terminal;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** The entry point, and the only place that exits. */
public final class Main {
  /** How long an interrupted command may take to kill its runs and clear its work folder. */
  private static final Duration CLEARING_UP = Duration.ofSeconds(10);

  private Main() {}

  public static void main(String[] args) {
    Caller caller = Caller.current();
    // The JDK's loggers, which libraries ask for, fail to start if the locale cannot spell this.
    System.setProperty("user.dir", "/");
    Interrupt interrupt = new Interrupt();
    CompletableFuture<Integer> exit = new CompletableFuture<>();
    Runtime.getRuntime().addShutdownHook(new Thread(() -> onShutdown(interrupt, exit)));
    int code = Exit.NO_ANSWER;
    try {
      code =
          Cli.run(
              Caller.arguments(args), caller, Terminal.standard(caller.environment()), interrupt);
    } finally {
      exit.complete(code);
    }
    if (code != Exit.INTERRUPTED) {
      System.exit(code);
    }
  }

  /** On a signal the JVM runs this, and then exits with 128 plus the signal's number. */
  private static void onShutdown(Interrupt interrupt, CompletableFuture<Integer> exit) {
    boolean inTime = interrupt.raise();
    int code =
        exit.isDone()
            ? exit.join()
            : exit.completeOnTimeout(
                    Exit.INTERRUPTED, CLEARING_UP.toMillis(), TimeUnit.MILLISECONDS)
                .join();
    if (!inTime) {
      // The record was replaced, and an exit by signal would say that it was not.
      Runtime.getRuntime().halt(code == Exit.INTERRUPTED ? Exit.DONE : code);
    }
  }
}
