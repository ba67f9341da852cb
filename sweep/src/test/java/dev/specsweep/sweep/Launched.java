package dev.specsweep.sweep;

import static org.assertj.core.api.Assertions.assertThat;

import dev.specsweep.limits.os.OsText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;

/** A script that a test started. */
public record Launched(Process process, Path out, Path err) {
  public Reply finish() {
    try {
      assertThat(process.waitFor(5, TimeUnit.MINUTES)).as("the script ended").isTrue();
      return new Reply(
          process.exitValue(),
          OsText.decode(Files.readAllBytes(out)),
          OsText.decode(Files.readAllBytes(err)));
    } catch (IOException | InterruptedException e) {
      throw new AssertionError(e);
    }
  }

  public void signal(String name) {
    try {
      assertThat(
              new ProcessBuilder("sh", "-c", "kill -" + name + " " + process.pid())
                  .start()
                  .waitFor())
          .isZero();
    } catch (IOException | InterruptedException e) {
      throw new AssertionError(e);
    }
  }
}
