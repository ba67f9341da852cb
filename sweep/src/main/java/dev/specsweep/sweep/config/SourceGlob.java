package dev.specsweep.sweep.config;

import dev.specsweep.limits.os.OsText;
import dev.specsweep.sweep.text.Glob;
import java.nio.file.Path;

/**
 * One of {@code subject.sources}.
 *
 * @param base the folder that the glob's plain beginning names, which may lie above the config's
 * @param rest matches paths below that
 */
public record SourceGlob(Path base, Glob rest) {
  /** Throws IllegalArgumentException with a message for the user. */
  static SourceGlob parse(String text, ConfigFile file) {
    String glob = text.replaceFirst("(?<=.)/+$", "");
    int cut = glob.split("[*?\\[{\\\\]", -1)[0].lastIndexOf('/') + 1;
    return new SourceGlob(
        file.resolve(glob.substring(0, cut)).normalize(), Glob.parse(glob.substring(cut)));
  }

  public boolean mayMatchBelow(Path folder) {
    return folder.startsWith(base)
        && (folder.equals(base) || rest.mayMatchBelow(OsText.of(base.relativize(folder))));
  }

  public boolean matches(Path file) {
    return file.startsWith(base)
        && !file.equals(base)
        && rest.matches(OsText.of(base.relativize(file)));
  }
}
