package dev.specsweep.sweep.testbed.sandbox;

import dev.specsweep.limits.PrivateView;
import dev.specsweep.limits.RunFolders;
import dev.specsweep.limits.WorkFolder;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.sweep.config.Placeholders;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Where things lie, as one run sees them and on the host. */
public final class Places {
  private final String suite;
  private final Path hostSuite;
  private final RunFolders folders;
  private @Nullable PathPieces pieces;

  public Places(String suite, Path hostSuite, RunFolders folders) {
    this.suite = suite;
    this.hostSuite = hostSuite;
    this.folders = folders;
  }

  /** The places of a runner on the host, with a tree. */
  public static Places onHost(Path tree, RunFolders folders) {
    return new Places(OsText.of(tree), tree, folders);
  }

  public String suite() {
    return suite;
  }

  public Path hostSuite() {
    return hostSuite;
  }

  public RunFolders folders() {
    return folders;
  }

  /** Whether the run is in a private view. */
  public boolean isPrivate() {
    return suite.equals(PrivateView.TREE);
  }

  /** Replaces the run's own paths, which differ by worker and by mode, with names. */
  public String hide(String output) {
    if (output.length() < 4 || isPrivate()) {
      return hideWhole(output);
    }
    if (pieces == null) {
      pieces = new PathPieces(suite, folders);
    }
    String text = pieces.asInAView(hideWhole(output));
    return text.contains("{work}/")
        ? text.replace("{work}/" + slot().substring(0, 2), "{work}/00")
        : text;
  }

  private String slot() {
    return folders.base().substring(folders.base().lastIndexOf('/') + 1);
  }

  private String hideWhole(String output) {
    if (!output.contains(WorkFolder.SUFFIX)) {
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
