package dev.specsweep.limits;

import dev.specsweep.limits.os.Os;
import dev.specsweep.limits.os.OsText;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * How a read-only host is kept so without a private view: by Landlock on Linux, and by a sandbox
 * profile on macOS.
 *
 * @param refused what a probe has seen it refuse
 */
public record Confinement(WorkFolder work, Set<Act> refused) {
  /** What a run may try to do to the host. */
  public enum Act {
    WRITE,
    TRUNCATE,
    SIGNAL
  }

  static Confinement probe(WorkFolder work) {
    try {
      Helper probe =
          work.helper().start(List.of("probe", OsText.of(work.place("probe"))), Helper.newInbox());
      probe.hangUp();
      probe.reap();
      return new Confinement(work, probe.refused());
    } catch (HelperLost | Helper.Refusal e) {
      return new Confinement(work, Set.of());
    }
  }

  public boolean works() {
    return refused.contains(Act.WRITE);
  }

  /** The real paths of those that stay writable, since tmpfile and its like ignore TMPDIR. */
  public static List<Path> tempFolders() {
    List<Path> folders = new ArrayList<>();
    for (String name :
        List.of("/tmp", "/var/tmp", Os.CURRENT == Os.MACOS ? "/var/folders" : "/dev/shm")) {
      try {
        folders.add(Path.of(name).toRealPath());
      } catch (IOException e) {
        // This host lacks it.
      }
    }
    return folders;
  }

  /** All that a confined run can write to. */
  List<String> writable(List<Path> given) {
    return Stream.of(tempFolders(), List.of(work.path()), given)
        .flatMap(List::stream)
        .map(OsText::of)
        .toList();
  }

  /** The words of a command that runs a script under it, on the caller's descriptors. */
  public List<String> shell(String script, List<Path> given) {
    List<String> words = new ArrayList<>(List.of(OsText.of(work.helper().path()), "shell", script));
    words.addAll(writable(given));
    return words;
  }
}
