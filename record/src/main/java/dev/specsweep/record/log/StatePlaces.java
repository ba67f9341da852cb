package dev.specsweep.record.log;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.specsweep.limits.Fault;
import dev.specsweep.limits.Folders;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.limits.os.ProcFiles;
import dev.specsweep.record.files.Digest;
import dev.specsweep.record.host.Caller;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Objects;
import java.util.stream.Stream;

/** Which folders will do for the state, where it cannot lie beside the config. */
final class StatePlaces {
  private StatePlaces() {}

  static boolean canWrite(Path folder) {
    return Stream.iterate(folder, Objects::nonNull, Path::getParent)
        .filter(Files::exists)
        .findFirst()
        .filter(Files::isWritable)
        .isPresent();
  }

  /** Others can write in a temp folder, so the state's own must be this user's alone. */
  static Path inTemp(String name, Caller caller) {
    String user = System.getProperty("user.name");
    Path folder =
        caller
            .resolve(caller.environment().getOrDefault("TMPDIR", "/tmp"))
            .resolve("specsweep." + name + "." + new Digest().add(user).hex().substring(0, 8));
    try {
      if (Files.notExists(folder, NOFOLLOW_LINKS)) {
        Files.createDirectory(
            folder,
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
      }
      if (Files.isDirectory(folder, NOFOLLOW_LINKS)
          && (user.equals("?") || Files.getOwner(folder).getName().equals(user))) {
        return folder;
      }
    } catch (IOException e) {
      // The message below gives the remedy.
    }
    throw new Fault(
        "there is no folder for logs, as the config's and the cache are read-only; set "
            + StateFolder.VARIABLE
            + " to a writable one");
  }

  /** Things in the state folder get deleted, so one that holds the user's files is refused. */
  static Path requireOurs(Path folder) {
    try {
      if (Files.exists(folder)
          && !ProcFiles.read(OsText.of(folder.resolve(".gitignore"))).equals("*\n")
          && Folders.list(folder).stream()
              .anyMatch(
                  entry ->
                      !entry.endsWith("lost+found")
                          && !(entry.endsWith(".gitignore") && entry.toFile().length() <= 2))) {
        throw new Fault(
            StateFolder.VARIABLE
                + ": "
                + OsText.of(folder)
                + " holds other files than specsweep's; name an empty or new folder");
      }
    } catch (IOException e) {
      throw Fault.io("use as " + StateFolder.VARIABLE, folder, e);
    }
    return folder;
  }
}
