package dev.specsweep.sweep.report;

import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.gates.git.Git;
import dev.specsweep.limits.os.Caller;
import dev.specsweep.limits.os.OsText;
import java.nio.file.Path;
import java.util.Optional;

/**
 * Annotations for GitHub Actions. Their text is escaped, so it can neither end one nor begin
 * another.
 */
public final class Annotations {
  private final Terminal terminal;
  private final Path workspace;

  public Annotations(Terminal terminal, Caller caller) {
    this.terminal = terminal;
    this.workspace =
        Optional.ofNullable(caller.environment().get("GITHUB_WORKSPACE"))
            .map(caller::resolve)
            .or(() -> Git.checkoutAround(caller.folder()))
            .orElse(caller.folder());
  }

  /** Prints one. Its level is error, warning or notice. */
  public void print(String level, Path file, int line, String title, String message) {
    String name =
        OsText.of(file.startsWith(workspace) ? workspace.relativize(file.normalize()) : file);
    terminal.emit(
        "::"
            + level
            + " file="
            + property(name)
            + ",line="
            + line
            + ",title="
            + property(title)
            + "::"
            + data(message)
            + "\n");
  }

  private static String data(String text) {
    return Escapes.printable(text).replace("%", "%25").replace("##[", "##\\x5b");
  }

  private static String property(String text) {
    return data(text).replace(":", "%3A").replace(",", "%2C");
  }
}
