package dev.specsweep.record.log;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.specsweep.classifier.RecordVersion;
import dev.specsweep.classifier.text.Lines;
import dev.specsweep.limits.Fault;
import dev.specsweep.limits.Folders;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.files.Digest;
import dev.specsweep.record.files.FolderLock;
import dev.specsweep.record.host.Caller;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.record.text.TextFiles;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The {@code .specsweep} folder beside a config: the logs of recent sweeps, and what they learnt.
 */
public final class StateFolder {
  public static final String NAME = ".specsweep";

  public static final String USUAL_CONFIG = "specsweep.toml";
  public static final String VARIABLE = "SPECSWEEP_STATE";
  private static final int RUNS_KEPT = 10;
  private static final long BYTES_KEPT = 256L << 20;
  private static final DateTimeFormatter STAMP =
      DateTimeFormatter.ofPattern("yyyyMMdd-HHmmss-SSS", Locale.ROOT).withZone(ZoneOffset.UTC);

  private final Path path;
  private final String config;

  /** The state of a read-only checkout, whose logs are still read. */
  private final Optional<Path> readOnly;

  /** What sets the files of a second config in one folder apart from the usual config's. */
  private final String suffix;

  /** The named subject whose logs these are; empty if the config names none. */
  private final String subject;

  /** The state of a config, by the name of its file. Nothing is made until something is written. */
  public StateFolder(Path configFolder, String config) {
    this(configFolder.resolve(NAME), config, Optional.empty(), "");
  }

  private StateFolder(Path path, String config, Optional<Path> readOnly, String subject) {
    this.subject = subject;
    this.path = path;
    this.config = config;
    this.readOnly = readOnly;
    this.suffix =
        config.equals(USUAL_CONFIG) ? "" : "." + new Digest().add(config).hex().substring(0, 8);
  }

  /**
   * The same, in the folder that the caller names, or in the user's cache if the config's cannot be
   * written.
   */
  public static StateFolder of(Path configFolder, String config, Caller caller) {
    String named = caller.environment().getOrDefault(VARIABLE, "");
    if (!named.isEmpty()) {
      // Configs of many folders may share it.
      return new StateFolder(
          StatePlaces.requireOurs(caller.resolve(named).normalize()),
          OsText.of(OsText.resolve(configFolder, config)),
          Optional.empty(),
          "");
    }
    Path own = configFolder.resolve(NAME);
    if (StatePlaces.canWrite(own)) {
      return new StateFolder(configFolder, config);
    }
    String name = "state-" + new Digest().add(OsText.of(configFolder)).hex().substring(0, 16);
    Path cache = caller.cache().resolve(name);
    return new StateFolder(
        StatePlaces.canWrite(cache) ? cache : StatePlaces.inTemp(name, caller),
        config,
        Optional.of(own),
        "");
  }

  /** The same folder, with the logs of one of the config's subjects. */
  public StateFolder of(String name) {
    return new StateFolder(path, config, readOnly, name);
  }

  private String logSuffix() {
    return subject.isEmpty() ? suffix : suffix + "@" + subject;
  }

  public String subject() {
    return subject;
  }

  public Path path() {
    return path;
  }

  public String config() {
    return config;
  }

  /** As {@link #prepare}, for something that no other config in the folder shares. */
  public Path prepareOwn(String name) {
    return prepare(name + suffix);
  }

  /** A path in the folder, which from here on exists and ignores itself in git. */
  public Path prepare(String name) {
    Path ignore = Folders.create(path).resolve(".gitignore");
    try {
      if (!Files.exists(ignore) || Files.size(ignore) == 0) {
        Files.writeString(ignore, "*\n");
      }
    } catch (IOException e) {
      throw Fault.io("write", ignore, e);
    }
    return path.resolve(name);
  }

  /** Starts the log of a new sweep, makes it the latest, and prunes the oldest. */
  public RunLog newLog(String command, Instant now) {
    RunLog log = startLog(command, now);
    prune(log);
    return log;
  }

  /** The same, but leaves the pruning to the caller, as deleting a large log takes seconds. */
  public RunLog startLog(String command, Instant now) {
    Path runs = Folders.create(prepare("runs"));
    Path folder = runs;
    try {
      for (int later = 0; folder.equals(runs); later++) {
        try {
          folder =
              Files.createDirectory(
                  runs.resolve(STAMP.format(now.plusMillis(later)) + "-" + command + logSuffix()));
        } catch (FileAlreadyExistsException e) {
          // Another sweep began in the same millisecond.
        }
      }
    } catch (IOException e) {
      throw Fault.io("write in", runs, e);
    }
    return open(folder);
  }

