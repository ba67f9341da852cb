package dev.specsweep.sweep.cli;

import dev.specsweep.limits.Fault;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.record.text.TextFiles;
import dev.specsweep.sweep.command.cover.Cover;
import dev.specsweep.sweep.command.cover.MapQuestions;
import dev.specsweep.sweep.config.ConfigFile;
import dev.specsweep.sweep.context.Context;
import dev.specsweep.sweep.coverage.Lcov;
import dev.specsweep.sweep.project.Project;
import dev.specsweep.sweep.report.CoverText;
import dev.specsweep.sweep.report.Terminal;
import dev.specsweep.sweep.report.json.CoverJson;
import dev.specsweep.sweep.spec.SpecFilter;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    footer = "specsweep cover --suspects strings/pad.lua",
    description =
        "Map the interpreter's lines to the specs that reach them, with the build of [coverage].")
final class CoverCommand implements Action {
  @Mixin SubjectOptions subjects;
  @Mixin TimeScaleOption timeScale;
  @Mixin FilterOptions specs;
  @Mixin JobsOption jobs;
  @Mixin BuildOption build;
  @Mixin JsonOption json;

  @Option(
      names = "--lcov",
      paramLabel = "FILE",
      description = "Also write the map's coverage as LCOV.")
  @Nullable String lcov;

  @Option(
      names = "--at",
      paramLabel = "FILE:LINE",
      description = "Run nothing, and list the specs that reach a line.")
  @Nullable String at;

  @Option(
      names = "--suspects",
      paramLabel = "SPEC",
      description = "Run nothing, and rank the functions that may hold a failing spec's bug.")
  @Nullable String suspects;

  @Override
  public int run(Context context, Terminal terminal) {
    Project project = subjects.project(context);
    ConfigFile config = project.config().file();
    SpecFilter filter = specs.filter(false);
    if (Stream.of(
                at != null,
                suspects != null,
                lcov != null || !filter.equals(SpecFilter.of(List.of())))
            .filter(given -> given)
            .count()
        > 1) {
      throw new Fault(
          "--at and --suspects each ask the whole map; give one of them, without --lcov or specs");
    }
    if (at != null) {
      MapQuestions map = new MapQuestions(config);
      List<String> found = map.at(at, context.caller()).stream().map(SpecId::toString).toList();
      json.print(
          terminal,
          () -> new CoverJson.At(found, map.made().toString()),
          () -> {
            found.forEach(terminal::say);
            if (found.isEmpty()) {
              terminal.tell("No spec in the map reaches that line.");
            }
          });
    } else if (suspects != null) {
      MapQuestions map = new MapQuestions(config);
      MapQuestions.Suspects found = map.suspects(suspects, context.caller());
      json.print(terminal, () -> found, () -> CoverText.print(terminal, found, map.made()));
    } else {
      Optional<Path> file = OutputFile.named("--lcov", lcov, context.caller(), Optional.of(config));
      Cover.Report report = Cover.run(project, filter, !build.skip, context);
      file.ifPresent(path -> TextFiles.write(path, Lcov.write(report.map(), config.folder())));
      CoverJson.Covered covered = CoverJson.Covered.of(report);
      json.print(terminal, () -> covered, () -> CoverText.print(terminal, covered));
    }
    return Exit.DONE;
  }
}
