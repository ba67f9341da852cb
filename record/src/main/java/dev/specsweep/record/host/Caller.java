package dev.specsweep.record.host;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.specsweep.limits.Folders;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.limits.os.ProcFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The folder and the environment that a command was started with, as {@link OsText}. The JDK
 * decodes both by the locale, which loses bytes; where {@code /proc} exists they are read from it.
 */
public record Caller(Path folder, Map<String, String> environment) {
  private static final String DEFAULT_PATH = "/usr/local/bin:/usr/bin:/bin";

  /** This process's own. */
  public static Caller current() {
    Map<String, String> environment = new HashMap<>();
    for (String entry : words("/proc/self/environ")) {
      int equals = entry.indexOf('=');
      if (equals > 0) {
        environment.putIfAbsent(entry.substring(0, equals), entry.substring(equals + 1));
      }
    }
    if (environment.isEmpty()) {
      environment.putAll(System.getenv());
    }
    // Where the launcher has to set LC_ALL, this holds the caller's after an "=", if it had one.
    String locale = environment.remove("SPECSWEEP_CALLER_LC_ALL");
    if (locale != null) {
      environment.compute("LC_ALL", (name, set) -> locale.isEmpty() ? null : locale.substring(1));
    }
    Path folder;
    try {
      folder = Files.readSymbolicLink(Path.of("/proc/self/cwd"));
    } catch (IOException e) {
      folder = Path.of("").toAbsolutePath();
    }
    return new Caller(folder, environment);
  }

  /** The arguments of {@code main}, with the bytes that were really given. */
  public static List<String> arguments(String[] decoded) {
    List<String> given = List.of(decoded);
    if (given.stream().allMatch(OsText::isAscii)) {
      return given;
    }
    List<String> all = words("/proc/self/cmdline");
    return all.size() > given.size() ? all.subList(all.size() - given.size(), all.size()) : given;
  }

  private static List<String> words(String file) {
    String[] words = OsText.decode(ProcFiles.read(file).getBytes(ISO_8859_1)).split("\0", -1);
    return Arrays.asList(words).subList(0, words.length - 1);
  }

  /** A path that the user typed. */
  public Path resolve(String name) {
    return OsText.resolve(folder, name);
  }

  /** A path as the user would type it from here. */
  public String show(Path path) {
    String name = OsText.of(path.startsWith(folder) ? folder.relativize(path) : path);
    return name.isEmpty() ? "." : name;
  }

  /** specsweep's folder in the user's cache. */
  public Path cache() {
    return resolve(Folders.userCache(environment));
  }

  /** The value of {@code PATH}. */
  public String searchPath() {
    return environment.getOrDefault("PATH", DEFAULT_PATH);
  }

  /** Looks a program up in a search path. Symlinks stay unresolved. */
  public Optional<Path> find(String name, String searchPath) {
    return Arrays.stream(searchPath.split(":", -1))
        .map(entry -> OsText.resolve(resolve(entry), name))
        .filter(path -> Files.isRegularFile(path) && Files.isExecutable(path))
        .findFirst();
  }

  /** The program that a command's first word names: a path from a folder, or a name on PATH. */
  public Optional<Path> program(String word, Path from, String searchPath) {
    return word.contains("/") ? Optional.of(OsText.resolve(from, word)) : find(word, searchPath);
  }
}
