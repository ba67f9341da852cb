package dev.specsweep.sweep.command.ledger;

import dev.specsweep.classifier.CompareRules;
import dev.specsweep.limits.Fault;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.programs.Git;
import dev.specsweep.record.host.Caller;
import dev.specsweep.record.store.PlatformFile;
import dev.specsweep.record.store.RecordFolder;
import dev.specsweep.record.store.RecordFormat;
import dev.specsweep.record.store.SpecDigests;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.record.store.SweepRecord;
import dev.specsweep.record.text.TextFiles;
import dev.specsweep.sweep.config.CompareTable;
import dev.specsweep.sweep.config.ConfigFile;
import dev.specsweep.sweep.config.KnownGaps;
import dev.specsweep.sweep.config.OverrideTables;
import dev.specsweep.sweep.config.Setting;
import dev.specsweep.sweep.config.SpecOverride;
import dev.specsweep.sweep.config.SweepTables;
import dev.specsweep.sweep.context.Context;
import dev.specsweep.sweep.testbed.Specs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** Finds records by what a user calls them: a file, a folder or a git revision. */
public final class RecordSource {
  /**
   * A record that was found.
   *
   * @param config its subject's, unless it was named by a path and so may be anyone's
   * @param digestsText gives that of the {@code specs.tsv} beside it
   */
  public record Found(
      SweepRecord record, Optional<ConfigFile> config, Supplier<Optional<String>> digestsText) {
    public Found(SweepRecord record, Optional<ConfigFile> config) {
      this(record, config, Optional::empty);
    }

    static Found in(RecordFolder folder, Optional<ConfigFile> config) {
      return new Found(folder.require(), config, () -> folder.text(SpecDigests.FILE));
    }

    public SpecDigests digests(Consumer<String> warn) {
      return SuiteDigests.stored(digestsText, SpecDigests.FILE, warn);
    }

    /** The config's known gaps, and those that a split command states if the suite is here. */
    public KnownGaps known(Context context) {
      return KnownGaps.among(config.map(OverrideTables::read).orElse(List.of()), this::has)
          .and(config.map(file -> Specs.knownCases(file, context)).orElse(Map.of()));
    }

    /** The rules by which each spec was compared, by its own config or else another. */
    public Function<SpecId, CompareRules> rules(Optional<ConfigFile> other) {
      CompareRules usual =
          config.or(() -> other).map(SweepTables::compare).orElse(CompareRules.DEFAULT);
      List<SpecOverride> overrides = config.map(OverrideTables::read).orElse(List.of());
      return spec -> CompareTable.rulesOf(spec, this::has, usual, overrides);
    }

    private boolean has(SpecId id) {
      return id.isIn(record.judgements());
    }
  }

  /** A revision has no such record. */
  private static final class Absent extends Fault {
    private static final long serialVersionUID = 1;

    Absent(Fault reason) {
      super(String.valueOf(reason.getMessage()), reason);
    }
  }

  private RecordSource() {}

  /** The record's folder: the config's, or without one the default. */
  public static RecordFolder folder(Caller caller, Optional<ConfigFile> config) {
    return config
        .map(ConfigFile::record)
        .orElseGet(
            () ->
                new RecordFolder(caller.resolve(RecordFolder.DEFAULT), RecordFolder.DEFAULT)
                    .on(Setting.platformOf(caller)));
  }

  /**
   * Reads one record, or one for each subject that has one; without a name, the project's own.
   *
   * @param subjects is asked only if the config is needed, and gives none if there is no config
   */
  public static Map<String, Found> read(
      Optional<String> given, Caller caller, Supplier<List<ConfigFile>> subjects) {
    if (given.isPresent()) {
      Path path = caller.resolve(given.get());
      if (Files.exists(path.resolve(RecordFolder.VERDICTS))) {
        return Map.of(
            "",
            Found.in(
                new RecordFolder(path, given.get()).on(Setting.platformOf(caller)),
                Optional.empty()));
      }
      if (Files.exists(path) && !Files.isDirectory(path)) {
        return Map.of("", new Found(RecordFolder.readFile(path, given.get()), Optional.empty()));
      }
    }
    List<ConfigFile> configs = subjects.get();
    if (configs.isEmpty() || given.filter(name -> name.contains(":")).isPresent()) {
      Found one = readFor(configs.stream().findFirst(), given, caller);
      return Map.of("", new Found(one.record, Optional.empty(), one.digestsText));
    }
    // A subject may be younger than a revision.
    Map<String, Found> found = new LinkedHashMap<>();
    for (ConfigFile config : configs) {
      try {
        found.put(config.subject(), readFor(Optional.of(config), given, caller));
      } catch (Absent absent) {
        if (found.isEmpty() && config.subject().equals(configs.get(configs.size() - 1).subject())) {
          throw absent;
        }
      }
    }
    return found;
  }

  /** A config's record in a commit, if that has one. */
  public static Optional<Found> atCommit(ConfigFile config, String commit, Caller caller) {
    try {
      return Optional.of(inGit(Optional.of(config), commit, caller));
    } catch (Absent e) {
      return Optional.empty();
    }
  }

  private static Found readFor(Optional<ConfigFile> config, Optional<String> given, Caller caller) {
    if (given.isEmpty()) {
      return Found.in(folder(caller, config), config);
    }
    RecordFolder below =
        new RecordFolder(caller.resolve(given.get()), given.get())
            .of(config.map(ConfigFile::subject).orElse(""));
    return Files.exists(below.verdicts())
        ? Found.in(below.on(Setting.platformOf(caller)), config)
        : inGit(config, given.get(), caller);
  }

  private static Found inGit(Optional<ConfigFile> config, String name, Caller caller) {
    String subject = config.map(ConfigFile::subject).orElse("");
    Path base = config.map(ConfigFile::folder).orElse(caller.folder());
    Git git = new Git(caller, base);
    String object =
        name.contains(":")
            ? name
            : name + ":./" + OsText.of(base.relativize(folder(caller, config).verdicts()));
    byte[] blob;
    try {
      blob =
          git.blob(
              object,
              "\""
                  + name
                  + "\" is neither a record nor a revision that has one"
                  + (subject.isEmpty() ? "" : " of " + subject),
              "check the name, or give the config with -c");
    } catch (Fault e) {
      throw new Absent(e);
    }
    String folder = object.replaceFirst("[^/:]*$", "");
    Function<String, Optional<String>> beside =
        file ->
            git.attempt("cat-file", "blob", "--end-of-options", folder + file)
                .map(text -> TextFiles.decode(OsText.encode(text)));
    Function<String, Optional<SweepRecord>> recordBeside =
        file -> beside.apply(file).map(text -> RecordFormat.parse(text, folder + file));
    SweepRecord named = RecordFormat.parse(TextFiles.decode(blob), object);
    String platform = Setting.platformOf(caller);
    Optional<SweepRecord> laid =
        PlatformFile.isOne(named)
            ? recordBeside.apply(RecordFolder.VERDICTS).map(under -> PlatformFile.lay(named, under))
            : platform.isEmpty()
                ? Optional.empty()
                : recordBeside
                    .apply(PlatformFile.fileName(platform))
                    .map(own -> PlatformFile.lay(own, named));
    return new Found(laid.orElse(named), config, () -> beside.apply(SpecDigests.FILE));
  }
}
