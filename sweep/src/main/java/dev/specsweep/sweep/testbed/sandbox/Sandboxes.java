package dev.specsweep.sweep.testbed.sandbox;

import dev.specsweep.limits.Folders;
import dev.specsweep.limits.PrivateView;
import dev.specsweep.limits.Runner;
import dev.specsweep.limits.WorkFolder;
import dev.specsweep.limits.os.Libc;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.limits.os.UserIds;
import dev.specsweep.record.files.RealPaths;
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

    boolean ownNetwork = config.sandbox().network() == SweepConfig.Network.PRIVATE;
    this.view =
        new PrivateView(
            needed,
            ownNetwork,
            config.suite().setup().isPresent(),
            config.sandbox().host() == SweepConfig.Host.READ_ONLY,
            config.sandbox().writable().stream().map(Sandboxes::made).toList());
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

    Stream.of(Isolation.values()).forEach(asked -> resolved.put(asked, Isolation.PRIVATE));
  }

  /** Why this host cannot give {@linkplain #sealed sealed} runs, and the remedy. */
  public Optional<String> whyNotSealed() {
    return Runner.whyNoView(work, sealedView(Set.of())).map(why -> why + "; " + remedy());
  }

  /**
   * Sandboxes in which every run is private, with a read-only host and no network, whatever the
   * config says.
   */
  public Sandboxes sealed() {
    unshare();
    return new Sandboxes(this, sealedView(Set.of()));
  }

  private PrivateView sealedView(Set<String> more) {
    Set<String> needed = new TreeSet<>(view.needed());
    needed.addAll(more);
    view.writable().forEach(folder -> needed.add(OsText.of(folder)));
    return new PrivateView(needed, view.ownNetwork(), view.linkHostPath(), true, List.of(), true);
  }

  /**
   * Lends a runner for a command of the user's that is handed a spec's text, and may run it.
   *
   * @param needed paths that it must see, should it be sealed
   */
  public <T> T forUser(Set<String> needed, Function<Runner, T> use) {
    Runner runner =
        lend(
            needed,
            () -> view.offline() ? Runner.inView(work, sealedView(needed)) : Runner.onHost(work));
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
    if (view.ownNetwork()) {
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
    String open = ", where sandbox.host = \"read-only\" cannot hold: they can write to your files";
    if (asked == Isolation.AUTO) {
      context
          .warn()
          .accept(
              "no private views here ("
                  + why
                  + "), so runs use the shared tree"
                  + (view.readOnlyHost() ? open : ""));
    } else if (view.readOnlyHost()) {
      context.warn().accept("the config asks for the shared tree" + open);
    }
    if (Libc.isRoot() && runAs.isEmpty() && !resolved.containsValue(Isolation.SHARED)) {
      context.warn().accept("specs run as root; set sandbox.user to run them as another user");
    }
  }

  /** Whether every run of a config would be in a private view here. */
  public static boolean allPrivate(WorkFolder work, SweepConfig config) {
    return Stream.concat(
                Stream.of(config.sandbox().isolation()),
                config.overrides().stream().flatMap(override -> override.isolation().stream()))
            .noneMatch(Isolation.SHARED::equals)
        && Runner.whyNoView(work, PrivateView.PLAIN).isEmpty();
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
    boolean isOwn = placement == Placement.OWN_COPY;
    Copy copy =
        isOwn
            ? copies.computeIfAbsent(worker, absent -> copyTo(work.another()))
            : new Copy(work, share());
    Runner runner = lend(copy.work, () -> Runner.onHost(copy.work, runAs));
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
  }
}
