package dev.specsweep.sweep.coverage;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.specsweep.classifier.Transcript;
import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.classifier.text.Lines;
import dev.specsweep.limits.Bounds;
import dev.specsweep.limits.ByteSize;
import dev.specsweep.limits.Fault;
import dev.specsweep.limits.Folders;
import dev.specsweep.limits.Invocation;
import dev.specsweep.limits.Runner;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.programs.HostCommand;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;

/** Runs coverage tools on the host, for one thread. */
public final class ToolRunner {
  private static final Bounds BOUNDS =
      new Bounds(
          Duration.ofMinutes(5),
          1,
          ByteSize.mebibytes(16 << 10),
          ByteSize.mebibytes(512),
          ByteSize.mebibytes(4 << 10));

  private final Runner runner;
  private final Path folder;
  private final Map<String, String> environment;
  private final BooleanSupplier stopping;

  /**
   * @param folder an empty one, which is this runner's own
   */
  public ToolRunner(
      Runner runner, Path folder, Map<String, String> environment, BooleanSupplier stopping) {
    this.runner = runner;
    this.folder = folder;
    this.environment = environment;
    this.stopping = stopping;
  }

  Path folder() {
    return folder;
  }

  /** Writes files into a folder of their own, in place of the last ones. */
  Path lay(Map<String, byte[]> files) {
    Path top = folder.resolve("run");
    Folders.delete(top);
    files.forEach(
        (name, content) -> {
          Path file = OsText.resolve(top, name);
          Folders.create(requireNonNull(file.getParent()));
          write(file, content);
        });
    return top;
  }

  static void write(Path file, byte[] content) {
    try {
      Files.deleteIfExists(file); // Truncating it would make ext4 write it out.
      Files.write(file, content);
    } catch (IOException e) {
      throw Fault.io("write", file, e);
    }
  }

  /**
   * What a command prints.
   *
   * @param tmp its {@code TMPDIR}
   * @throws Fault if it fails
   */
  byte[] output(List<String> words, Path from, Path tmp) {
    Map<String, String> variables = new HashMap<>(environment);
    variables.put("TMPDIR", OsText.of(tmp));
    Invocation command =
        new Invocation(words.get(0), words, variables, OsText.of(from), Invocation.NO_INPUT);
    Transcript run = HostCommand.run(runner, command, BOUNDS, stopping);
    if (!run.succeeded()) {
      throw new Fault(
          words.get(0)
              + " ended with "
              + run.ending()
              + Lines.of(run.stderr())
                  .limit(2)
                  .map(line -> ": " + Escapes.printable(Escapes.clip(line, 300)))
                  .collect(joining()));
    }
    return OsText.encode(run.stdout());
  }
}
