package dev.specsweep.sweep.project;

import dev.specsweep.limits.Folders;
import dev.specsweep.limits.os.FileStamp;
import dev.specsweep.record.files.RealPaths;
import dev.specsweep.record.host.Caller;
import dev.specsweep.sweep.config.Placeholders;
import dev.specsweep.sweep.config.SourceGlob;
import dev.specsweep.sweep.config.SweepConfig;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Consumer;

/** The files that {@code subject.sources} names. */
public record SubjectSources(SweepConfig config) {
  private List<SourceGlob> globs() {
    return config.subject().sources();
  }

  /**
   * Whether sources are looked for in a folder below a glob's base. Tools' own folders can be huge.
   */
  public boolean searches(Path folder) {
    return globs().stream().anyMatch(glob -> glob.mayMatchBelow(folder))
        && !String.valueOf(folder.getFileName())
            .matches("\\..*|node_modules|CMakeFiles|__pycache__")
        && Files.notExists(folder.resolve("CACHEDIR.TAG"))
        && !RealPaths.real(folder).equals(config.suite().root())
        && !folder.equals(config.file().recordRoot().path());
  }

  /**
   * Whether a path is a source, or would be one. A spec is none, unless a glob begins in the suite.
   */
  public boolean includes(Path path) {
    Path suite = config.suite().root();
    boolean inSuiteApart = path.startsWith(suite) && !config.file().folder().startsWith(suite);
    return globs().stream()
        .anyMatch(glob -> glob.matches(path) && (!inSuiteApart || glob.base().startsWith(suite)));
  }

  /** Lists them, also behind linked folders, and tells of each folder just before it is read. */
  public SortedSet<Path> list(Consumer<Path> entering) {
    SortedSet<Path> files = new TreeSet<>();
    globs().stream()
        .map(SourceGlob::base)
        .distinct()
        .forEach(base -> collect(base, new HashSet<>(), files, entering));
    return files;
  }

  /** No link is followed to one of the folders above, which would be a loop. */
  private void collect(Path folder, Set<Path> above, Set<Path> files, Consumer<Path> entering) {
    Path real = RealPaths.real(folder);
    if (!above.add(real)) {
      return;
    }
    try {
      entering.accept(folder);
      for (Path entry : Folders.list(folder)) {
        if (Files.isDirectory(entry)) {
          if (searches(entry)) {
            collect(entry, above, files, entering);
          }
        } else if (includes(entry) && Files.isRegularFile(entry)) {
          files.add(entry);
        }
      }
    } catch (IOException e) {
      // A folder that is missing holds none.
    }
    above.remove(real);
  }

  /** Signs, after a build, that the program may not be made of these files. */
  public List<String> warnings(Caller caller) {
    SortedSet<Path> files = list(folder -> {});
    List<String> warnings = new ArrayList<>();
    globs().stream()
        .filter(glob -> files.stream().noneMatch(glob::matches))
        .forEach(
            glob ->
                warnings.add(
                    config.file().name()
                        + ": in subject.sources, "
                        + caller.show(glob.base())
                        + " has no file \""
                        + glob.rest()
                        + "\"; globs start from this file's folder"));
    config.subject().steps().stream()
        .map(step -> step.command().program())
        .filter(
            word ->
                config.subject().build().isPresent()
                    && word.contains("/")
                    && !Placeholders.variesByRun(word))
        .findFirst()
        .map(config.file()::resolve)
        .ifPresent(
            program ->
                files.stream()
                    .filter(file -> looksOlderThan(file, program))
                    .findFirst()
                    .ifPresent(
                        file ->
                            warnings.add(
                                caller.show(file)
                                    + " was replaced after "
                                    + caller.show(program)
                                    + " was built, but has an older date, so the build may have missed it; touch it")));
    return warnings;
  }

  private static boolean looksOlderThan(Path source, Path program) {
    try {
      FileStamp built = FileStamp.ofTarget(program);
      FileStamp stamp = FileStamp.ofTarget(source);
      return stamp.changedNanos() > built.changedNanos()
          && stamp.modifiedNanos() < built.modifiedNanos();
    } catch (IOException e) {
      return false;
    }
  }
}
