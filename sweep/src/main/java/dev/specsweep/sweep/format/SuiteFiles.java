package dev.specsweep.sweep.format;

import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.limits.ByteSize;
import dev.specsweep.limits.Fault;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.record.text.TextFiles;
import dev.specsweep.sweep.config.Directives;
import dev.specsweep.sweep.config.SpecSettings;
import dev.specsweep.sweep.spec.SplitCase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The files of the fixture tree, for formats that read their specs.
 *
 * @param overrides a job's own files, which lie over the tree
 * @param split the specs that were split from their files
 * @param namesFrom gives the tree's paths that begin with a text, in order
 * @param stated what is said of the spec that is being planned, in its {@code scenario}
 */
public record SuiteFiles(
    Path root,
    Map<String, String> overrides,
    Map<SpecId, SplitCase> split,
    Function<String, Stream<String>> namesFrom,
    Directives stated,
    String scenario) {
  /** The largest file that a format reads. */
  static final ByteSize LARGEST = ByteSize.mebibytes(64);

  public SuiteFiles(
      Path root,
      Map<String, String> overrides,
      Map<SpecId, SplitCase> split,
      Function<String, Stream<String>> namesFrom) {
    this(root, overrides, split, namesFrom, Directives.NONE, "");
  }

  /** These files, as a spec with some settings sees them. */
  public SuiteFiles under(SpecSettings settings) {
    return new SuiteFiles(
        root, overrides, split, namesFrom, settings.stated(), settings.scenario());
  }

  public boolean has(String name) {
    return Files.isRegularFile(OsText.resolve(root, name)) && isSpeltAsListed(name);
  }

  /**
   * A file system that ignores case also finds a file that Linux would not. What lies past a link
   * or a dot is not listed, so there the file system decides.
   */
  private boolean isSpeltAsListed(String name) {
    if (namesFrom.apply(name).findFirst().filter(name::equals).isPresent()) {
      return true;
    }
    String folder = name.substring(0, Math.max(0, name.lastIndexOf('/')));
    return name.matches("(?s)(.*/)?\\.{0,2}/.*")
        || Stream.iterate(OsText.path(folder), Objects::nonNull, Path::getParent)
            .anyMatch(above -> !folder.isEmpty() && Files.isSymbolicLink(root.resolve(above)));
  }

  public Optional<SplitCase> caseOf(SpecId spec) {
    return Optional.ofNullable(split.get(spec));
  }

  /** The line of its file that a line of a spec's text comes from. */
  public int lineInFile(SpecId spec, int number) {
    return caseOf(spec)
        .filter(it -> it.text().isPresent())
        .map(it -> it.lineInFile(number))
        .orElse(number);
  }

  /** A spec's own bytes. */
  public String require(SpecId spec) {
    return caseOf(spec)
        .flatMap(SplitCase::text)
        .filter(text -> !overrides.containsKey(spec.file()))
        .or(() -> read(spec.file()))
        .orElseThrow(
            () ->
                new Fault(
                    spec
                        + " is not in the fixture tree; check that the overlay and the setup keep it"));
  }

  /** A file that a person wrote, in whatever encoding their editor chose. */
  public Optional<String> readText(String name) {
    return read(name)
        .map(bytes -> TextFiles.decode(OsText.encode(bytes)))
        .map(text -> TextFiles.withoutZeros(text, Escapes.escape(name)));
  }

  /** A file's exact bytes, as {@link OsText}; empty if there is no such file. */
  public Optional<String> read(String name) {
    if (overrides.containsKey(name)) {
      return Optional.of(overrides.get(name));
    }
    Path path = OsText.resolve(root, name);
    try {
      if (!has(name)) {
        return Optional.empty();
      }
      if (Files.size(path) > LARGEST.bytes()) {
        throw new Fault(
            Escapes.escape(name) + ": the file is over the limit of " + LARGEST + "; exclude it");
      }
      return Optional.of(OsText.decode(Files.readAllBytes(path)));
    } catch (IOException e) {
      throw Fault.io("read", path, e);
    }
  }
}