  /**
   * Deletes the oldest logs, to make room for a new one. Those that --resume and accept read stay.
   */
  public void prune(RunLog newest) {
    List<Path> older =
        logs().stream().filter(log -> isOwn(log) && !log.equals(newest.folder())).toList();
    List<Path> wanted =
        Stream.concat(logsOf("run").limit(1), logsOf("check").filter(RunLog::hasEnded).limit(1))
            .toList();
    long bytes = 0;
    for (int i = 0; i < older.size(); i++) {
      Path old = older.get(i);
      bytes += bytes > BYTES_KEPT ? 0 : RunLog.size(old);
      if ((i >= RUNS_KEPT - 1 || bytes > BYTES_KEPT) && !wanted.contains(old)) {
        pruneUnlessLive(old);
      }
    }
  }

  private static void pruneUnlessLive(Path log) {
    FolderLock.tryLock(log, true)
        .ifPresent(
            lock -> {
              try (lock) {
                Folders.delete(log);
              }
            });
  }

  /** Opens a log to add to it, and makes it the latest. */
  public RunLog open(Path folder) {
    Path latest = folder.resolveSibling("latest");
    Path draft = folder.resolve("latest.new");
    try {
      Files.deleteIfExists(draft);
      Files.createSymbolicLink(draft, requireNonNull(folder.getFileName()));
      if (Files.isDirectory(latest, NOFOLLOW_LINKS)) {
        Folders.delete(latest); // A copy of the state folder can have made the link a folder.
      }
      Files.move(draft, latest, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      throw Fault.io("link", latest, e);
    }
    return new RunLog(folder);
  }

  /** The folders of the logs that a command wrote, newest first. */
  private Stream<Path> logsOf(String command) {
    return logs().stream().filter(log -> log.toString().endsWith("-" + command + logSuffix()));
  }

  private boolean isOwn(Path log) {
    return String.valueOf(log.getFileName()).replaceFirst("^[^.@]*", "").equals(logSuffix());
  }

  /** The first release did not name the config. */
  private boolean isOwn(LogManifest log) {
    return subject.equals(Objects.requireNonNullElse(log.subject(), ""))
        && config.equals(Objects.requireNonNullElse(log.config(), USUAL_CONFIG));
  }

  /** The folders of every config's logs, newest first. */
  private List<Path> logs() {
    return logsIn(path);
  }

  private static List<Path> logsIn(Path state) {
    try {
      return Folders.list(state.resolve("runs")).stream()
          .filter(
              log ->
                  String.valueOf(log.getFileName())
                      .matches("\\d{8}-\\d{6}-\\d{3}-[a-z]+(\\.\\w+)?(@.+)?"))
          .sorted(Comparator.reverseOrder())
          .toList();
    } catch (IOException e) {
      return List.of();
    }
  }

  /** The config's logs whose sweeps ended, newest first. */
  public Stream<FinishedLog> finished() {
    return Stream.concat(Stream.of(path), readOnly.stream())
        .flatMap(state -> logsIn(state).stream())
        .sorted(Comparator.comparing((Path log) -> String.valueOf(log.getFileName())).reversed())
        .flatMap(log -> FinishedLog.in(log).stream())
        .filter(log -> isOwn(log.sweep()));
  }

  /** The log of the config's last {@code run}, if that did not end. */
  public Optional<Path> unfinishedRun() {
    return logsOf("run").findFirst().filter(log -> RunLog.unfinished(log).isPresent());
  }

  /** Lists of specs that one sweep leaves for the next. Losing one never changes a row. */
  public enum Memory {
    /** Those that were seen to write into the shared tree, or to use a fixed port or temp file. */
    WRITERS,

    /** Those that have another row in a batch than alone. */
    UNFIT_FOR_BATCHES,

    /** Those whose rows moved lately, the latest first. */
    MOVED,
    /** Those that failed the last check that ran them. */
    FAILED
  }

  private String fileName(Memory memory) {
    return memory.name().toLowerCase(Locale.ROOT) + logSuffix();
  }

  /** The file of how long each spec took. */
  public Path times() {
    return prepare("times" + logSuffix());
  }

  /** The file of which specs reach which lines. */
  public Path coverage() {
    return path.resolve("coverage" + logSuffix());
  }

  /** The file of what {@code causes --deep} found. */
  public Path obstacles() {
    return path.resolve("obstacles" + logSuffix());
  }

  public List<SpecId> recall(Memory memory) {
    try {
      return Lines.of(Files.readString(path.resolve(fileName(memory))))
          .map(line -> SpecId.parse(line, RecordVersion.NEWEST))
          .toList();
    } catch (IOException | IllegalArgumentException e) {
      return List.of();
    }
  }

  public void remember(Memory memory, List<SpecId> specs) {
    if (!specs.equals(recall(memory))) {
      TextFiles.write(
          prepare(fileName(memory)),
          specs.stream().map(spec -> spec.field(RecordVersion.NEWEST) + "\n").collect(joining()));
    }
  }
}
