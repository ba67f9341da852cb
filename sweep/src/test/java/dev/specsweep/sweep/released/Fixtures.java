package dev.specsweep.sweep.released;

import dev.specsweep.limits.ByteSize;
import dev.specsweep.record.text.TextFiles;
import dev.specsweep.sweep.Needs;
import dev.specsweep.sweep.Workspace;
import java.nio.file.Path;

/** Copies of the projects that release 0.1.0 swept. */
final class Fixtures {
  static final Path RELEASED = Workspace.CHECKOUT.resolve("sweep/src/test/released");

  private Fixtures() {}

  /** Copies a project into a workspace, and takes some steps of {@code steps.sh} there. */
  static void enter(Workspace ws, String project, String steps) {
    if (project.equals("test262")) {
      Needs.programs("node");
    } else {
      // A log's fingerprint holds the PATH and the modes that the release saw.
      ws.environment.put("PATH", "/usr/bin:/bin");
    }
    ws.environment.put("RELEASED", RELEASED.toString());
    ws.shell("cp -R \"$RELEASED/projects/" + project + "/.\" .; chmod -R u=rwX,go=rX .");
    take(ws, steps);
  }

  static void take(Workspace ws, String steps) {
    ws.shell(". \"$RELEASED/steps.sh\"; " + steps);
  }

  static String read(String name) {
    return TextFiles.read(RELEASED.resolve(name), name, ByteSize.mebibytes(1));
  }
}
