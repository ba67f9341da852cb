package dev.specsweep.gates.git;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.specsweep.limits.Fault;
import dev.specsweep.limits.os.Caller;
import dev.specsweep.limits.os.OsText;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.exec.CommandLine;
import org.apache.commons.exec.DefaultExecutor;
import org.apache.commons.exec.PumpStreamHandler;

/** The git command, in one folder. */
public record Git(Caller caller, Path folder) {
  /** What a git command gave. */
  private record Reply(int code, String out, String err) {}

  /** The top of the checkout that holds a folder, if one does. */
  public static Optional<Path> checkoutAround(Path folder) {
    return Stream.iterate(folder, Objects::nonNull, Path::getParent)
        .filter(above -> Files.exists(above.resolve(".git")))
        .findFirst();
  }

  /** Every file that the repository tracks, wherever in it the folder is. */
  public List<Path> trackedFiles() {
    Reply reply = run("ls-files", "-z", "--", ":/");
    if (reply.code() != 0) {
      throw new Fault(
          "git cannot list the files of "
              + caller.show(folder)
              + " ("
              + reply.err()
              + "); mend that, or name the files");
    }
    return Arrays.stream(reply.out().split("\0", 0))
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
    Reply reply = run("cat-file", "blob", "--end-of-options", object);
    if (reply.code() != 0) {
      throw new Fault(context + " (" + reply.err() + "); " + remedy);
    }
    return OsText.encode(reply.out());
  }

  private Reply run(String... arguments) {
    CommandLine command =
        new CommandLine(
            caller
                .find("git", caller.searchPath())
                .orElseThrow(() -> new Fault("git is not on PATH; install it"))
                .toFile());
    Stream.of(arguments).forEach(argument -> command.addArgument(argument, false));
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    DefaultExecutor executor =
        DefaultExecutor.builder()
            .setWorkingDirectory(workingFolder())
            .setExecuteStreamHandler(new PumpStreamHandler(out, err))
            .get();
    executor.setExitValues(null);
    try {
      int code = executor.execute(command, caller.environment());
      return new Reply(
          code,
          OsText.decode(out.toByteArray()),
          err.toString(UTF_8).lines().findFirst().orElse("").replaceFirst("^fatal: ", ""));
    } catch (IOException e) {
      throw Fault.io("run git in", folder, e);
    }
  }

  /** A File is spelt by the locale, so a folder with accents is named from the current one. */
  private File workingFolder() {
    String name = OsText.of(folder);
    return new File(
        OsText.isAscii(name) || !caller.folder().equals(Caller.current().folder())
            ? name
            : "/proc/self/cwd/" + OsText.of(caller.folder().relativize(folder)));
  }
}
