package dev.specsweep.sweep.config;

import dev.specsweep.record.host.Caller;
import dev.specsweep.record.store.RecordFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Finds the config's file. */
public final class ConfigSearch {
  private ConfigSearch() {}

  /** The file that {@code -c} means: a folder stands for the config in it. */
  public static Path named(Caller caller, String given) {
    Path path = caller.resolve(given);
    return Files.isDirectory(path) || given.endsWith("/") ? path.resolve(ConfigFile.NAME) : path;
  }

  /**
   * The config in the caller's folder, or else in the nearest one above. The search ends at the top
   * of a checkout or beside a record, and takes no file of another owner than the folder's, since a
   * config can run commands.
   */
  public static Path nearest(Caller caller) {
    Path start = caller.folder();
    for (Path folder = start; folder != null; folder = folder.getParent()) {
      Path file = folder.resolve(ConfigFile.NAME);
      if (Files.exists(file) && (folder.equals(start) || hasOwnerOf(file, start))) {
        return file;
      }
      if (Files.exists(folder.resolve(".git"))
          || RecordFolder.isRecord(
              folder.resolve(RecordFolder.DEFAULT).resolve(RecordFolder.VERDICTS))) {
        break;
      }
    }
    return start.resolve(ConfigFile.NAME);
  }

  private static boolean hasOwnerOf(Path file, Path folder) {
    try {
      return Files.getOwner(file).equals(Files.getOwner(folder));
    } catch (IOException e) {
      return false;
    }
  }
}
