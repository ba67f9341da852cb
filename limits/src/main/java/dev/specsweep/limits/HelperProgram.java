package dev.specsweep.limits;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.specsweep.limits.os.Libc;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.limits.os.ProcFiles;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.apache.commons.exec.CommandLine;
import org.apache.commons.exec.DefaultExecutor;
import org.apache.commons.exec.PumpStreamHandler;

/** The helper's executable: the one in the jar, or where that does not start, one compiled here. */
final class HelperProgram {
  private static final List<String> SOURCES =
      List.of("helper.h", "helper.c", "platform.c", "confine.c");
  private static final String PLATFORM =
      System.getProperty("os.name") + "-" + System.getProperty("os.arch");

  private final Path path;
  private final Map<String, String> environment;

  /** Whether this program has started once, or is as good as this machine can make it. */
  private volatile boolean settled;

  HelperProgram(Path path, Map<String, String> environment) {
    this.path = path;
    this.environment = environment;
  }

  Path path() {
    return path;
  }

  /**
   * Writes the program, and has JNA load its own library from the same folder.
   *
   * @throws IOException when programs cannot be written or run there
   */
  void install() throws IOException {
    Optional<byte[]> shipped = resource(PLATFORM);
    settled = shipped.isEmpty();
    write(shipped.isPresent() ? shipped.get() : compiled(environment));
    Libc.load(requireNonNull(path.getParent()));
  }

  private void write(byte[] program) throws IOException {
    Files.deleteIfExists(path);
    Files.write(path, program);
    Files.setPosixFilePermissions(path, PosixFilePermissions.fromString("rwx------"));
    if (!Files.isExecutable(path)) {
      throw new IOException("mounted noexec");
    }
  }

  Helper start(List<String> arguments, ByteBuffer inbox) {
    return settled ? Helper.spawn(path, arguments, inbox) : startFirst(arguments, inbox);
  }

  /** An older C library refuses to load the program, and another kind has no loader for it. */
  private synchronized Helper startFirst(List<String> arguments, ByteBuffer inbox) {
    try {
      Helper helper = Helper.spawn(path, arguments, inbox);
      settled = true;
      return helper;
    } catch (HelperLost | Helper.Refusal e) {
      if (settled || (e instanceof Helper.Refusal refusal && !refusal.isOfTheProgram())) {
        throw e;
      }
    }
    try {
      write(compiled(environment));
    } catch (IOException e) {
      throw Fault.io("write", path, e);
    }
    settled = true;
    return Helper.spawn(path, arguments, inbox);
  }

  /** The helper for a platform that the jar was not built on, compiled once into the cache. */
  static byte[] compiled(Map<String, String> environment) throws IOException {
    ByteArrayOutputStream recipe = new ByteArrayOutputStream();
    recipe.writeBytes(OsText.encode(PLATFORM + ProcFiles.read("/etc/os-release")));
    for (String source : SOURCES) {
      recipe.writeBytes(resource(source).orElseThrow());
    }
    Path cache = OsText.resolve(Path.of("/"), Folders.userCache(environment));
    Path cached = cache.resolve("helper-" + UUID.nameUUIDFromBytes(recipe.toByteArray()));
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
    ByteArrayOutputStream output = new ByteArrayOutputStream();
    try {
      DefaultExecutor.builder()
          .setWorkingDirectory(folder)
          .setExecuteStreamHandler(new PumpStreamHandler(output))
          .get()
          .execute(
              new CommandLine(compiler)
                  .addArguments("-O2 -o helper helper.c platform.c confine.c"));
    } catch (IOException | IllegalArgumentException e) {
      throw new Fault(
          "the jar has no helper that starts on this "
              + PLATFORM
              + " with its C library, and none can be compiled ("
              + (output.size() > 0 ? output.toString(UTF_8).strip() : e.getMessage())
              + "); install a C compiler");
    }
  }

  private static Optional<byte[]> resource(String name) throws IOException {
    try (InputStream in = HelperProgram.class.getResourceAsStream("helper/" + name)) {
      return in == null ? Optional.empty() : Optional.of(in.readAllBytes());
    }
  }
}
