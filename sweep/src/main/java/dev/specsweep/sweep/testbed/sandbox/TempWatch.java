package dev.specsweep.sweep.testbed.sandbox;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.specsweep.limits.Confinement;
import dev.specsweep.limits.Folders;
import dev.specsweep.limits.WorkFolder;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.log.RunLog;
import dev.specsweep.record.log.StateFolder;
import dev.specsweep.sweep.os.Inotify;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.LongPredicate;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Watches the host's temp folders for names that two runs could share. A name that was made up for
 * one run, as by mkstemp, is none of those.
 */
final class TempWatch {
  /** A temp folder can hold anything, so only this many entries are searched for more folders. */
  private static final int MOST_SEARCHED = 2000;

  private static final int MOST_REMEMBERED = 100_000;

  /** A pid, a form that a well-known library makes, or six letters and digits that are no word. */
  private static final Pattern RANDOM =
      Pattern.compile(
          "\\d{3}|\\.\\p{Alnum}{6}$|^(?:tmp\\w{8}|tmp\\.\\w{10}|(?:lua_|cc)\\w{6,}|sem\\.mp-\\w{8})\\b"
              + "|(?<!\\p{Alnum})(?!(?:[A-Z]?[a-z]++\\d{0,2}+|[A-Z]++)(?!\\p{Alnum}))\\p{Alnum}{6}");

  private final Inotify notices;
  private final List<Path> exempt;
  private final List<Path> roots = Confinement.tempFolders();

  /** When each name was first made, by {@link System#nanoTime}. */
  private final Map<Path, Long> made = new HashMap<>();

  private boolean saw;

  private TempWatch(Inotify notices, List<Path> exempt) {
    this.notices = notices;
    this.exempt = exempt;
    watch(roots);
  }

  /** Empty where the system gives no notices. What is exempt is meant to be shared. */
  static Optional<TempWatch> open(List<Path> exempt) {
    return Inotify.open().map(notices -> new TempWatch(notices, exempt));
  }

  private void watch(List<Path> tops) {
    Deque<Path> paths = new ArrayDeque<>(tops);
    for (int searched = 0; searched < MOST_SEARCHED && !paths.isEmpty(); searched++) {
      Path path = paths.remove();
      if (Files.isDirectory(path, NOFOLLOW_LINKS) && !isExempt(path)) {
        notices.watchEntries(path, OsText.of(path));
        try {
          paths.addAll(searched + paths.size() < MOST_SEARCHED ? Folders.list(path) : List.of());
        } catch (IOException e) {
          // It is gone, or another user's.
        }
      }
    }
  }

  /** Work folders, state folders and logs are written by sweeps themselves. */
  private boolean isExempt(Path path) {
    String name = OsText.of(path);
    return name.endsWith(WorkFolder.SUFFIX)
        || name.endsWith("/" + StateFolder.NAME)
        || name.endsWith("/.git")
        || exempt.stream().anyMatch(path::startsWith)
        || Stream.iterate(path, Objects::nonNull, Path::getParent)
            .anyMatch(above -> Files.exists(above.resolve(RunLog.MEASUREMENTS)));
  }

  /**
   * Whether such a name has been made, written or removed since the last call.
   *
   * @param isSpelt whether the config or a running spec spells out a name
   * @param isPast whether a time lies before the start of every run that is going on
   */
  boolean sawFixedName(Predicate<String> isSpelt, LongPredicate isPast) {
    saw = false;
    boolean whole =
        notices.drain(
            (folder, name, change) -> {
              Path path = OsText.resolve(OsText.path(folder), name);
              if (!name.isEmpty()
                  && (recurs(path, change, isPast) || isFixed(path, isSpelt))
                  && !isExempt(path)) {
                saw = true;
                watch(change == Inotify.Change.MADE ? List.of(path) : List.of());
              }
            });
    return saw || !whole;
  }

  /** Whether an entry of a temp folder is written again, after the run that made it has ended. */
  private boolean recurs(Path path, Inotify.Change change, LongPredicate isPast) {
    if (change == Inotify.Change.OTHER || !roots.contains(path.getParent())) {
      return false;
    }
    if (made.size() == MOST_REMEMBERED) {
      made.clear();
    }
    if (change == Inotify.Change.MADE) {
      made.putIfAbsent(path, System.nanoTime());
    }
    Long when = made.get(path);
    return when == null || isPast.test(when);
  }

  private static boolean isFixed(Path path, Predicate<String> isSpelt) {
    return Stream.of(OsText.of(path).split("/", -1))
        .filter(name -> RANDOM.matcher(name).find())
        .allMatch(isSpelt);
  }

  void close() {
    notices.close();
  }
}
