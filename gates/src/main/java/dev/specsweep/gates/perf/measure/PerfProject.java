package dev.specsweep.gates.perf.measure;

import static java.util.Objects.requireNonNull;

import dev.specsweep.limits.os.OsText;
import dev.specsweep.programs.Git;
import dev.specsweep.record.host.Caller;
import dev.specsweep.record.text.TextFiles;
import java.nio.file.Path;
import java.util.Optional;

/**
 * A config with a plan, and the way to read the one that another revision has in its place.
 *
 * @param file the config, in a folder that is a real path
 */
public record PerfProject(Caller caller, Path file, PerfPlan plan, PerfPlan.Reader reader) {
  public Path folder() {
    return requireNonNull(file.getParent());
  }

  public Git git() {
    return new Git(caller, folder());
  }

  /** The plan that a commit has, if it has one. */
  public Optional<PerfPlan> planAt(String commit) {
    String object = commit + ":./" + file.getFileName();
    return git()
        .attempt("cat-file", "blob", object)
        .flatMap(
            text ->
                reader.read(
                    TextFiles.decode(OsText.encode(text)),
                    commit.substring(0, 12) + ":" + file.getFileName()));
  }
}
