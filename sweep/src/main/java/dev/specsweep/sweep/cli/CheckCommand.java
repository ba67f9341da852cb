package dev.specsweep.sweep.cli;

import static java.util.Objects.requireNonNull;

import dev.specsweep.limits.Fault;
import dev.specsweep.limits.os.Folders;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.report.Json;
import dev.specsweep.record.store.RecordFolder;
import dev.specsweep.record.store.TextFiles;
import dev.specsweep.sweep.engine.Checking;
import dev.specsweep.sweep.engine.Context;
import dev.specsweep.sweep.engine.Project;
import dev.specsweep.sweep.view.Annotations;
import dev.specsweep.sweep.view.CheckForCi;
import dev.specsweep.sweep.view.CheckText;
import dev.specsweep.sweep.view.Terminal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Sweep, and compare with the record, which is never written.")
final class CheckCommand implements Action {
  @Mixin ConfigOption config;
  @Mixin SweepOptions sweep;
  @Mixin CiFormatOption format;

  @Option(
      names = "--allow-improved",
      description = "Pass if each moved row is now MATCH, or a DIFF of fewer lines.")
  boolean allowImproved;

  @Option(names = "--junit", paramLabel = "FILE", description = "Also write a JUnit XML report.")
  @Nullable String junit;

  @Override
  public int run(Context context, Terminal terminal) {
    CiFormatOption.Form form = format.choose(terminal);
    Project project = config.project(context);
    Optional<Path> junitFile = Optional.ofNullable(junit).map(context.caller()::resolve);
    junitFile.ifPresent(file -> makeRoomFor(file, project));
    Checking.Report report = Checking.run(project, sweep.paths, sweep.workers(), context);
    if (form == CiFormatOption.Form.GITHUB) {
      CheckForCi.annotate(
          new Annotations(terminal, context.caller()), project, report, allowImproved);
    }
    if (form == CiFormatOption.Form.JSON) {
      terminal.emit(Json.document(CheckText.json(report, allowImproved)));
    } else {
      CheckText.print(terminal, report, allowImproved);
    }
    junitFile.ifPresent(file -> TextFiles.write(file, CheckForCi.junit(report, allowImproved)));
    return Exit.of(CheckText.passes(report, allowImproved));
  }

  /** Fails before the sweep and not after it, if the report has nowhere to go. */
  private static void makeRoomFor(Path file, Project project) {
    List<Path> own =
        List.of(
            project.record().verdicts(),
            project.record().path().resolve(RecordFolder.STATUS),
            project.caller().resolve(project.config().file().name()));
    if (own.stream().anyMatch(path -> Folders.isSame(path, file))) {
      throw new Fault("--junit: that is the record or the config; name another file");
    }
    if (Files.isDirectory(file)) {
      throw new Fault("--junit: " + OsText.of(file) + " is a folder; name a file");
    }
    Folders.create(requireNonNull(file.getParent()));
  }
}
