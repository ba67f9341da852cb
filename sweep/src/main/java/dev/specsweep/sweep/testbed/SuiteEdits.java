package dev.specsweep.sweep.testbed;

import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.limits.Cancelled;
import dev.specsweep.limits.Fault;
import dev.specsweep.limits.os.FileStamp;
import dev.specsweep.programs.Git;
import dev.specsweep.sweep.context.Context;
import dev.specsweep.sweep.spec.Listing;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The edits that one command meets while it copies its suite. They must end before a copy is of one
 * moment.
 */
final class SuiteEdits {
  private static final Duration QUIET = Duration.ofMillis(300);
  private static final Duration LONGEST = Duration.ofSeconds(60);

  /** Git also holds its lock while a commit's message is being written. */
  private static final Duration LONGEST_LOCK = Duration.ofSeconds(10);

  private static final int MOST_RESTARTS = 5;

  /** So many files may change again and again, as logs do, without being waited for. */
  private static final int MOST_RESTLESS = 8;

  private final Supplier<Listing> list;
  private final Context context;
  private final Set<String> seen = new HashSet<>();
  private int restarts;

  SuiteEdits(Supplier<Listing> list, Context context) {
    this.list = list;
    this.context = context;
  }

  /** An entry that is no longer as it was listed. */
  Optional<String> since(Listing listed) {
    try {
      return firstBetween(listed, list.get());
    } catch (Fault e) {
      return Optional.of(".");
    }
  }

  /** Lists the suite after an edit, once it has been still for a moment. */
  Listing onceStill(Path root, String edit) {
    if (++restarts > MOST_RESTARTS) {
      throw endless(edit);
    }
    if (restarts == 1) {
      context
          .warn()
          .accept(
              describe(edit)
                  + " changed while the suite was being read, so it is copied again once it is still");
    }
    Optional<Path> lock = Git.lockAround(root);
    long start = System.nanoTime();
    LockSupport.parkNanos(QUIET.toNanos());
    for (Listing before = list.get(); !context.interrupt().getAsBoolean(); ) {
      LockSupport.parkNanos(QUIET.toNanos());
      Listing now = list.get();
      Optional<String> edited = firstBetween(before, now);
      long waited = System.nanoTime() - start;
      if (edited.isEmpty()
          && (waited > LONGEST_LOCK.toNanos() || lock.filter(Files::exists).isEmpty())) {
        return now;
      }
      if (edited.isPresent() && waited > LONGEST.toNanos()) {
        throw endless(edited.get());
      }
      before = now;
    }
    throw new Cancelled();
  }

  private Optional<String> firstBetween(Listing before, Listing after) {
    Map<String, FileStamp> then = before.entries();
    Map<String, FileStamp> now = after.entries();
    if (then.equals(now)) {
      return Optional.empty();
    }
    List<String> edited =
        Stream.concat(then.keySet().stream(), now.keySet().stream())
            .filter(name -> !isAlike(then.get(name), now.get(name)))
            .distinct()
            .toList();
    boolean isNews = seen.addAll(edited) || edited.size() > MOST_RESTLESS;
    return isNews ? Optional.of(edited.get(0)) : Optional.empty();
  }

  /** A folder's times move with files that come and go unlisted, such as the record. */
  private static boolean isAlike(@Nullable FileStamp a, @Nullable FileStamp b) {
    return a != null && b != null && (a.isFolder() ? a.mode() == b.mode() : a.equals(b));
  }

  private static String describe(String name) {
    return name.equals(".") ? "a folder" : Escapes.escape(name);
  }

  private static Fault endless(String name) {
    return new Fault(
        "the suite keeps changing, last in "
            + describe(name)
            + ", so no copy of it would be of one moment; let what writes there finish, or narrow suite.root");
  }
}
