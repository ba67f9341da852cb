package dev.specsweep.sweep;

import static org.assertj.core.api.Assertions.assertThat;

import dev.specsweep.limits.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A copy of the built jar that any user can read, at a path without spaces. */
final class BuiltJar {
  /** The launcher makes an archive of the jar's classes, which halves the time of each start. */
  private static final String INSTALL =
      """
      set -e; umask 022
      mkdir -p bin lib/specsweep
      cp "$0/specsweep" bin; cp "$0/sweep/target/specsweep.jar" lib/specsweep
      JAVA_HOME=$1 XDG_CACHE_HOME=$PWD/lib bin/specsweep --version >/dev/null
      chmod -R a+rX .
      """;

  private static final String JAVA_HOME = System.getProperty("java.home");
  private static Path folder;

  private BuiltJar() {}

  /** The words that start it. The first call makes the copy, which lasts as long as this JVM. */
  static synchronized String command() throws IOException {
    if (folder == null) {
      Path prefix = Files.createTempDirectory(Path.of("/var/tmp"), "built");
      Runtime.getRuntime().addShutdownHook(new Thread(() -> Folders.delete(prefix)));
      Process install =
          new ProcessBuilder("sh", "-c", INSTALL, Workspace.CHECKOUT.toString(), JAVA_HOME)
              .directory(prefix.toFile())
              .start();
      assertThat(install.getErrorStream()).hasContent("");
      folder = prefix.resolve("lib/specsweep");
    }
    return ("%s/bin/java -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:-UsePerfData -Xlog:disable"
            + " -XX:SharedArchiveFile=%s/specsweep.jsa -jar %<s/specsweep.jar")
        .formatted(JAVA_HOME, folder);
  }
}
