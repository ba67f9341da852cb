package dev.specsweep.sweep.command.hunt;

import dev.specsweep.classifier.cause.Verdict;
import dev.specsweep.limits.Fault;
import dev.specsweep.limits.Folders;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.files.Digest;
import dev.specsweep.sweep.config.Spelling;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;

/** The folder that gets a file for each finding. */
record Finds(Path folder, String extension) {
  /** Such a file must never be run where it can do harm, so its name tells. */
  private static final String MUTANT = "mutant-";

  /** The programs that it has, in the order of their names. */
  List<Path> files() {
    try {
      return Folders.list(folder).stream()
          .filter(file -> OsText.of(file).endsWith(extension) && Files.isRegularFile(file))
          .sorted()
          .toList();
    } catch (NoSuchFileException e) {
      return List.of();
    } catch (IOException e) {
      throw Fault.io("read", folder, e);
    }
  }

  static boolean isMutant(Path file) {
    return String.valueOf(file.getFileName()).startsWith(MUTANT);
  }

  /** The name depends on nothing else, so that no finding replaces another. */
  Path fileOf(String program, Verdict verdict, boolean mutated) {
    return OsText.resolve(
        folder,
        (mutated ? MUTANT : "")
            + Spelling.of(verdict)
            + "-"
            + new Digest().add(program).hex().substring(0, 8)
            + extension);
  }
}
