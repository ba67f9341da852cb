package dev.specsweep.programs;

import dev.specsweep.limits.Folders;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.text.TextFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A repository in which to check out another's revisions. It borrows that one's objects and
 * settings, and never writes there. {@code git clone --shared} would lose what a partial or a
 * shallow clone knows of its missing objects.
 */
public record ScratchClone(Git source, Git git) {
  /** Makes one with no files yet, unless the folder is one already. */
  public static ScratchClone of(Git source, Path folder) {
    Git git = Git.apart(source.caller(), Folders.create(folder));
    if (Files.notExists(folder.resolve(".git"))) {
      Path theirs = ask(source, "--git-common-dir");
      Path own = folder.resolve(".git");
      git.output(
          "-c",
          "init.defaultRefFormat=files",
          "init",
          "--quiet",
          "--template=",
          "--object-format=" + source.output("rev-parse", "--show-object-format").strip());
      TextFiles.write(
          Folders.create(own.resolve("objects/info")).resolve("alternates"),
          OsText.of(theirs.resolve("objects")) + "\n");
      // A build may ask `git describe` for its version.
      TextFiles.write(
          own.resolve("packed-refs"),
          source.output("for-each-ref", "--format=%(objectname) %(refname)", "refs/tags"));
      if (Files.exists(theirs.resolve("shallow"))) {
        TextFiles.write(own.resolve("shallow"), TextFiles.bytes(theirs.resolve("shallow")));
      }
      TextFiles.write(
          own.resolve("config"),
          TextFiles.bytes(own.resolve("config"))
              + """
      [include]
      path = %s
      [core]
      bare = false
      sparseCheckout = false
      fsmonitor = false
      hooksPath = .git/hooks
      [submodule]
      recurse = false
      [gc]
      auto = 0
      [maintenance]
      auto = false
      """
                  .formatted(
                      "\""
                          + OsText.of(theirs.resolve("config")).replaceAll("[\"\\\\]", "\\\\$0")
                          + "\""));
    }
    return new ScratchClone(source, git);
  }

  private static Path ask(Git git, String option) {
    return OsText.resolve(git.folder(), git.output("rev-parse", option).replaceFirst("\n$", ""));
  }

  /** Checks a commit out, with its submodules. */
  public void checkOut(String commit, boolean clean) {
    git.output("checkout", "--quiet", "--force", "--detach", commit);
    if (clean) {
      git.output("clean", "-qffdx");
    }
    for (String entry :
        git.attempt(
                "config", "-z", "--file", ".gitmodules", "--get-regexp", "^submodule\\..*\\.path$")
            .orElse("")
            .split("\0", 0)) {
      String[] parts = entry.split("\\.path\n", 2);
      if (parts.length == 2) {
        checkOutSubmodule(parts[0].substring("submodule.".length()), parts[1], clean);
      }
    }
  }

  private void checkOutSubmodule(String name, String path, boolean clean) {
    Optional<String> commit = pinned(git, path);
    if (commit.isEmpty()) {
      return;
    }
    Optional<Path> repository =
        Stream.of(
                OsText.resolve(source.folder(), path + "/.git"),
                OsText.resolve(ask(source, "--git-dir"), "modules/" + name))
            .filter(Files::exists)
            .findFirst();
    if (repository.isPresent()) {
      ScratchClone inner =
          of(
              Git.apart(
                  source.caller(),
                  repository.get().endsWith(".git")
                      ? OsText.resolve(source.folder(), path)
                      : repository.get()),
              OsText.resolve(git.folder(), path));
      if (inner.git.findCommit(commit.get()).isEmpty()) {
        inner.git.output("fetch", "--quiet", "origin", commit.get());
      }
      inner.checkOut(commit.get(), clean);
    } else if (pinned(source, path).isEmpty()) {
      // Only older revisions have it. One that the user has and left empty is not needed.
      git.output("submodule", "--quiet", "update", "--init", "--recursive", "--force", "--", path);
    }
  }

  /** The commit that the checked-out revision has at a submodule's path. */
  private static Optional<String> pinned(Git git, String path) {
    return git.attempt("ls-tree", "HEAD", "--", path)
        .filter(line -> line.startsWith("160000 "))
        .map(line -> line.split("\\s", 4)[2]);
  }
}
