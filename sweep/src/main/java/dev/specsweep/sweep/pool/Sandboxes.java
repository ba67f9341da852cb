package dev.specsweep.sweep.pool;

import dev.specsweep.limits.Account;
import dev.specsweep.limits.PrivateView;
import dev.specsweep.limits.Runner;
import dev.specsweep.limits.WorkFolder;
import dev.specsweep.limits.os.Libc;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.sweep.config.Isolation;
import dev.specsweep.sweep.config.SweepConfig;
import dev.specsweep.sweep.config.Table;
import dev.specsweep.sweep.fixture.FixtureTree;
import dev.specsweep.sweep.fixture.SharedTree;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Decides which isolation a spec gets on this host, and makes runners for it. */
public final class Sandboxes {
  private static final String REMEDY =
      "allow unprivileged user namespaces (Ubuntu: sysctl kernel.apparmor_restrict_unprivileged_userns=0; Docker: --privileged)";

  private final WorkFolder work;
  private final SweepConfig config;
  private final PrivateView view;
  private final Consumer<String> warn;
  private final Optional<Account> account;
  private final Map<Isolation, Isolation> resolved = new EnumMap<>(Isolation.class);

  /** A runner, and where things lie for its runs. */
  public record Sandbox(Runner runner, Commands.Places places) implements AutoCloseable {
    @Override
    public void close() {
      runner.close();
    }
  }

  /**
   * Reads the {@code [sandbox]} settings against this host.
   *
   * @param needed the host's paths that runs must be able to see
   */
  public Sandboxes(WorkFolder work, SweepConfig config, Set<String> needed, Consumer<String> warn) {
    this.work = work;
    this.config = config;
    this.warn = warn;
    boolean ownNetwork = config.sandbox().network() == SweepConfig.Network.PRIVATE;
    this.view = new PrivateView(needed, ownNetwork, config.suite().setup().isPresent());
    this.account = config.sandbox().user().filter(user -> Libc.isRoot()).map(this::account);
  }

  private Account account(String user) {
    return Libc.findAccount(user)
        .orElseThrow(
            () ->
                table()
                    .bad(
                        "user", "there is no user \"" + user + "\"; name one, such as \"nobody\""));
  }

  private Table table() {
    return config.file().root().table("sandbox");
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
    if (asked == Isolation.PRIVATE) {
      throw table()
          .bad(
              "isolation",
              "\"private\" cannot work here ("
                  + why
                  + "); "
                  + REMEDY
                  + ", or use \"auto\" or \"shared\"");
    }
    if (view.ownNetwork()) {
      throw table()
          .bad(
              "network",
              "\"private\" needs private isolation, but runs share one tree ("
                  + why
                  + "); "
                  + (asked == Isolation.SHARED ? "change the isolation" : REMEDY)
                  + ", or use \"host\"");
    }
    if (asked == Isolation.AUTO) {
      warn.accept("no private views here (" + why + "), so runs use the shared tree");
    }
    if (Libc.isRoot() && account.isEmpty() && !resolved.containsValue(Isolation.SHARED)) {
      warn.accept("specs run as root; set sandbox.user to run them as another user");
    }
  }

  /** Whether every run of a config would be in a private view here. */
  public static boolean allPrivate(WorkFolder work, SweepConfig config) {
    return Stream.concat(
                Stream.of(config.sandbox().isolation()),
                config.overrides().stream().flatMap(override -> override.isolation().stream()))
            .noneMatch(Isolation.SHARED::equals)
        && Runner.whyNoView(work, new PrivateView(Set.of(), false, false)).isEmpty();
  }

  /** A folder for files that last only as long as a run. */
  Path spillFolder() {
    return work.path();
  }

  /** A new sandbox for one worker. */
  public Sandbox open(Isolation isolation) {
    return isolation == Isolation.PRIVATE
        ? sandbox(Runner.inView(work, view), PrivateView.TREE, work.tree())
        : sandbox(Runner.onHost(work, account), OsText.of(work.tree()), work.tree());
  }

  /** A sandbox for commands that are not under test, which run as the caller in a tree itself. */
  public static Sandbox forCaller(WorkFolder work, Path tree) {
    return sandbox(Runner.onHost(work), OsText.of(tree), tree);
  }

  private static Sandbox sandbox(Runner runner, String suite, Path hostSuite) {
    return new Sandbox(runner, new Commands.Places(suite, hostSuite, runner.folders()));
  }

  /** Starts to guard the tree for shared runs. */
  SharedTree share(FixtureTree tree) {
    return new SharedTree(tree, account, work.portable());
  }

  /** Ends that: a private view can write only to files that are the caller's. */
  void unshare(SharedTree shared) {
    shared.close();
    if (account.isPresent() && resolved.containsValue(Isolation.PRIVATE)) {
      shared.giveBack(Libc.account());
    }
  }
}
