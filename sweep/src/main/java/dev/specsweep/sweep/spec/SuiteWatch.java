package dev.specsweep.sweep.spec;

import dev.specsweep.limits.WorkFolder;
import dev.specsweep.limits.os.Inotify;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.sweep.config.SweepConfig;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Notices any edit of a suite from the moment that it was listed, so that runs can read it where it
 * lies.
 */
public final class SuiteWatch implements AutoCloseable {
  /** The suite cannot be read in place any longer. The command must begin again, on a copy. */
  public static final class NeedsCopy extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** The entry that changed; empty if the reason is another. */
    public final String edited;

    public NeedsCopy(String edited) {
      this.edited = edited;
    }
  }

  private final SweepConfig config;
  private final Inotify notices;
  private final Set<String> own;
  private boolean whole = true;
  private boolean closed;
  private @Nullable String edited;

  private SuiteWatch(SweepConfig config, Inotify notices) {
    this.config = config;
    this.notices = notices;
    this.own = Listing.ownNames(config);
  }

  /**
   * Lists a config's suite, under a watch that lasts as long as a work folder, if this host has one
   * to give.
   */
  public static Listing list(SweepConfig config, WorkFolder work) {
    Optional<Inotify> notices = work.portable() ? Optional.empty() : Inotify.open();
    if (notices.isEmpty()) {
      return Listing.ofSuite(config);
    }
    SuiteWatch watch = new SuiteWatch(config, notices.get());
    work.beforeClosing(watch::close);
    Listing suite = Listing.ofSuite(config, watch::enter);
    return watch.whole ? suite.under(watch) : suite;
  }

  private synchronized void enter(Path folder) {
    whole = whole && notices.watch(folder, OsText.of(config.suite().root().relativize(folder)));
  }

  /** The paths in the suite that are not part of it, whether they are there or not. */
  public Set<String> own() {
    return own;
  }

  /**
   * Asks the kernel, which is cheap enough for each run.
   *
   * @throws NeedsCopy if anything was edited
   */
  public synchronized void requireUnchanged() {
    if (edited == null && !notices.drain(this::notice)) {
      edited = ".";
    }
    if (edited != null) {
      throw new NeedsCopy(edited);
    }
  }

  private void notice(String folder, String name) {
    String path = folder.isEmpty() || name.isEmpty() ? folder + name : folder + "/" + name;
    if (edited == null && !own.contains(path)) {
      edited = path.isEmpty() ? "." : path;
    }
  }

  /** Does not wait, since the kernel takes some milliseconds to drop a watch. */
  @Override
  public synchronized void close() {
    if (!closed) {
      closed = true;
      edited = ".";
      Thread closing = new Thread(notices::close, "unwatch");
      closing.setDaemon(true);
      closing.start();
    }
  }
}
