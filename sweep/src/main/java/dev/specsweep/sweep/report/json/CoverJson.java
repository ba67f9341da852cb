package dev.specsweep.sweep.report.json;

import dev.specsweep.record.store.SpecId;
import dev.specsweep.sweep.command.changes.ChangedSpecs;
import dev.specsweep.sweep.command.cover.Cover;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What {@code cover} prints. */
public final class CoverJson {
  private CoverJson() {}

  /** A function, and its first line. */
  public record Unreached(String function, int line) {}

  /** One source file's lines that have code, and how many of them some spec reaches. */
  public record SourceFile(String file, int lines, int reached, List<Unreached> unreached) {}

  /** The whole map. */
  public record Covered(
      int specs,
      int ran,
      int mapped,
      List<String> unmapped,
      int differing,
      List<String> differingSpecs,
      int lines,
      int reached,
      List<SourceFile> files) {
    public static Covered of(Cover.Report report) {
      List<SourceFile> files =
          report.map().sources().values().stream()
              .filter(source -> !source.reach().isEmpty())
              .map(
                  source ->
                      new SourceFile(
                          source.name(),
                          source.reach().size(),
                          source.linesReached(),
                          source.unreached().stream()
                              .map(one -> new Unreached(one.name(), one.first()))
                              .toList()))
              .toList();
      return new Covered(
          report.selected(),
          report.ran(),
          report.map().specs().size(),
          report.unmapped().stream().map(SpecId::toString).toList(),
          report.differing().size(),
          report.differing().stream().map(SpecId::toString).toList(),
          files.stream().mapToInt(SourceFile::lines).sum(),
          files.stream().mapToInt(SourceFile::reached).sum(),
          files);
    }
  }

  /** The specs that reach a line. */
  public record At(List<String> specs, String mapMade) {}

  /** What {@code check --changed} left out. */
  public record Partial(int leftOut, @Nullable String mapMade, @Nullable String whyAll) {
    public static Partial of(ChangedSpecs changed) {
      return new Partial(
          changed.leftOut().size(),
          changed.made().map(Instant::toString).orElse(null),
          changed.whyAll().orElse(null));
    }
  }
}
