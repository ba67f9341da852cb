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

  /**
   * From Linux 5.14 on, RLIMIT_NPROC counts a user namespace's processes apart from the user's
   * others.
   */
  private static final boolean COUNTS_APART =
      System.getProperty("os.version").matches("(?:5\\.1[4-9]|[6-9]\\.|\\d\\d).*");

  private final WorkFolder work;
  private final PrivateView view;
  private final String mountPoint;
  private final Path staging;
  private final Optional<Path> layerOnDisk;
  private final List<String> covered = PrivateView.covered();
  private final List<String> steps = new ArrayList<>();

  ViewScratch(WorkFolder work, PrivateView view) {
    this.work = work;
    this.view = view;
    this.mountPoint = OsText.of(Folders.create(work.place("view")));
    this.staging = Folders.create(OsText.path(new RunFolders(OsText.of(work.newSlot())).staged()));
    this.layerOnDisk = work.layersOnDisk().map(WorkFolder::newSlot);
    if (view.network() == PrivateView.Network.NONE) {
      step("leave", "/net");
    }
    step("folder", "/var");
    step("folder", "/dev");
    covered.forEach(folder -> step("temp", folder));
    step("folder", PrivateView.ROOT);
    PrivateView.FOLDERS.all().forEach(folder -> step("folder", folder));
    layerOnDisk.ifPresent(layer -> mount(OsText.of(layer), "open", "layer"));

    step("tree", PrivateView.TREE);
    String host = OsText.of(work.path());
    if (view.linkHostPath() && covered.contains(String.valueOf(work.path().getParent()))) {
      step("folder", host);
      mount(PrivateView.TREE, "link", inView(OsText.of(work.tree())));
    }
    mount(OsText.of(staging), "show", inView(PrivateView.FOLDERS.staged()));
    for (String folder : covered) {
      Set<String> kept = view.keptEntries(folder);
      kept.remove(host); // Of the work folder, a run sees only its view of the tree.
      // What the config names in /var/tmp is as writable as the rest of the host.
      kept.forEach(
          entry ->
              mount(
                  entry,
                  folder.equals("/var/tmp") && !view.access().readOnly() ? "open" : "show",
                  inView(entry)));
    }
    view.access().writable().stream()
        .map(OsText::of)
        .forEach(folder -> mount(folder, "open", inView(folder)));
    covered.forEach(folder -> mount(inView(folder), "open", folder));
  }

  /** A covered path is made below the mount point, and put in its place last. */
  private String inView(String path) {
    return covered.stream().anyMatch(folder -> (path + "/").startsWith(folder + "/"))
        ? path.substring(1)
        : path;
  }

  private void step(String action, String path) {
    steps.addAll(List.of(action, path.substring(1)));
  }

  private void mount(String from, String action, String to) {
    steps.addAll(List.of("from", from, action, to));
  }

  @Override
  public void renew() {
    layerOnDisk.ifPresent(
        layer -> {
          Folders.delete(layer);
          Folders.create(layer);
        });
  }

  /**
   * Well above the bound, so that the run is seen to pass that, and still cannot starve its
   * neighbours.
   */
  @Override
  public int processLimit(Bounds bounds) {
    return COUNTS_APART && bounds.processes() > 0 ? 2 * bounds.processes() + 16 : 0;
  }

  @Override
  public RunFolders folders() {
    return PrivateView.FOLDERS;
  }

  @Override
  public Path staging() {
    return staging;
  }

  @Override
  public boolean protectsStaging() {
    return true;
  }

  @Override
  public boolean helperLaysFiles() {
    return layerOnDisk.isEmpty();
  }

  @Override
  public List<String> helperArguments(ByteSize bound) {

    String room = Long.toString(bound.bytes() + SLACK);
    List<String> arguments =
        new ArrayList<>(
            List.of(
                "view",
                view.network() == PrivateView.Network.HOST ? "binds" : "",
                mountPoint,
                "../suite",
                room,
                !view.access().readOnly() ? "keep" : work.oldKernel() ? "seal-each" : "seal"));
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
    return view.network() == PrivateView.Network.LOOPBACK;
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
      return Math.max(0, tmp.getTotalSpace() - free) + onDisk();
    };
  }

  @Override
  public long clear(Helper.Report report) {
    if (!report.reusable()) {
      work.layersOnDisk().ifPresent(WorkFolder::requireRoom);
    }
    return report.written() + (report.reusable() ? 0 : onDisk());
  }

  private long onDisk() {
    return layerOnDisk.map(Folders::size).orElse(0L);
  }
}
