package dev.specsweep.sweep.command;

import dev.specsweep.gates.git.Git;
import dev.specsweep.limits.os.Caller;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.store.RecordFolder;
import dev.specsweep.record.store.RecordFormat;
import dev.specsweep.record.store.SweepRecord;
import dev.specsweep.record.text.TextFiles;
import dev.specsweep.sweep.config.ConfigFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Supplier;

/** Finds a record by what a user calls it: a file, a folder or a git revision. */
public final class RecordSource {
  private RecordSource() {}

  /** The record's folder: the config's, or without one the default. */
  public static RecordFolder folder(Caller caller, Optional<ConfigFile> config) {
    return config
        .map(ConfigFile::record)
        .orElseGet(
            () -> new RecordFolder(caller.resolve(RecordFolder.DEFAULT), RecordFolder.DEFAULT));
  }

  /**
   * Reads a record; without a name, the project's own. The config is asked for only if it is
   * needed.
   */
  public static SweepRecord read(
      Optional<String> given, Caller caller, Supplier<Optional<ConfigFile>> config) {
    if (given.isEmpty()) {
      return folder(caller, config.get()).require();
    }
    String name = given.get();
    Path path = caller.resolve(name);
    if (Files.exists(path.resolve(RecordFolder.VERDICTS))) {
      return new RecordFolder(path, name).require();
    }
    if (Files.exists(path) && !Files.isDirectory(path)) {
      return RecordFolder.readFile(path, name);
    }
    Optional<ConfigFile> file = config.get();
    Path base = file.map(ConfigFile::folder).orElse(caller.folder());
    String object =
        name.contains(":")
            ? name
            : name + ":./" + OsText.of(base.relativize(folder(caller, file).verdicts()));
    byte[] blob =
        new Git(caller, base)
            .blob(
                object,
                "\"" + name + "\" is neither a record nor a revision that has one",
                "check the name, or give the config with -c");
    return RecordFormat.parse(TextFiles.decode(blob), object);
  }
}
