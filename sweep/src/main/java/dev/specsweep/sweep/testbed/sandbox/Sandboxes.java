package dev.specsweep.sweep.testbed.sandbox;

import dev.specsweep.limits.Fault;
import dev.specsweep.limits.Folders;
import dev.specsweep.limits.HostAccess;
import dev.specsweep.limits.PrivateView;
import dev.specsweep.limits.Runner;
import dev.specsweep.limits.WorkFolder;
import dev.specsweep.limits.os.Libc;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.limits.os.UserIds;
import dev.specsweep.record.files.RealPaths;
import dev.specsweep.sweep.config.Directive;
import dev.specsweep.sweep.config.Isolation;
import dev.specsweep.sweep.config.SweepConfig;
import dev.specsweep.sweep.context.Context;
import dev.specsweep.sweep.spec.Listing;
import dev.specsweep.sweep.testbed.tree.FixtureTree;
import dev.specsweep.sweep.testbed.tree.LinkCopies;
import dev.specsweep.sweep.testbed.tree.SharedTree;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides which isolation a spec gets on this host, and makes runners for it. */
public final class Sandboxes {
  private static final String REMEDY =
      "allow unprivileged user namespaces (Ubuntu: sysctl kernel.apparmor_restrict_unprivileged_userns=0; Docker: --privileged)";

  /** The folder in which large output waits. */
  final Path spill;

  private final WorkFolder work;
  private final SweepConfig config;
  private final FixtureTree tree;
  private final PrivateView view;
  private final Context context;
  private final ProcessShortage shortage = new ProcessShortage();
  private final Meetings meetings;
  private final Optional<UserIds> runAs;

  private final Map<Isolation, Isolation> resolved = new EnumMap<>(Isolation.class);
  private final Map<Integer, Copy> copies = new ConcurrentHashMap<>();
  private final Map<Runner, Object> uses = new HashMap<>();
  private final List<Runner> idle = new ArrayList<>();
  private @Nullable SharedTree shared;

  /**
   * A worker's own tree, in a work folder of its own, so that what lies beside it is its own too.
   */
  private record Copy(WorkFolder work, SharedTree guard) {}

  /**
   * Reads the {@code [sandbox]} settings against this host.
   *
   * @param needed the host's paths that runs must be able to see
   */
  public Sandboxes(
      WorkFolder work, SweepConfig config, FixtureTree tree, Set<String> needed, Context context) {
    this.work = work;
    this.config = config;
    this.tree = tree;
    this.context = context;

    this.spill = work.place("output");

    this.view =
        new PrivateView(
            needed,
            config.sandbox().network() == SweepConfig.Network.PRIVATE
                ? PrivateView.Network.LOOPBACK
                : PrivateView.Network.HOST,
            config.suite().setup().isPresent(),
            accessOf(config));
    this.meetings = new Meetings(view, config.file());
    this.runAs = config.sandbox().user().filter(user -> Libc.isRoot()).map(this::find);
  }

  private Sandboxes(Sandboxes other, PrivateView sealed) {
    work = other.work;
    config = other.config;
    tree = other.tree;
    context = other.context;
    spill = other.spill;
    runAs = other.runAs;
    view = sealed;
    meetings = other.meetings;

    Stream.of(Isolation.values()).forEach(asked -> resolved.put(asked, Isolation.PRIVATE));
  }

  /** What a config lets runs do to the host. It makes the writable folders that are missing. */
  public static HostAccess accessOf(SweepConfig config) {
    return new HostAccess(
        config.sandbox().isReadOnly(),
        config.sandbox().writable().stream().map(Sandboxes::made).toList());
  }

  /** Refuses to run programs that nobody has read, if the host should be read-only and is not. */
  public void requireProtection() {
    if (isolationsOf(config).map(this::resolve).anyMatch(Isolation.SHARED::equals)
        && isUnprotected()) {
      throw new Fault(
          "this command runs programs that nobody has read, and nothing here can keep them from writing to your files; "
              + "use Linux 5.19 or later with Landlock, or accept that with host = \"writable\" under [sandbox]");
    }
  }

  private boolean isUnprotected() {
    return view.access().readOnly() && !work.confinement().works();
  }

  /** Why this host cannot give {@linkplain #sealed sealed} runs, and the remedy. */
  public Optional<String> whyNotSealed() {
    return Runner.whyNoView(work, sealedView()).map(why -> why + "; " + remedy());
  }

  /**
   * Sandboxes in which every run is private, with a read-only host and no network, whatever the
   * config says.
   */
  public Sandboxes sealed() {
    unshare();
    return new Sandboxes(this, sealedView());
  }

  private PrivateView sealedView() {
    Set<String> needed = new TreeSet<>(view.needed());
    view.access().writable().forEach(folder -> needed.add(OsText.of(folder)));
    return new PrivateView(
        needed, PrivateView.Network.NONE, view.linkHostPath(), HostAccess.READ_ONLY);
  }

  /**
   * Lends a runner for a command of the user's that is handed a spec's text, and may run it. The
   * host is as safe from it as from a run.
   *
   * @param needed paths that it must see, should it be in a view
   */
  public <T> T forUser(Set<String> needed, Function<Runner, T> use) {
    boolean inView =
        view.access().readOnly() && resolve(config.sandbox().isolation()) == Isolation.PRIVATE;
    Runner runner = lend(needed, () -> Runner.guarded(work, view.alsoShowing(needed), inView));
    try {
      return use.apply(runner);
    } finally {
      takeBack(runner);
    }
  }

  /**
   * Each runner has folders of its own, so a command that keeps making new ones would fill the
   * disk.
   */
  private synchronized Runner lend(Object use, Supplier<Runner> make) {
    Runner runner =
        idle.stream().filter(one -> use.equals(uses.get(one))).findFirst().orElseGet(make);
    idle.remove(runner);
    uses.put(runner, use);
    return runner;
  }

