package dev.specsweep.gates.perf.measure;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.specsweep.limits.Fault;
import dev.specsweep.limits.Folders;
import dev.specsweep.limits.WorkFolder;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.programs.Builds;
import dev.specsweep.programs.Git;
import dev.specsweep.programs.ScratchClone;
import dev.specsweep.record.files.Checksum;
import dev.specsweep.record.files.Digest;
import dev.specsweep.record.text.TextFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/**
 * Exports revisions into the work folder and builds them there, so that the checkout is never
 * touched.
 */
public final class Builder {
  private final PerfProject project;
  private final WorkFolder work;
  private final BooleanSupplier interrupted;
  private int exports;

  public Builder(PerfProject project, WorkFolder work, BooleanSupplier interrupted) {
    this.project = project;
    this.work = work;
    this.interrupted = interrupted;
  }

  /**
   * A revision, with its own build and cases. One from before the plan is built by today's, and has
   * no case.
   */
  public Build revision(String name) {
    String commit = project.git().commit(name);
    Optional<PerfPlan> own = project.planAt(commit);
    ScratchClone clone = export();
    String missing = clone.checkOut(commit, false);
    Path export = clone.git().folder();
    try {
      return build(
          name,
          Optional.of(commit),
          inExport(export, project.folder()),
          own.orElse(project.plan()),
          own.map(PerfPlan::cases).orElse(List.of()));
    } catch (Fault e) {
      throw new Fault(e.getMessage() + missing, e);
    }
  }

  /** The files as they are now. Outside git, or with nothing to build, they are used in place. */
  public Build workingTree() {
    PerfPlan plan = project.plan();
    if (plan.build().isEmpty() || Git.checkoutAround(project.folder()).isEmpty()) {
      return build(Build.WORKING_TREE, Optional.empty(), project.folder(), plan, plan.cases());
    }
    Path export = export().git().folder();
    copyFiles(project.git(), export);
    boolean clean = project.git().output("--no-optional-locks", "status", "--porcelain").isEmpty();
    return build(
        Build.WORKING_TREE,
        project.git().findCommit("HEAD").map(id -> clean ? id : id + "+changes"),
        inExport(export, project.folder()),
        plan,
        plan.cases());
  }

  private void copyFiles(Git git, Path export) {
    for (Path file : git.files("--cached", "--others", "--exclude-standard")) {
      Path copy = inExport(export, file);
      try {
        if (Files.isDirectory(file, NOFOLLOW_LINKS) && Files.exists(file.resolve(".git"))) {
          copyFiles(Git.apart(project.caller(), file), export);
        } else if (Files.exists(file, NOFOLLOW_LINKS) && !Files.isDirectory(file, NOFOLLOW_LINKS)) {
          Folders.create(requireNonNull(copy.getParent()));
          Files.copy(file, copy, NOFOLLOW_LINKS);
        }
      } catch (IOException e) {
        throw Fault.io("copy", file, e);
      }
    }
  }

  private Path checkout() {
    return Git.checkoutAround(project.folder()).orElseThrow();
  }

  /** The exports' paths have one length, since even that can change a program's speed. */
  private ScratchClone export() {
    return ScratchClone.of(
        new Git(project.caller(), checkout()), work.place("revision-" + ++exports));
  }

  private Path inExport(Path export, Path path) {
    return export.resolve(checkout().relativize(path));
  }

  private Build build(
      String name, Optional<String> commit, Path folder, PerfPlan plan, List<PerfPlan.Case> cases) {
    String binary =
        plan.binary()
            .orElseThrow(
                () ->
                    new Fault(
                        "perf.binary is missing; add it under [perf], or name an executable"));
    Set<Path> before = plan.build().isEmpty() ? Set.of() : filesIn(folder);
    String sources =
        digest(
            folder,
            plan.build().stream()
                .flatMap(command -> plan.measured().stream())
                .flatMap(one -> filesIn(OsText.resolve(folder, one)).stream()));
    Optional<String> failure =
        plan.build()
            .flatMap(
                command ->
                    Builds.run(
                        work,
                        command.stream()
                            .map(word -> word.replace("{config}", OsText.of(folder)))
                            .toList(),
                        folder,
                        project.caller(),
                        interrupted));
    Path path = OsText.resolve(folder, binary);
    if (failure.isPresent() || !Files.isRegularFile(path) || !Files.isExecutable(path)) {
      throw new Fault(
          name
              + " does not build; fix that revision, or check perf.build and perf.binary"
              + failure.orElse("\n  there is no executable " + binary));
    }
    // A script only starts what else the build has made.
    boolean isScript =
        plan.build().isPresent()
            && path.toFile().length() < 1 << 20
            && TextFiles.bytes(path).startsWith("#!");
    Stream<Path> products =
        isScript ? filesIn(folder).stream().filter(file -> !before.contains(file)) : Stream.empty();
    return new Build(
        name,
        commit,
        path,
        folder,
        cases,
        plan.build()
            .map(
                command ->
                    new Build.Digests(
                        sources, digest(folder, Stream.concat(Stream.of(path), products)))));
  }

  private static Set<Path> filesIn(Path top) {
    try (Stream<Path> paths = Files.exists(top) ? Files.walk(top) : Stream.empty()) {
      return paths
          .filter(path -> Files.isRegularFile(path) && !OsText.of(path).contains("/.git/"))
          .collect(toSet());
    } catch (IOException e) {
      throw Fault.io("read", top, e);
    }
  }

  private static String digest(Path folder, Stream<Path> files) {
    Digest digest = new Digest();
    files
        .sorted()
        .forEach(file -> digest.add(OsText.of(folder.relativize(file))).add(Checksum.ofAll(file)));
    return digest.hex();
  }
}
