package dev.specsweep.sweep.testbed;

import static java.util.Objects.requireNonNull;

import dev.specsweep.limits.Checksum;
import dev.specsweep.limits.Digest;
import dev.specsweep.limits.Fault;
import dev.specsweep.limits.os.FileStamp;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.sweep.config.CommandWords;
import dev.specsweep.sweep.config.Interpreter;
import dev.specsweep.sweep.config.Placeholders;
import dev.specsweep.sweep.config.SweepConfig;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * The files that the interpreters consist of, and the guard against their changing in mid-sweep.
 */
public final class InterpreterFiles {
  private final Map<Path, Version> files = new TreeMap<>();
  private final Set<String> mentioned = new TreeSet<>();
  private final Map<String, String> programs = new TreeMap<>();
  private final Map<String, String> digests = new LinkedHashMap<>();
  private int rewrites;

  private record Version(FileStamp stamp, long checksum) {
    static Version of(Path file) throws IOException {
      return new Version(FileStamp.ofTarget(file), Files.isReadable(file) ? Checksum.of(file) : 0);
    }
  }

  /**
   * Finds each side's program, and each file that its arguments name, such as a jar or a script.
   *
   * @throws Fault if a program is missing
   */
  public InterpreterFiles(SweepConfig config, Commands commands, List<Interpreter> sides) {
    mentioned.add(OsText.of(config.file().folder()));
    mentioned.add(OsText.of(config.suite().root()));
    commands.passed().values().forEach(this::mention);
    config.suite().stdin().map(commands::expandFixed).ifPresent(this::mention);
    for (Interpreter side : sides) {
      CommandWords command = side.command();
      List<Path> parts = new ArrayList<>();
      commands.fixedProgram(command, Optional.of(side)).ifPresent(parts::add);
      parts.forEach(
          program ->
              programs.put(OsText.of(program), side.isReference() ? "{reference}" : "{subject}"));
      commands
          .configured(Optional.of(side))
          .values()
          .forEach(value -> mention(commands.expandFixed(value)));
      for (String word : command.words().subList(1, command.words().size())) {
        String argument = commands.expandFixed(word);
        mention(argument);
        if (argument.startsWith("/") && Files.isRegularFile(OsText.path(argument))) {
          parts.add(OsText.path(argument));
        } else if (argument.matches("\\w[\\w.+-]*")) {
          // Behind a wrapper such as env or nice, this is the interpreter.
          commands.onPath(argument, Optional.of(side)).ifPresent(parts::add);
        }
      }
      Digest digest = new Digest();
      parts.forEach(file -> digest.add(Long.toHexString(watch(file).checksum())));
      digests.put(side.name(), digest.hex());
    }
  }

  private Version watch(Path file) {
    try {
      mentioned.add(OsText.of(file));
      mentioned.add(OsText.of(file.toRealPath()));
      if (!files.containsKey(file)) {
        files.put(file, Version.of(file));
      }
      return requireNonNull(files.get(file));
    } catch (IOException e) {
      throw Fault.io("read", file, e);
    }
  }

  /** Notes each absolute path in a text such as {@code -I/tmp/lib} or {@code /a:/b}. */
  private void mention(String text) {
    for (String part : text.split(":", -1)) {
      int slash = part.indexOf('/');
      if (slash >= 0 && !Placeholders.variesByRun(part.substring(0, slash))) {
        mentioned.add(part.substring(slash));
        mentioned.add(OsText.of(OsText.path(part.substring(slash)).normalize()));
      }
    }
  }

  /** The host's paths that runs may need to see. */
  public Set<String> mentioned() {
    return mentioned;
  }

  /**
   * The programs whose paths say something of this machine, as /bin/sh does not, each with what
   * stands for it in a cause.
   */
  Map<String, String> machinePrograms() {
    Map<String, String> own = new TreeMap<>(programs);
    own.keySet().removeIf(path -> path.matches("(/usr)?/s?bin/[^/]+"));
    return own;
  }

  /** A digest of the content of each interpreter's files, by its name. */
  public Map<String, String> digests() {
    return digests;
  }

  /**
   * Checks the files, and gives the number of times that one was written again with the same bytes.
   * A run during which that number changed may have met half a file.
   *
   * @throws Fault if one has other bytes than it had
   */
  public synchronized int check() {
    for (Map.Entry<Path, Version> file : files.entrySet()) {
      try {
        if (!FileStamp.ofTarget(file.getKey()).equals(file.getValue().stamp())) {
          Version now = Version.of(file.getKey());
          if (now.checksum() != file.getValue().checksum()) {
            throw changed(file.getKey());
          }
          file.setValue(now);
          rewrites++;
        }
      } catch (IOException e) {
        throw changed(file.getKey());
      }
    }
    return rewrites;
  }

  private static Fault changed(Path file) {
    return new Fault(
        OsText.of(file)
            + " changed during the sweep, so the rows would be of two interpreters; let the build finish, and sweep again");
  }
}
