package dev.specsweep.gates.perf.measure;

import dev.specsweep.limits.Fault;
import dev.specsweep.programs.Git;
import dev.specsweep.record.files.Digest;
import dev.specsweep.record.host.Caller;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * An interpreter that is ready to be measured.
 *
 * @param name what the user called it
 * @param commit the commit that it was built from here, if it was
 * @param digests of its measured files and of what was built from those, if it was built here
 * @param folder what {@code {config}} means for its cases
 */
public record Build(
    String name,
    Optional<String> commit,
    Path binary,
    Path folder,
    List<PerfPlan.Case> cases,
    Optional<Digests> digests) {
  record Digests(String sources, String products) {}

  public static final String WORKING_TREE = "the working tree";

  /** What a user names: an executable, or else a revision, or else a program on PATH. */
  public static Build named(String name, PerfProject project, Builder builder) {
    Path path = project.caller().resolve(name);
    if (Files.isRegularFile(path)) {
      return ofFile(name, project);
    }
    boolean isRevision =
        Git.checkoutAround(project.folder()).isPresent()
            && project.git().findCommit(name).isPresent();
    if (!isRevision && project.caller().find(name, project.caller().searchPath()).isEmpty()) {
      throw new Fault(
          "\"" + name + "\" is neither an executable nor a revision; check the name, or fetch it");
    }
    return isRevision ? builder.revision(name) : ofFile(name, project);
  }

  /** An executable, by its path or on PATH, with today's cases. */
  public static Build ofFile(String name, PerfProject project) {
    Caller caller = project.caller();
    Path path =
        Files.isRegularFile(caller.resolve(name)) || name.contains("/")
            ? caller.resolve(name)
            : caller.find(name, caller.searchPath()).orElse(caller.resolve(name));
    if (!Files.isRegularFile(path) || !Files.isExecutable(path)) {
      throw new Fault(name + " is not an executable file; build it, or run chmod +x on it");
    }
    return new Build(
        name, Optional.empty(), path, project.folder(), project.plan().cases(), Optional.empty());
  }

  /** This build with only the cases whose names pass a test. */
  public Build only(Predicate<String> names) {
    return new Build(
        name,
        commit,
        binary,
        folder,
        cases.stream().filter(one -> names.test(one.name())).toList(),
        digests);
  }

  /** Whether other sources gave the very same program, as they do when two builds share a cache. */
  public boolean mayBeStaleBeside(Build other) {
    return digests
        .flatMap(
            ours ->
                other.digests.filter(
                    theirs ->
                        !ours.sources.equals(theirs.sources)
                            && ours.products.equals(theirs.products)))
        .isPresent();
  }

  public long size() {
    try {
      return Files.size(binary);
    } catch (IOException e) {
      throw Fault.io("read", binary, e);
    }
  }

  /** What a result says of it. */
  public PerfJson.Binary json() {
    return new PerfJson.Binary(name, commit.orElse(null), Digest.ofFile(binary), size());
  }
}
