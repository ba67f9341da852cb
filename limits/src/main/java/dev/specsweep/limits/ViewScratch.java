package dev.specsweep.limits;

import dev.specsweep.limits.os.OsText;
import dev.specsweep.limits.os.UserIds;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongSupplier;

/** A private view: the helper mounts it, and a view that was written to goes with its helper. */
final class ViewScratch implements ScratchSpace {
  /** Room above the bound, so that a run is seen to pass it before any write is refused. */
  private static final long SLACK = 256L << 20;

  private static final RunFolders FOLDERS = new RunFolders(PrivateView.ROOT + "/000");

  private final PrivateView view;
  private final String mountPoint;
  private final Path staging;
  private final List<String> steps = new ArrayList<>();

  ViewScratch(WorkFolder work, PrivateView view) {
    this.view = view;
    this.mountPoint = OsText.of(Folders.create(work.path().resolve("view")));
    this.staging = Folders.create(OsText.path(new RunFolders(OsText.of(work.newSlot())).staged()));
    step("folder", PrivateView.ROOT);
    FOLDERS.all().forEach(folder -> step("folder", folder));
    String host = OsText.of(work.path());
    boolean link = view.linkHostPath() && host.matches("(/tmp|/dev/shm)/[^/]+");
    if (link) {
      step("folder", host);
    }
    step("tree", PrivateView.TREE);
    if (link) {
      step("link", OsText.of(work.tree()));
    }
    step("from", OsText.of(staging));
    step("show", FOLDERS.staged());
    Set<String> kept = view.keptEntries();
    kept.remove(host); // Of the work folder, a run sees only its view of the tree.
    for (String entry : kept) {
      step("from", entry);
      step("show", entry);
    }
  }

  private void step(String action, String path) {
    steps.add(action);
    steps.add(path);
  }

  @Override
  public RunFolders folders() {
    return FOLDERS;
  }

  @Override
  public Path staging() {
    return staging;
  }

  @Override
  public List<String> helperArguments(Bounds bounds) {
    String room = Long.toString(bounds.scratch().bytes() + SLACK);
    List<String> arguments = new ArrayList<>(List.of("view", mountPoint, "../suite", room));
    arguments.addAll(steps);
    return arguments;
  }

  @Override
  public long fileLimit(Bounds bounds) {
    return 0;
  }

  @Override
  public Optional<UserIds> user() {
    return Optional.empty();
  }

  @Override
  public boolean ownNetwork() {
    return view.ownNetwork();
  }

  @Override
  public Path reach(Helper helper, String path) {
    return OsText.path("/proc/" + helper.parentOfRuns() + "/root" + path);
  }

  @Override
  public LongSupplier gauge(Helper helper) {
    return () -> {
      File tmp = reach(helper, "/tmp").toFile();
      long free = tmp.getFreeSpace();
      // In this order, a helper that dies in between gives a total of 0, and no false alarm.
      return Math.max(0, tmp.getTotalSpace() - free);
    };
  }

  @Override
  public long clear(Helper.Report report) {
    return report.written();
  }
}
