package dev.specsweep.sweep.command.hunt;

import static java.util.Objects.requireNonNull;

import dev.specsweep.classifier.cause.Verdict;
import dev.specsweep.limits.Fault;
import dev.specsweep.limits.Folders;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.files.Digest;
import dev.specsweep.record.files.RealPaths;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.record.text.TextFiles;
import dev.specsweep.sweep.command.Target;
import dev.specsweep.sweep.config.ExpectSettings;
import dev.specsweep.sweep.config.Spelling;
import dev.specsweep.sweep.config.SweepConfig;
import dev.specsweep.sweep.format.SuiteFiles;
import dev.specsweep.sweep.format.expect.Sidecars;
import dev.specsweep.sweep.project.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The folder that gets a file for each finding. */
record FindingsFolder(Path folder, String extension) {
  /**
   * What a program is called while it is tried. An error that names that would fit nowhere else.
   */
  String guest() {
    return "program" + extension;
  }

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

  /** Refuses a folder whose files would be the suite's or the record's. */
  void requireOutside(Project project, boolean mutated) {
    Path example = fileOf("", Verdict.DIFF, mutated);
    Path record = project.record().path();
    boolean inRecord =
        RealPaths.nameBelow(example, record).isPresent()
            && !project.config().file().folder().startsWith(record);
    if (project.wouldTakeIn(example) || inRecord || Files.isRegularFile(folder)) {
      throw new Fault(
          "--out: "
              + project.caller().show(folder)
              + " is a file, or would be part of the suite or the record, which hunt never edits; name another folder, or add this one to suite.exclude");
    }
  }

  /**
   * Where specs state their answers, a finding comes with the reference's, or it would pass there.
   */
  void write(Path file, ReducedFailure finding, SweepConfig config) {
    Map<Path, String> files = new HashMap<>(Map.of(file, finding.program()));
    finding
        .answer()
        .filter(run -> config.format() instanceof ExpectSettings settings && !settings.fallback())
        .ifPresent(
            run ->
                new Sidecars(config)
                    .describe(
                        new SpecId(OsText.of(folder.relativize(file))),
                        run,
                        config.compare(),
                        new SuiteFiles(folder, Map.of(), Map.of(), Stream::of))
                    .forEach(
                        (name, text) ->
                            text.filter(it -> !(name.endsWith(".stderr") && it.contains(guest())))
                                .ifPresent(it -> files.put(OsText.resolve(folder, name), it))));
    files.keySet().forEach(path -> Folders.create(requireNonNull(path.getParent())));
    TextFiles.replace(files);
  }

  /** The name depends on nothing else, so that no finding replaces another. */
  Path fileOf(String program, Verdict verdict, boolean mutated) {
    return OsText.resolve(
        folder,
        (mutated ? Target.MUTANT : "")
            + Spelling.of(verdict)
            + "-"
            + new Digest().add(program).hex().substring(0, 8)
            + extension);
  }
}
