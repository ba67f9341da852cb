package dev.specsweep.limits;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.specsweep.limits.os.Libc;
import dev.specsweep.limits.os.OsText;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Puts the helper where it can run, and has JNA load its own library from the same place. */
final class NativeFiles {
  private static final List<String> SOURCES = List.of("helper.h", "helper.c", "platform.c");
  private static final String PLATFORM =
      System.getProperty("os.name") + "-" + System.getProperty("os.arch");

  private NativeFiles() {}

  /**
   * Writes the helper to {@code target}.
   *
   * @throws IOException when programs cannot be written or run there
   */
  static void install(Path target, Map<String, String> environment) throws IOException {
    Optional<byte[]> shipped = resource(PLATFORM);
    Files.write(target, shipped.isPresent() ? shipped.get() : compiled(environment));
    Files.setPosixFilePermissions(target, PosixFilePermissions.fromString("rwx------"));
    if (!Files.isExecutable(target)) {
      throw new IOException("mounted noexec");
    }
    Libc.load(requireNonNull(target.getParent()));
  }

  /** The helper for a platform that the jar was not built on, compiled once into the cache. */
  static byte[] compiled(Map<String, String> environment) throws IOException {
    Digest digest = new Digest().add(PLATFORM);
    for (String source : SOURCES) {
      digest.add(resource(source).orElseThrow());
    }
    String home = environment.getOrDefault("HOME", System.getProperty("user.home"));
    Path cache =
        OsText.path(environment.getOrDefault("XDG_CACHE_HOME", home + "/.cache") + "/specsweep");
    Path cached = cache.resolve("helper-" + digest.hex().substring(0, 16));
    if (!Files.exists(cached)) {
      Path build = Files.createTempDirectory(Folders.create(cache), "build");
      try {
        compile(build, environment.getOrDefault("CC", "cc"));
        Files.move(build.resolve("helper"), cached, StandardCopyOption.ATOMIC_MOVE);
      } finally {
        Folders.delete(build);
      }
    }
    return Files.readAllBytes(cached);
  }

  private static void compile(Path folder, String compiler) throws IOException {
    for (String source : SOURCES) {
      Files.write(folder.resolve(source), resource(source).orElseThrow());
    }
    String problem;
    try {
      Process cc =
          new ProcessBuilder(compiler, "-O2", "-o", "helper", "helper.c", "platform.c")
              .directory(folder.toFile())
              .redirectErrorStream(true)
              .start();
      problem = new String(cc.getInputStream().readAllBytes(), UTF_8).strip();
      if (cc.onExit().join().exitValue() == 0) {
        return;
      }
    } catch (IOException e) {
      problem = String.valueOf(e.getMessage());
    }
    throw new Fault(
        "cannot compile the helper for " + PLATFORM + " (" + problem + "); install a C compiler");
  }

  private static Optional<byte[]> resource(String name) throws IOException {
    try (InputStream in = NativeFiles.class.getResourceAsStream("helper/" + name)) {
      return in == null ? Optional.empty() : Optional.of(in.readAllBytes());
    }
  }
}
