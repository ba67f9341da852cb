package dev.specsweep.sweep.testbed;

import static java.util.Objects.requireNonNull;

import dev.specsweep.limits.Fault;
import dev.specsweep.limits.os.FileStamp;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.files.Checksum;
import dev.specsweep.record.files.Digest;
import dev.specsweep.sweep.config.Interpreter;
import dev.specsweep.sweep.config.Placeholders;
import dev.specsweep.sweep.config.SweepConfig;
import dev.specsweep.sweep.testbed.sandbox.Commands;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The files that the interpreters consist of, and the guard against their changing in mid-sweep.
 */
public final class InterpreterFiles {
  /**
   * A config may name a file or folder for runs to write in. Such names are taken for that, unless
   * they are inputs.
   */
  private static final Pattern LIKE_A_LOG =
      Pattern.compile("[^.]*|.*\\.(?:log|txt|out|err|csv|tsv|jsonl|lock|pid|tmp|gcda|profraw)");

  private final SweepConfig config;
  private final Map<Path, Version> files = new TreeMap<>();
  private final Set<Path> certain = new HashSet<>();
  private final Set<Path> logs = new HashSet<>();
  private final Map<Path, FolderStamps> folders = new TreeMap<>();
  private final Map<String, InterpreterParts> parts = new LinkedHashMap<>();
  private final Set<Path> linkTargets = new TreeSet<>();
  private final Set<String> mentioned = new TreeSet<>();
  private final Map<String, String> digests = new LinkedHashMap<>();
  private int rewrites;

  private record Version(FileStamp stamp, long checksum) {
    static Version of(Path file) throws IOException {
      return new Version(FileStamp.ofTarget(file), Files.isReadable(file) ? Checksum.of(file) : 0);
    }
  }

  /**
   * Finds each interpreter's program, and all else that the config points it to.
   *
   * @throws Fault if a program is missing
   */
  InterpreterFiles(SweepConfig config, Commands commands, List<Interpreter> interpreters) {
    this.config = config;
    mentioned.add(OsText.of(config.file().folder()));
    mentioned.add(OsText.of(config.suite().root()));
    commands.passed().values().forEach(this::mention);
    config.suite().stdin().map(commands::expandFixed).ifPresent(this::mention);
    for (Interpreter interpreter : interpreters) {
      InterpreterParts own =
          new InterpreterParts(
              interpreter,
              config.overrides().stream()
                  .flatMap(
                      override ->
                          Stream.concat(
                              override.args().orElse(List.of()).stream(),
                              override.env().values().stream()))
                  .toList(),
              commands);
      Stream.of(own.named, own.local, own.folders)
          .forEach(paths -> paths.removeIf(this::isWritable));
      parts.put(interpreter.name(), own);
      own.texts.forEach(this::mention);
      certain.addAll(own.core);
      certain.addAll(interpreter.inputs());
      Digest digest = new Digest();
      own.core.forEach(file -> digest.add(Long.toHexString(watch(file).checksum())));
      for (Path file : own.named) {
        long checksum = watch(file).checksum();
        if (!mayBeALog(file)) {
          digest.add(Long.toHexString(checksum));
        }
      }
      digests.put(interpreter.name(), digest.hex());
      own.local.forEach(this::watch);
      own.folders.forEach(this::watchFolder);
    }
  }

  /** Watches what the suite's links lead to, as part of every interpreter. */
  void watchLinkTargets(List<String> targets) {
    targets.stream()
        .map(OsText::path)
        .filter(path -> !NamedPaths.holdsNoInput(path))
        .forEach(linkTargets::add);
    linkTargets.forEach(this::watchFolder);
  }

  private boolean isWritable(Path path) {
    return config.sandbox().writable().stream().anyMatch(path::startsWith);
  }

