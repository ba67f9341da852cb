package dev.specsweep.sweep.testbed;

import dev.specsweep.limits.PrivateView;
import dev.specsweep.limits.RunFolders;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.sweep.config.Placeholders;
import java.nio.file.Path;

/** Where things lie, as one run sees them and on the host. */
public record Places(String suite, Path hostSuite, RunFolders folders) {
  /** Replaces the run's own paths, which differ by worker and by mode, with names. */
  public String hide(String output) {
    if (output.length() < 4 || suite.equals(PrivateView.TREE)) {
      return hideWhole(output);
    }
    return new PathPieces(suite, folders)
        .asInAView(hideWhole(output))
        .replace("{work}/" + slot().substring(0, 2), "{work}/00");
  }

  private String slot() {
    return folders.base().substring(folders.base().lastIndexOf('/') + 1);
  }

  private String hideWhole(String output) {
    if (!output.contains("/specsweep-")) {
      return output;
    }
    return output
        .replace(suite, Placeholders.SUITE)
        .replace(OsText.of(hostSuite), Placeholders.SUITE)
        .replace(folders.home(), Placeholders.HOME)
        .replace(folders.tmp(), Placeholders.TMP)
        .replace(folders.staged(), Placeholders.STAGED)
        .replace(folders.base(), "{run}")
        .replace(suite.substring(0, suite.lastIndexOf('/')), "{work}");
  }
}
