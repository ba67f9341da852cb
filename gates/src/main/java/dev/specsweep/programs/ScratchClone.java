package dev.specsweep.programs;

import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.limits.Folders;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.text.TextFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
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

  /**
   * Checks a commit out, with those of its submodules that the source has. It fetches none.
   *
   * @return a line for a message about a failed build, if some are missing, and else nothing
   */
  public String checkOut(String commit, boolean clean) {
    List<String> missing = checkOut(commit, clean, "");
    return missing.isEmpty()
        ? ""
        : "\n  it was built without the submodule "
            + Escapes.printable(String.join(" and ", missing))
            + ", as this checkout lacks that commit of it; if the build needs it, fetch it into the checkout";
  }

  private List<String> checkOut(String commit, boolean clean, String prefix) {
    git.output("checkout", "--quiet", "--force", "--detach", commit);
    if (clean) {
      git.output("clean", "-qffdx");
    }
    List<String> missing = new ArrayList<>();
    for (String entry :
        git.attempt(
                "config", "-z", "--file", ".gitmodules", "--get-regexp", "^submodule\\..*\\.path$")
            .orElse("")
            .split("\0", 0)) {
      String[] parts = entry.split("\\.path\n", 2);
      if (parts.length == 2) {
        pinned(parts[1])
            .ifPresent(
                id ->
                    missing.addAll(
                        checkOutSubmodule(
                            parts[0].substring("submodule.".length()),
                            parts[1],
                            id,
                            clean,
                            prefix)));
      }
    }
    return missing;
  }

  private List<String> checkOutSubmodule(
      String name, String path, String commit, boolean clean, String prefix) {
    Path folder = OsText.resolve(git.folder(), path);
    Optional<Git> repository =
        Stream.of(
                OsText.resolve(source.folder(), path + "/.git"),
                OsText.resolve(ask(source, "--git-dir"), "modules/" + name))
            .filter(Files::exists)
            .findFirst()
            .map(
                found ->
                    Git.apart(
                        source.caller(),
                        found.endsWith(".git") ? OsText.resolve(source.folder(), path) : found));
    Optional<ScratchClone> inner =
        repository
            .map(theirs -> of(theirs, folder))
            .filter(clone -> clone.git.findCommit(commit).isPresent());
    if (inner.isPresent()) {
      return inner.get().checkOut(commit, clean, prefix + path + "/");
    }
    // What an earlier revision had there must not stand in for it.
    Folders.delete(folder);
    Folders.create(folder);
    return List.of(prefix + path);
  }

  /** The commit that the checked-out revision has at a submodule's path. */
  private Optional<String> pinned(String path) {
    return git.attempt("ls-tree", "HEAD", "--", path)
        .filter(line -> line.startsWith("160000 "))
        .map(line -> line.split("\\s", 4)[2]);
  }
}
