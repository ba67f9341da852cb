package dev.specsweep.sweep.cli;

import static java.util.Objects.requireNonNull;

import dev.specsweep.limits.Fault;
import dev.specsweep.limits.Folders;
import dev.specsweep.record.files.RealPaths;
import dev.specsweep.record.host.Caller;
import dev.specsweep.record.store.RecordFolder;
import dev.specsweep.sweep.command.ledger.RecordSource;
import dev.specsweep.sweep.config.ConfigFile;
import dev.specsweep.sweep.project.Project;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A file that a flag names for a command to write. */
final class OutputFile {
  private OutputFile() {}

  /**
   * Makes sure, before the work and not after it, that the file has somewhere to go and replaces
   * nothing vital.
   */
  static Optional<Path> named(
      String flag, @Nullable String name, Caller caller, Optional<ConfigFile> config) {
    if (name == null) {
      return Optional.empty();
    }
    Path file = caller.resolve(name);
    List<ConfigFile> subjects = config.map(ConfigFile::subjects).orElse(List.of());
    Stream<Path> vital =
        Stream.concat(
            Stream.concat(
                    Stream.of(RecordSource.folder(caller, config)),
                    subjects.stream().map(ConfigFile::record))
                .flatMap(RecordFolder::files),
            Stream.of(caller.resolve(config.map(ConfigFile::name).orElse(ConfigFile.NAME))));
    if (Files.isDirectory(file)
        || vital.anyMatch(
            path -> RealPaths.isSame(path, file) || path.normalize().equals(file.normalize()))
        || RecordFolder.isRecord(file)
        || name.matches("(?is)(.*/)?verdicts\\.[^/]*tsv")) {
      throw new Fault(
          flag + ": " + name + " is a folder, the record or the config; name another file");
    }
    if (Files.isRegularFile(file)
        && subjects.stream().anyMatch(it -> it.hasSuite() && Project.of(caller, it).reads(file))) {
      throw new Fault(
          flag + ": " + name + " is a spec, or another file that a sweep reads; name another file");
    }
    Folders.create(requireNonNull(file.getParent()));
    return Optional.of(file);
  }
}
