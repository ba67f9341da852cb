package dev.specsweep.programs;

import dev.specsweep.limits.Fault;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.host.Caller;
import dev.specsweep.record.text.TextFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** The git command, in one folder. */
public record Git(Caller caller, Path folder) {

  /** The top of the checkout that holds a folder, if one does. */
  public static Optional<Path> checkoutAround(Path folder) {
    return Stream.iterate(folder, Objects::nonNull, Path::getParent)
        .filter(above -> Files.exists(above.resolve(".git")))
        .findFirst();
  }

  /** Git for another repository than the caller's, at which the caller's variables may point. */
  public static Git apart(Caller caller, Path folder) {
    Map<String, String> environment = new HashMap<>(caller.environment());
    environment
        .keySet()
        .removeAll(List.of("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR"));
    return new Git(new Caller(caller.folder(), environment), folder);
  }

  /** The output of a command that must succeed. */
  public String output(String... arguments) {
    Program.Reply reply = run(arguments);
    if (reply.code() != 0) {
      throw failure(arguments[0], reply);
    }
    return reply.out();
  }

  private Fault failure(String command, Program.Reply reply) {
    String remedy =
        reply.err().matches(".*(dubious ownership|unsafe repository).*")
            ? "if you trust it, run `git config --global --add safe.directory "
                + OsText.of(checkoutAround(folder).orElse(folder))
                + "`"
            : "check the repository, and that its remotes can be reached";
    return new Fault(
        "git "
            + command
            + " failed in "
            + caller.show(folder)
            + " ("
            + reply.err()
            + "); "
            + remedy);
  }

  public boolean isShallow() {
    return output("rev-parse", "--is-shallow-repository").strip().equals("true");
  }

  /** The output of a command, unless it fails. */
  public Optional<String> attempt(String... arguments) {
    return Optional.of(run(arguments)).filter(reply -> reply.code() == 0).map(Program.Reply::out);
  }

  /** The id of the commit that a revision names. */
  public String commit(String revision) {
    return findCommit(revision)
        .orElseThrow(
            () ->
                new Fault(
                    "\""
                        + revision
                        + "\" is not a revision in "
                        + caller.show(folder)
                        + "; check the name, or fetch it"
                        + (isShallow() ? ", as with `git fetch --unshallow`" : "")));
  }

  /** Empty if there is no such commit; a repository that git refuses is a fault. */
  public Optional<String> findCommit(String revision) {
    Program.Reply reply =
        run("rev-parse", "--verify", "--quiet", "--end-of-options", revision + "^{commit}");
    if (reply.code() != 0) {
      output("rev-parse", "--git-dir");
    }
    return reply.code() == 0 ? Optional.of(reply.out().strip()) : Optional.empty();
  }

  /** The commit at which the checked-out branch left a revision. */
  public String forkFrom(String revision) {
    Optional<String> fork =
        findCommit(revision).flatMap(commit -> attempt("merge-base", "HEAD", commit));
    if (fork.isEmpty() && isShallow()) {
      String branch = revision.replaceFirst("^origin/", "");
      throw new Fault(
          "this clone is shallow, and lacks the commit at which it left "
              + revision
              + "; run `git fetch --unshallow origin "
              + branch
              + ":"
              + (branch.equals(revision) ? "" : "refs/remotes/")
              + revision
              + "`, or check out with fetch-depth: 0");
    }
    return fork.map(String::strip)
        .orElseThrow(
            () ->
                new Fault(
                    "HEAD has no history in common with "
                        + commit(revision)
                        + "; name the branch that it was made from"));
  }

  /**
   * The files that {@code ls-files} gives for the whole repository: by default, those that it
   * tracks.
   */
  public List<Path> files(String... options) {
    String[] command =
        Stream.of(List.of("ls-files", "-z"), List.of(options), List.of("--", ":/"))
            .flatMap(List::stream)
            .toArray(String[]::new);
    return Arrays.stream(output(command).split("\0", 0))
        .filter(name -> !name.isEmpty())
        .distinct()
        .map(name -> OsText.resolve(folder, name).normalize())
        .toList();
  }

  /**
   * The content of an object such as {@code HEAD:./file}.
   *
   * @throws Fault with git's reason, after {@code context}
   */
  public byte[] blob(String object, String context, String remedy) {
    Program.Reply reply = run("cat-file", "blob", "--end-of-options", object);
    if (reply.code() != 0) {
      if (checkoutAround(folder).isPresent()) {
        output("rev-parse", "--git-dir");
      }
      throw new Fault(context + " (" + reply.err() + "); " + remedy);
    }
    return OsText.encode(reply.out());
  }

  private Program.Reply run(String... arguments) {
    // Its words are read, so they must not depend on the user's language or settings.
    Map<String, String> environment = new HashMap<>(caller.environment());
    environment.put("LANGUAGE", "en");
    return Program.run(
        new Caller(caller.folder(), environment),
        folder,
        "git",
        Stream.concat(
                Stream.of("-c", "log.showSignature=false", "-c", "color.ui=false"),
                Stream.of(arguments))
            .toList());
  }

  /** The file that is there while git changes the checkout around a path. */
  public static Optional<Path> lockAround(Path path) {
    return checkoutAround(path)
        .map(
            top -> {
              // In a linked worktree or a submodule, this is a file that names git's folder.
              Path git = top.resolve(".git");
              String named =
                  Files.isRegularFile(git)
                      ? TextFiles.bytes(git).replaceFirst("^gitdir: ", "").strip()
                      : ".git";
              return OsText.resolve(top, named).resolve("index.lock");
            });
  }
}