  void takeBack(Runner runner) {
    runner.close();
    synchronized (this) {
      idle.add(runner);
    }
  }

  private String remedy() {
    return work.portable() ? "use Linux, without an emulator" : REMEDY;
  }

  private static Path made(Path writable) {
    return RealPaths.real(Files.exists(writable) ? writable : Folders.create(writable));
  }

  private UserIds find(String user) {
    return Libc.findUser(user)
        .orElseThrow(
            () ->
                config
                    .file()
                    .bad(
                        "sandbox",
                        "user",
                        "there is no user \"" + user + "\"; name one, such as \"nobody\""));
  }

  /**
   * What a setting comes to here: private or shared.
   *
   * @throws Fault if this host cannot give what it asks for
   */
  public synchronized Isolation resolve(Isolation asked) {
    Isolation known = resolved.get(asked);
    if (known != null) {
      return known;
    }
    Optional<String> refusal =
        asked == Isolation.SHARED
            ? Optional.of("the config asks for it")
            : Runner.whyNoView(work, view);
    if (refusal.isPresent()) {

      allowShared(asked, refusal.get());
    }
    Isolation isolation = refusal.isPresent() ? Isolation.SHARED : Isolation.PRIVATE;
    resolved.put(asked, isolation);
    return isolation;
  }

  private void allowShared(Isolation asked, String why) {
    String remedy = remedy();
    if (asked == Isolation.PRIVATE) {
      throw config
          .file()
          .bad(
              "sandbox",
              "isolation",
              "\"private\" cannot work here ("
                  + why
                  + "); "
                  + remedy
                  + ", or use \"auto\" or \"shared\"");
    }
    if (view.network() != PrivateView.Network.HOST) {
      throw config
          .file()
          .bad(
              "sandbox",
              "network",
              "\"private\" needs private isolation, but runs share one tree ("
                  + why
                  + "); "
                  + (asked == Isolation.SHARED ? "change the isolation" : remedy)
                  + ", or use \"host\"");
    }
    if (resolved.containsValue(Isolation.SHARED)) {
      return;
    }
    if (isUnprotected()) {
      context
          .warn()
          .accept(
              "runs can write to your files, as they have no private views ("
                  + why
                  + ") and this system cannot confine them otherwise; to accept that, set host = \"writable\" under [sandbox]");
    }
    if (Libc.isRoot() && runAs.isEmpty()) {
      context.warn().accept("specs run as root; set sandbox.user to run them as another user");
    }
  }

  private static Stream<Isolation> isolationsOf(SweepConfig config) {
    return Stream.concat(
        Stream.of(config.sandbox().isolation()),
        config.overrides().stream()
            .flatMap(
                override ->
                    override.gives(Directive.ISOLATION)
                        ? Stream.of(
                            override.says().get(Directive.ISOLATION).orElse(Isolation.SHARED))
                        : Stream.empty()));
  }

  /** Whether every run of a config would be in a private view here. */
  public static boolean allPrivate(WorkFolder work, SweepConfig config) {
    return isolationsOf(config).noneMatch(Isolation.SHARED::equals)
        && Runner.whyNoView(work, PrivateView.PLAIN).isEmpty();
  }

  Meetings meetings() {
    return meetings;
  }

  public ProcessShortage shortage() {
    return shortage;
  }

  /**
   * A new sandbox for one worker. Those of any other placement must be closed.
   *
   * @param alone whether no other worker runs meanwhile
   * @param stopping whether to give up the run that is going on
   */
  public Sandbox open(Placement placement, int worker, boolean alone, BooleanSupplier stopping) {
    if (placement == Placement.PRIVATE_VIEW) {
      unshare();
      Places places = new Places(PrivateView.TREE, work.tree(), PrivateView.FOLDERS);
      return new Sandbox(
          this,
          lend(view, () -> Runner.inView(work, view)),
          places,
          Optional.empty(),
          alone,
          stopping);
    }
    if (!alone) {
      meetings.watchTempFolders();
    }
    boolean isOwn = placement == Placement.OWN_COPY;
    Copy copy =
        isOwn
            ? copies.computeIfAbsent(worker, absent -> copyTo(work.another()))
            : new Copy(work, share());
    Runner runner = lend(copy.work, () -> Runner.onHost(copy.work, runAs, view.access()));
    return new Sandbox(
        this,
        runner,
        Places.onHost(copy.work.tree(), runner.folders()),
        Optional.of(copy.guard),
        alone || isOwn,
        stopping);
  }

  private Copy copyTo(WorkFolder folder) {
    FixtureTree copy =
        FixtureTree.build(
            folder.tree(),
            List.of(Listing.everything(tree.root())),
            LinkCopies.Rules.NONE,
            context.interrupt());
    return new Copy(folder, new SharedTree(copy, runAs, folder));
  }

  private synchronized SharedTree share() {
    if (shared == null) {
      shared = new SharedTree(tree, runAs, work);
    }
    return shared;
  }

  /**
   * A private view needs a tree that stays as it is, and can write only to files that are the
   * caller's.
   */
  private synchronized void unshare() {
    if (shared != null) {
      shared.restoreWhenEmpty();
      shared.close();
      if (runAs.isPresent()) {
        shared.giveBack(Libc.ownIds());
      }
      shared = null;
    }
  }

  /** Lets go of the tree, so that it can be changed. False if workers have copies of it. */
  public synchronized boolean release() {
    unshare();
    return copies.isEmpty();
  }

  public synchronized void close() {
    if (shared != null) {
      shared.close();
    }
    copies.values().forEach(copy -> copy.guard.close());
    meetings.close();
  }
}
