package dev.specsweep.sweep.config;

import static java.util.Objects.requireNonNull;

import dev.specsweep.classifier.text.LeakRules;
import dev.specsweep.limits.Fault;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.files.Digest;
import dev.specsweep.record.host.Caller;
import dev.specsweep.record.log.StateFolder;
import dev.specsweep.record.store.RecordFolder;
import dev.specsweep.record.text.TextFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * A parsed {@code specsweep.toml}. Each command reads only the tables that it needs. One with
 * several subjects is read once for each, as if it had no other.
 */
public final class ConfigFile {
  public static final String NAME = StateFolder.USUAL_CONFIG;

  private static final List<String> TABLES =
      List.of(
          "suite",
          "subject",
          SubjectTables.NAME,
          "reference",
          "limits",
          "env",
          "compare",
          "sandbox",
          "override",
          "cases",
          "split",
          "record",
          "gate",
          "perf",
          "slurm",
          CoverageSettings.NAME,
          ExpectSettings.NAME,
          Test262Settings.NAME);

  private final Caller caller;
  private final String name;
  private final String fileName;
  private final Path folder;
  private final String text;
  private final Table root;
  private final String subject;
  private final boolean named;

  private ConfigFile(
      Caller caller,
      String name,
      String fileName,
      Path folder,
      String text,
      Table root,
      String subject,
      boolean named) {
    this.named = named;
    this.caller = caller;
    this.name = name;
    this.fileName = fileName;
    this.folder = folder;
    this.text = text;
    this.root = root;
    this.subject = subject;
  }

  /** The same config, as one that the user did not name. */
  public ConfigFile unnamed() {
    return new ConfigFile(caller, name, fileName, folder, text, root, subject, false);
  }

  /** Whether {@code -c} named it. */
  public boolean wasNamed() {
    return named;
  }

  public Path path() {
    return OsText.resolve(folder, fileName);
  }

  public static ConfigFile read(Caller caller, Path file) {
    String name = caller.show(file);
    if (Files.notExists(file)) {
      throw new Fault(
          name + ": no such config; name one with -c FILE, or write one with `specsweep init`");
    }
    String text = TextFiles.read(file, name, TomlFile.LARGEST).replace("\r\n", "\n");

    try {
      Path folder = requireNonNull(file.getParent()).toRealPath();
      return new ConfigFile(
          caller,
          name,
          OsText.of(requireNonNull(file.getFileName())),
          folder,
          text,
          TomlFile.parse(text, name).only(TABLES),
          "",
          true);
    } catch (IOException e) {
      throw Fault.io("read", file, e);
    }
  }

  /** This config as it would be with another text, such as an earlier one. */
  public ConfigFile withText(String other) {
    Table tables = TomlFile.parse(other, name).only(TABLES);
    return new ConfigFile(
        caller, name, fileName, folder, other.replace("\r\n", "\n"), tables, "", named);
  }

  public Caller caller() {
    return caller;
  }

  /** What messages call the file. */
  public String name() {
    return name;
  }

  /** The real path of the folder that holds the file. */
  public Path folder() {
    return folder;
  }

  /**
   * A digest of the file's text, whatever its line ends, and of the platform that it is read for.
   */
  public String digest() {
    return (platform().isEmpty() ? new Digest() : new Digest().add(platform())).add(text).hex();
  }

  public String platform() {
    return Setting.platformOf(caller);
  }

  Table root() {
    return root;
  }

  /** The config as each of its subjects sees it. Without {@code [subjects]}, that is just this. */
  public List<ConfigFile> subjects() {
    List<String> names = SubjectTables.names(root);
    return names.isEmpty()
        ? List.of(this)
        : names.stream()
            .map(one -> new ConfigFile(caller, name, fileName, folder, text, root, one, named))
            .toList();
  }

  /** The NAME of its {@code [subjects.NAME]}; empty for a plain {@code [subject]}. */
  public String subject() {
    return subject;
  }

  Table subjectTable() {
    return subject.isEmpty()
        ? root.table("subject")
        : root.table(SubjectTables.NAME).table(subject);
  }

  /** The fault for the value of a key in a table, which names its line. */
  public Fault bad(String table, String key, String problemAndRemedy) {
    return root.table(table).bad(key, problemAndRemedy);
  }

  /** The fault for a whole table. */
  public Fault bad(String table, String problemAndRemedy) {
    return root.bad(table, problemAndRemedy);
  }

  /**
   * Whether the folder that {@code suite.root} names is there, as on a machine that only merges it
   * need not be.
   */
  public boolean hasSuite() {
    return root.table("suite")
        .string("root")
        .map(this::resolve)
        .filter(Files::isDirectory)
        .isPresent();
  }

  public boolean letsSpecsStateGaps() {
    return root.table("split").has("command")
        || root.table(ExpectSettings.NAME)
            .table("sections")
            .table("parts")
            .canonical()
            .contains(":\"known\"")
        || OverrideTables.read(this).stream()
            .anyMatch(it -> it.isConditional() && it.gives(Directive.KNOWN));
  }

  /** A path that the config gives. Symlinks in it stay unresolved. */
  public Path resolve(String given) {
    Path path = OsText.path(given.replace(Placeholders.CONFIG, OsText.of(folder)));
    Path resolved = path.isAbsolute() ? Path.of("/") : folder;
    for (Path part : path) {
      // Going up is safe to do by name only from the config's own folder, which is a real path.
      if (part.toString().equals("..") && folder.startsWith(resolved)) {
        resolved = Objects.requireNonNullElse(resolved.getParent(), resolved);
      } else if (!part.toString().equals(".")) {
        resolved = resolved.resolve(part);
      }
    }
    return resolved;
  }

  /** The real path of a folder that a key names. */
  Optional<Path> existingFolder(Table table, String key) {
    return table
        .string(key)
        .map(this::resolve)
        .map(
            path -> {
              if (!Files.isDirectory(path)) {
                throw table.bad(
                    key,
                    "there is no folder "
                        + caller.show(path)
                        + "; give its path from this file's folder");
              }
              try {
                return path.toRealPath();
              } catch (IOException e) {
                throw Fault.io("read", path, e);
              }
            });
  }

  /** The folder that {@code record.dir} names. Named subjects have theirs in it. */
  public RecordFolder recordRoot() {
    Path path = resolve(recordTable().string("dir").orElse(RecordFolder.DEFAULT));
    return new RecordFolder(
        path,
        caller.show(path),
        platform(),
        recordTable().bool("status").orElse(true),
        recordTable().bool("specs").orElse(false));
  }

  public RecordFolder record() {
    return recordRoot().of(subject);
  }

  private Table recordTable() {
    return root.table("record").only("dir", "specs", "status");
  }

  public StateFolder state() {
    return StateFolder.of(folder, fileName, caller).of(subject);
  }

  public GateConfig gate() {
    return GateConfig.read(root.table("gate"));
  }

  /** What must not be checked in, on this machine and by this config. */
  public LeakRules leakRules() {
    GateConfig gate = gate();
    return new LeakRules(MachinePaths.around(folder, caller), gate.allow(), gate.deny());
  }
}
