package dev.specsweep.sweep.config;

import dev.specsweep.limits.Fault;
import dev.specsweep.limits.Folders;
import dev.specsweep.record.files.RealPaths;
import dev.specsweep.record.host.Caller;
import dev.specsweep.record.text.TextFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Finds other configs that write the same record, whose rows would replace this one's. */
public final class RivalConfigs {
  private RivalConfigs() {}

  /** A warning for each, among the configs beside this one and around its record. */
  public static List<String> warnings(List<ConfigFile> subjects, Caller caller) {
    ConfigFile own = subjects.get(0);
    Set<Path> candidates = new TreeSet<>(entries(own.folder()));
    for (Path entry : entries(RealPaths.real(own.recordRoot().path().resolve("..").normalize()))) {
      candidates.addAll(List.of(entry, entry.resolve(ConfigFile.NAME)));
    }
    List<String> warnings = new ArrayList<>();
    for (Path file : candidates) {
      if (file.toString().endsWith(".toml")
          && Files.isRegularFile(file)
          && !RealPaths.isSame(file, caller.resolve(own.name()))) {
        Set<Path> theirs = records(file, caller);
        subjects.stream()
            .map(ConfigFile::record)
            .filter(record -> theirs.contains(RealPaths.real(record.path())))
            .findFirst()
            .ifPresent(
                record ->
                    warnings.add(
                        caller.show(file)
                            + " writes "
                            + record.verdictsName()
                            + " too, so each replaces the other's rows; give each its own record.dir, or make them [subjects.NAME] of one config"));
      }
    }
    return warnings;
  }

  private static List<Path> entries(Path folder) {
    try {
      return Folders.list(folder);
    } catch (IOException e) {
      return List.of();
    }
  }

  private static Set<Path> records(Path file, Caller caller) {
    try {
      if (!TextFiles.read(file, "", TomlFile.LARGEST).contains("subject")) {
        return Set.of();
      }
      return ConfigFile.read(caller, file).subjects().stream()
          .filter(other -> !other.subjectTable().keys().isEmpty())
          .map(other -> RealPaths.real(other.record().path()))
          .collect(Collectors.toSet());
    } catch (Fault notAConfig) {
      return Set.of();
    }
  }
}