  public boolean mayBeALog(Path file) {
    return LIKE_A_LOG.matcher(String.valueOf(file.getFileName())).matches()
        && !Files.isExecutable(file)
        && certain.stream().noneMatch(file::startsWith);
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

  /** The suite is in the tree's digest, unless it is the very folder that is named. */
  private void watchFolder(Path folder) {
    Path record = config.file().recordRoot().path();
    Path state = config.file().state().path();
    folders.computeIfAbsent(
        folder,
        absent ->
            FolderStamps.take(
                folder,
                path ->
                    path.equals(record)
                        || path.equals(state)
                        || isWritable(path)
                        || (path.equals(config.suite().root()) && !path.equals(folder))));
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

  /** The single files that make the interpreters another, if they change. */
  public synchronized List<Path> files() {
    return files.keySet().stream().filter(file -> !mayBeALog(file)).toList();
  }

  /** The same for folders. */
  public List<Path> folders() {
    return guardedFolders().map(FolderStamps::folder).toList();
  }

  /** The host's paths that runs may need to see. */
  Set<String> mentioned() {
    return mentioned;
  }

  /**
   * The programs whose paths say something of this machine, as /bin/sh does not, each with what
   * stands for it in a cause.
   */
  Map<String, String> machinePrograms() {
    Map<String, String> programs = new TreeMap<>();
    parts.forEach(
        (name, own) ->
            own.programs.stream()
                .map(OsText::of)
                .filter(path -> !path.matches("(/usr)?/s?bin/[^/]+"))
                .forEach(
                    path ->
                        programs.put(
                            path,
                            name.equals(Interpreter.REFERENCE) ? "{reference}" : "{subject}")));
    return programs;
  }

  /**
   * A digest of the content of each interpreter's files, by its name. It is the same on any
   * machine.
   */
  Map<String, String> digests() {
    return digests;
  }

  /** A digest of all that an interpreter may read, on this machine. */
  public String localDigest(Interpreter interpreter) {
    InterpreterParts own = requireNonNull(parts.get(interpreter.name()));
    Digest digest = new Digest();
    Stream.of(own.core, own.named, own.local)
        .flatMap(Collection::stream)
        .forEach(file -> digest.add(Long.toHexString(watch(file).checksum())));
    foldersOf(own).forEach(folder -> folder.addTo(digest));
    return digest.hex();
  }

  /** A folder that an interpreter may read, and that has too many files to watch. */
  public Optional<Path> unwatched(Interpreter interpreter) {
    return foldersOf(requireNonNull(parts.get(interpreter.name())))
        .filter(folder -> !folder.whole())
        .map(FolderStamps::folder)
        .findFirst();
  }

  private Stream<FolderStamps> foldersOf(InterpreterParts own) {
    return Stream.concat(own.folders.stream(), linkTargets.stream())
        .map(folder -> requireNonNull(folders.get(folder)));
  }

  /**
   * The files in folders that must not change while a sweep runs. The folder of the config is the
   * user's to work in.
   */
  private Stream<FolderStamps> guardedFolders() {
    return folders.values().stream()
        .filter(stamps -> !config.file().folder().startsWith(stamps.folder()));
  }

  /** A digest of the stamps of those files, if there are any. */
  Optional<String> folderDigest() {
    Digest digest = new Digest();
    guardedFolders()
        .forEach(
            folder ->
                folder
                    .files()
                    .forEach(
                        (file, stamp) -> {
                          if (!mayBeALog(file)) {
                            digest.add(OsText.of(file) + stamp);
                          }
                        }));
    return guardedFolders().findAny().map(any -> digest.hex());
  }

  /**
   * Checks the single files, and gives the number of times that one was written again with the same
   * bytes. A run during which that number changed may have met half a file.
   *
   * @throws Fault if one has other bytes than it had
   */
  public synchronized int check() {
    for (Map.Entry<Path, Version> file : files.entrySet()) {
      try {
        if (!logs.contains(file.getKey())
            && !FileStamp.ofTarget(file.getKey()).equals(file.getValue().stamp())) {
          Version now = Version.of(file.getKey());
          boolean same = now.checksum() == file.getValue().checksum();
          if (mayBeALog(file.getKey()) && hasOnlyGrown(file.getKey(), file.getValue())) {
            logs.add(file.getKey());
          } else if (same) {
            rewrites++;
            file.setValue(now);
          } else {
            throw changed(file.getKey());
          }
        }
      } catch (IOException e) {
        throw changed(file.getKey());
      }
    }
    return rewrites;
  }

  /** What the last {@link #check} gave. */
  public synchronized int rewrites() {
    return rewrites;
  }

  private static boolean hasOnlyGrown(Path file, Version before) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      return Checksum.of(
              in.readNBytes((int) Math.min(before.stamp().size(), Integer.MAX_VALUE - 8)))
          == before.checksum();
    }
  }

  /** Checks the folders, which takes too long to do for each run. */
  public void checkFolders() {
    guardedFolders()
        .flatMap(FolderStamps::changed)
        .filter(file -> !mayBeALog(file))
        .findFirst()
        .ifPresent(
            file -> {
              throw changed(file);
            });
  }

  private Fault changed(Path file) {
    return new Fault(
        OsText.of(file)
            + " changed during the sweep, so the rows would be of two interpreters; let the build finish, and sweep again"
            + (certain.contains(file)
                ? ""
                : ", or if runs write there, add it to sandbox.writable"));
  }
}
