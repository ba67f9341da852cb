package dev.specsweep.sweep.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.specsweep.sweep.os.OwnProcess;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ForkJoinPool;
import java.util.stream.Stream;

/**
 * Reads single keys from the terminal, without Enter and without echo. Closing it puts the terminal
 * back.
 */
public final class Keyboard implements AutoCloseable {
  private final Optional<String> settings;

  private Keyboard(Optional<String> settings) {
    this.settings = settings;
  }

  /**
   * One that has no keys, unless this process is in the foreground of a terminal. A work folder
   * must be open.
   */
  public static Keyboard open(Terminal terminal) {
    return new Keyboard(
        terminal.isLive() && OwnProcess.hasKeyboard()
            ? stty("-g").filter(before -> stty("-icanon", "-echo", "min", "1").isPresent())
            : Optional.empty());
  }

  private static Optional<String> stty(String... arguments) {
    try {
      Process stty =
          new ProcessBuilder(Stream.concat(Stream.of("stty"), Stream.of(arguments)).toList())
              .redirectInput(ProcessBuilder.Redirect.INHERIT)
              .redirectError(ProcessBuilder.Redirect.DISCARD)
              .start();
      try (InputStream out = stty.getInputStream()) {
        return Optional.of(new String(out.readAllBytes(), UTF_8).strip())
            .filter(text -> stty.onExit().join().exitValue() == 0);
      }
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  public boolean hasKeys() {
    return settings.isPresent();
  }

  /** Does what each key stands for, from a daemon thread. */
  public void listen(Map<Character, Runnable> keys) {
    if (hasKeys()) {
      new ForkJoinPool(1).execute(() -> obey(keys));
    }
  }

  private static void obey(Map<Character, Runnable> keys) {
    try {
      for (int key; (key = System.in.read()) >= 0; ) {
        keys.getOrDefault((char) key, () -> {}).run();
      }
    } catch (IOException e) {
      // The terminal is gone, and its hang-up ends the command.
    }
  }

  @Override
  public void close() {
    settings.ifPresent(before -> stty(before));
  }
}
