package dev.specsweep.limits;

import dev.specsweep.limits.os.OsText;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.util.Map;

/** A reason why there is no answer. The message is for the user, and ends with the remedy. */
public class Fault extends RuntimeException {
  private static final long serialVersionUID = 1;

  private static final Map<String, String> REMEDIES =
      Map.of(
          "Read-only", "; name a place on a writable disk",
          "Is a directory", "; name a file",
          "Not a directory", "; a file is in the way, so move it",
          "too long", "; use a shorter name",
          "levels of symbolic", "; remove the loop of links",
          "open files", "; use fewer workers, or raise ulimit -n",
          "not permitted", "; check its owner, and its folder's");

  public Fault(String message) {
    super(message);
  }

  public Fault(String message, Throwable cause) {
    super(message, cause);
  }

  /** A failed file operation, as in {@code io("write", file, e)}. */
  public static Fault io(String action, Path path, IOException cause) {
    return new Fault("cannot " + action + " " + OsText.of(path) + ": " + explain(cause), cause);
  }

  private static String explain(IOException e) {
    if (e instanceof NoSuchFileException) {
      return "no such file or folder; check the path";
    }
    if (e instanceof AccessDeniedException) {
      return "permission denied; check its owner and mode, and its folder's";
    }
    if (e instanceof FileAlreadyExistsException || e instanceof NotDirectoryException) {
      return "a file is in the way; move it";
    }
    String reason =
        String.valueOf(
            e instanceof FileSystemException f && f.getReason() != null
                ? f.getReason()
                : e.getMessage());
    boolean full = reason.contains("No space") || reason.contains("quota");
    if (full) {
      return reason + "; free some disk space and try again";
    }
    return reason
        + REMEDIES.entrySet().stream()
            .filter(known -> reason.contains(known.getKey()))
            .map(Map.Entry::getValue)
            .findFirst()
            .orElse("; check the path, and the disk that it is on");
  }
}
