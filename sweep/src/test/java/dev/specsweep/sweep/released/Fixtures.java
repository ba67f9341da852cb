package dev.specsweep.sweep.released;

import dev.specsweep.limits.ByteSize;
import dev.specsweep.record.text.TextFiles;
import dev.specsweep.sweep.Needs;
import dev.specsweep.sweep.Workspace;
import java.nio.file.Files;
import java.nio.file.Path;

/** Copies of the projects that each release swept. */
final class Fixtures {
  static final Path RELEASED = Workspace.CHECKOUT.resolve("sweep/src/test/released");

  private Fixtures() {}

  /**
   * Copies a project into a workspace, and takes some steps of {@code steps.sh} there.
   *
   * @param project its name, which for a release after 0.1.0 is such as {@code 0.2.0/tap}
   */
  static void enter(Workspace ws, String project, String steps) {
    Path named = RELEASED.resolve(project);
    Path original = named.resolveSibling("projects").resolve(named.getFileName());
    Path ownPath = original.resolve("PATH");
    if (project.endsWith("test262")) {
      Needs.programs("node");
    } else {
      // A log's fingerprint holds the PATH and the modes that the release saw.
      ws.environment.put(
          "PATH", Files.exists(ownPath) ? read(ownPath.toString()).strip() : "/usr/bin:/bin");
    }
    ws.environment.put("RELEASED", named.getParent().toString());
    ws.environment.put("ORIGINAL", original.toString());
    ws.environment.put("STEPS", RELEASED.resolve("steps.sh").toString());
    ws.shell("cp -R \"$ORIGINAL/.\" .; chmod -R u=rwX,go=rX .");
    take(ws, steps);
  }

  static void take(Workspace ws, String steps) {
    ws.shell(". \"$STEPS\"; " + steps);
  }

  static String read(String name) {
    return TextFiles.read(RELEASED.resolve(name), name, ByteSize.mebibytes(1));
  }
}
