package dev.specsweep.sweep.testbed.tree;

import static java.util.Objects.requireNonNull;

import dev.specsweep.limits.Folders;
import dev.specsweep.limits.PrivateView;
import dev.specsweep.limits.WorkFolder;
import dev.specsweep.limits.os.Libc;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.limits.os.UserIds;
import dev.specsweep.record.log.StateFolder;
import dev.specsweep.sweep.spec.Listing;
import dev.specsweep.sweep.spec.Rewrites;
import dev.specsweep.sweep.spec.SuiteWatch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The user's own suite as the tree, which private views show without any copy. */
public final class SuiteInPlace implements Tree {
  /** Those that are local, so that the kernel sees every edit. */
  private static final Set<String> WATCHABLE = Set.of("ext4", "xfs", "btrfs", "tmpfs");

  /** A quick spec takes about as long as it does to read this many files. */
  private static final int ENTRIES_FOR_EACH_OF_FEW = 100;

  private final Listing suite;
  private final SuiteWatch watch;
  private final Optional<Listing> added;
  private final StateFolder state;
  private @Nullable String digest;

  private SuiteInPlace(
      Listing suite, SuiteWatch watch, Optional<Listing> added, StateFolder state) {
    this.suite = suite;
    this.watch = watch;
    this.added = added;
    this.state = state;
  }

  /**
   * Whether a suite is large, is being watched, and would look to runs just as its copy does.
   *
   * @param listsFolders whether specs can see the order of a folder's entries
   */
  public static boolean canServe(Listing suite, StateFolder state, boolean listsFolders) {
    if (suite.watch().isEmpty()
        || suite.entries().size() < KeptTree.LEAST_ENTRIES
        || !suite.isPlain()) {
      return false;
    }
    try {
      Map<String, Object> root = Files.readAttributes(suite.root(), "unix:uid,gid,dev");
      String type = Files.getFileStore(suite.root()).type();
      // Only ext4 orders a folder by its names alone, and each one has an order of its own.
      boolean ordersAsACopy =
          type.equals("ext4")
              && Files.getAttribute(Folders.create(state.prepare("")), "unix:dev")
                  .equals(root.get("dev"));
      return WATCHABLE.contains(type)
          && (ordersAsACopy || !listsFolders)
          && Libc.ownIds()
              .equals(
                  new UserIds(
                      (Integer) requireNonNull(root.get("uid")),
                      (Integer) requireNonNull(root.get("gid"))))
          && hidden(suite).stream().noneMatch(name -> name.contains("/"))
          && linksStayInside(suite);
    } catch (IOException e) {
      return false;
    }
  }

  private static Set<String> hidden(Listing suite) {
    Set<String> names = new TreeSet<>(suite.leftOut());
    names.addAll(suite.watch().orElseThrow().own());
    return names;
  }

  private static boolean linksStayInside(Listing suite) throws IOException {
    for (String link : suite.links()) {
      String inACopy = Entry.of(suite, link, requireNonNull(suite.entries().get(link))).content();
      if (inACopy.startsWith("/")
          || !inACopy.equals(OsText.of(Files.readSymbolicLink(suite.path(link))))) {
        return false;
      }
    }
    return true;
  }

  /**
   * Makes a suite that {@linkplain #canServe can serve} a work folder's tree.
   *
   * @param added the files of a folder in the work folder, which lie over the suite
   */
  public static SuiteInPlace in(
      WorkFolder work, Listing suite, Optional<Listing> added, StateFolder state) {
    if (!KeptTree.link(work.tree(), suite.root())) {
      throw new SuiteWatch.NeedsCopy("");
    }
    return new SuiteInPlace(suite, suite.watch().orElseThrow(), added, state);
  }

  @Override
  public Path root() {
    return suite.root();
  }

  @Override
  public String sourceDigest() {
    return digest();
  }

  @Override
  public String sourceMark(int specs) {
    boolean few = specs <= suite.entries().size() / ENTRIES_FOR_EACH_OF_FEW;
    return few && ContentDigest.startsCold(state) && SuiteStamps.areSettled(suite)
        ? SuiteStamps.of(suite)
        : digest();
  }

  /** It is worked out only if it is asked for, since that may take a read of every file. */
  @Override
  public synchronized String digest() {
    if (digest == null) {
      digest = new ContentDigest(suite, added, state, watch::requireUnchanged).hex();
    }
    return digest;
  }

  @Override
  public List<String> outsideTargets() {
    return List.of();
  }

  @Override
  public Set<String> unprotected() {
    return Set.of();
  }

  @Override
  public PrivateView.Over over() {
    return new PrivateView.Over(
        hidden(suite), added.map(files -> String.valueOf(files.root().getFileName())));
  }

  @Override
  public FixtureTree asCopy() {
    throw new SuiteWatch.NeedsCopy("");
  }

  @Override
  public void requireUnchanged() {
    watch.requireUnchanged();
  }

  /** A write through a new hard link or a mapping gives no notice. */
  @Override
  public void verify() {
    Optional<String> rewritten = Rewrites.anyIn(suite);
    watch.requireUnchanged();
    if (rewritten.isPresent()) {
      throw new SuiteWatch.NeedsCopy(rewritten.get());
    }
  }
}
