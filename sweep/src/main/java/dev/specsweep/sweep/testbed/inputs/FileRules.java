package dev.specsweep.sweep.testbed.inputs;

import dev.specsweep.programs.Git;
import dev.specsweep.record.files.RealPaths;
import dev.specsweep.record.log.StateFolder;
import dev.specsweep.sweep.config.SweepConfig;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Tells inputs from what only lies beside them. */
final class FileRules {
  /**
   * A config may name a file or folder for runs to write in. Such names are taken for that, unless
   * they are inputs.
   */
  private static final Pattern LIKE_A_LOG =
      Pattern.compile(
          "[^.]*|.*\\.(?:log|txt|out|err|csv|tsv|jsonl|lock|pid|tmp|gcda|profraw|sw[a-p])|.*~");

  /** What tools write beside their sources. */
  private static final Set<String> NEVER = Set.of(".git", StateFolder.NAME, "__pycache__");

  private final SweepConfig config;
  private final Path project;
  private final Set<Path> own;
  private final Set<Path> certain = new HashSet<>();

  FileRules(SweepConfig config) {
    this.config = config;
    this.project = Git.checkoutAround(config.file().folder()).orElse(config.file().folder());
    this.own =
        new HashSet<>(List.of(config.file().recordRoot().path(), config.file().state().path()));
  }

  /** Notes files and folders that are inputs, whatever their names. */
  void areCertain(Collection<Path> paths) {
    certain.addAll(paths);
  }

  boolean isCertain(Path file) {
    return certain.stream().anyMatch(file::startsWith);
  }

  boolean mayBeALog(Path file) {
    return LIKE_A_LOG.matcher(String.valueOf(file.getFileName())).matches()
        && !Files.isExecutable(file)
        && !isCertain(file);
  }

  /**
   * Whether a file that is new in a folder is named as runs name theirs: with a pid or a time, or
   * as bytecode.
   */
  static boolean mayBeAnOutput(Path file) {
    return String.valueOf(file.getFileName()).matches(".*(\\d{3}.*|\\.py[co])");
  }

  private static boolean isOfATool(Path path) {
    String name = String.valueOf(path.getFileName());
    return NEVER.contains(name)
        || (name.startsWith(".") && Files.exists(path.resolve("CACHEDIR.TAG")));
  }

  boolean isWritable(Path path) {
    return config.sandbox().writable().stream().anyMatch(path::startsWith);
  }

  /** Whether every machine that sweeps the project should have it, and have it the same. */
  boolean isOfTheProject(Path path) {
    return path.startsWith(project);
  }

  /** Such a folder is the user's to work in. */
  boolean holdsTheConfig(Path folder) {
    return config.file().folder().startsWith(RealPaths.real(folder));
  }

  /**
   * Which paths count below a folder. The suite has a digest of its own, unless it is that very
   * folder.
   */
  Predicate<Path> below(Path folder) {
    return path ->
        !isOfATool(path)
            && !own.contains(path)
            && !isWritable(path)
            && (path.equals(folder) || !path.equals(config.suite().root()));
  }
}
