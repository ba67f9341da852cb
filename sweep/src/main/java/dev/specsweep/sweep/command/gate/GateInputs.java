package dev.specsweep.sweep.command.gate;

import dev.specsweep.classifier.text.LeakRules;
import dev.specsweep.gates.Input;
import dev.specsweep.gates.docs.DocsGate;
import dev.specsweep.gates.docs.Scope;
import dev.specsweep.limits.Fault;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.programs.Git;
import dev.specsweep.record.host.Caller;
import dev.specsweep.record.store.RecordFolder;
import dev.specsweep.sweep.command.ledger.RecordSource;
import dev.specsweep.sweep.config.ConfigFile;
import dev.specsweep.sweep.config.GateConfig;
import dev.specsweep.sweep.config.MachinePaths;
import dev.specsweep.sweep.spec.Listing;
import dev.specsweep.sweep.text.Glob;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What the gates check: the files that were named, or else the project's own. */
public record GateInputs(Caller caller, List<ConfigFile> subjects) {
  private Optional<ConfigFile> config() {
    return subjects.stream().findFirst();
  }

  private Path base() {
    return config().map(ConfigFile::folder).orElse(caller.folder());
  }

  private Input input(Path path) {
    return new Input(path, caller.show(path));
  }

  public LeakRules rules() {
    return config()
        .map(ConfigFile::leakRules)
        .orElseGet(() -> new LeakRules(MachinePaths.around(base(), caller), List.of(), List.of()));
  }

  /**
   * The documents, each with its scope: the one given, or else the config's, or else its name's.
   */
  public List<DocsGate.Document> documents(List<String> named, Optional<Scope> scope) {
    GateConfig gate = config().map(ConfigFile::gate).orElse(GateConfig.NONE);
    Function<Input, String> fromConfig =
        file -> OsText.of(base().relativize(file.path().normalize()));
    List<Input> files =
        named.isEmpty()
            ? everyFile()
                .filter(path -> DocsGate.isMarkdown(OsText.of(path)))
                .map(this::input)
                .filter(file -> !Glob.anyMatches(gate.exclude(), fromConfig.apply(file)))
                .toList()
            : expand(named, DocsGate::isMarkdown);
    if (files.isEmpty()) {
      throw new Fault(
          "gate docs has no Markdown file to check; name some, `git add` them, or exclude less");
    }
    return files.stream()
        .map(
            file ->
                new DocsGate.Document(
                    file,
                    scope
                        .or(() -> gate.scopeOf(fromConfig.apply(file)))
                        .orElseGet(() -> Scope.defaultFor(file.fileName()))))
        .toList();
  }

  private Stream<Path> everyFile() {
    return Git.checkoutAround(base()).isPresent()
        ? new Git(caller, base()).files().stream()
        : below(base());
  }

  /** Links that lead nowhere are kept, to be refused as unreadable. */
  private static Stream<Path> below(Path folder) {
    Listing listing = Listing.of(folder, Set.of());
    return listing.entries().keySet().stream()
        .map(listing::path)
        .filter(path -> !Files.isDirectory(path));
  }

  /** Named files, and the fitting files below named folders. */
  private List<Input> expand(List<String> named, Predicate<String> fits) {
    return named.stream()
        .distinct()
        .flatMap(
            name -> {
              Path path = caller.resolve(name);
              return Files.isDirectory(path)
                  ? below(path).filter(file -> fits.test(OsText.of(file))).map(this::input)
                  : Stream.of(new Input(path, name));
            })
        .toList();
  }

  /** The files for the record gate. */
  public List<Input> recordFiles(List<String> named) {
    List<Input> files =
        named.isEmpty()
            ? recordFolders().flatMap(record -> below(record.path())).map(this::input).toList()
            : expand(named, name -> true);
    if (files.isEmpty()) {
      throw new Fault("gate record has no file to check; name some");
    }
    return files;
  }

  /** Unless only some subjects are chosen, whatever else lies among the records is checked too. */
  private Stream<RecordFolder> recordFolders() {
    List<RecordFolder> records =
        subjects.isEmpty()
            ? List.of(RecordSource.folder(caller, Optional.empty()))
            : subjects.stream().map(ConfigFile::record).toList();
    for (RecordFolder record : records) {
      if (Files.notExists(record.verdicts())) {
        throw new Fault(
            "gate record has nothing to check, as there is no "
                + record.verdictsName()
                + "; run `specsweep run`, or name a config or files");
      }
    }
    return config()
        .filter(file -> file.subjects().size() == subjects.size())
        .map(file -> Stream.of(file.recordRoot()))
        .orElseGet(records::stream);
  }
}
