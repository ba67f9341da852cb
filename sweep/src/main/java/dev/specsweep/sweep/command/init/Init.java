package dev.specsweep.sweep.command.init;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import dev.specsweep.classifier.Excerpt;
import dev.specsweep.classifier.Transcript;
import dev.specsweep.limits.Bounds;
import dev.specsweep.limits.Fault;
import dev.specsweep.limits.Folders;
import dev.specsweep.limits.HostAccess;
import dev.specsweep.limits.Invocation;
import dev.specsweep.limits.Runner;
import dev.specsweep.limits.WorkFolder;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.programs.HostCommand;
import dev.specsweep.record.host.Caller;
import dev.specsweep.record.text.TextFiles;
import dev.specsweep.sweep.command.FirstTry;
import dev.specsweep.sweep.command.SubjectBuild;
import dev.specsweep.sweep.command.Workspace;
import dev.specsweep.sweep.config.ConfigFile;
import dev.specsweep.sweep.context.Context;
import dev.specsweep.sweep.exec.Result;
import dev.specsweep.sweep.exec.RunResult;
import dev.specsweep.sweep.format.Format;
import dev.specsweep.sweep.project.Project;
import dev.specsweep.sweep.spec.SpecFilter;
import dev.specsweep.sweep.testbed.Testbed;
import dev.specsweep.sweep.text.Resources;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** {@code init}: writes a config, and tries it on one spec. */
public final class Init {
  /** What came of it. */
  public record Report(Project project, int specs, Result tried) {}

  private Init() {}

  /**
   * Writes anew the scripts that a preset put beside a config, has the config use them for batches,
   * and gives the names of what it wrote.
   */
  public static List<String> refresh(Path file, Caller caller) {
    List<String> known = List.of(Preset.UNITTEST_DRIVER, Preset.MSPEC_FORMATTER);
    List<String> names = new ArrayList<>();
    Stream.of(Preset.values())
        .map(Preset::scripts)
        .filter(scripts -> !scripts.isEmpty() && Files.exists(file.resolveSibling(scripts.get(0))))
        .forEach(names::addAll);
    if (names.isEmpty()) {
      throw new Fault(
          "--refresh: there is no "
              + String.join(" or ", known)
              + " beside "
              + caller.show(file)
              + "; name the config that has one with -c");
    }
    names.forEach(
        name -> TextFiles.replace(file.resolveSibling(name), Resources.text(Init.class, name)));
    String config = Files.isRegularFile(file) ? TextFiles.bytes(file) : "";
    if (!Preset.withBatches(config).equals(config)) {
      TextFiles.replace(file, Preset.withBatches(config));
      names.add(caller.show(file));
    }
    return names;
  }

  /**
   * Writes the config, and the files that it needs beside it.
   *
   * @throws Fault before anything is written if the options are wrong, and after if the try fails
   */
  public static Report run(InitOptions options, Path file, Context context) {
    Caller caller = context.caller();
    Path folder = requireNonNull(file.getParent());
    Draft draft = new Draft(options, caller, folder.normalize());
    Map<Path, String> files =
        new LinkedHashMap<>(
            Map.of(file, draft.config(firstThatWorks(draft.versionCommands(), folder, context))));
    draft.companions().forEach((name, text) -> files.put(folder.resolve(name), text));
    files
        .entrySet()
        .removeIf(
            planned ->
                !planned.getKey().equals(file)
                    && TextFiles.holds(planned.getKey(), planned.getValue()));
    for (Path path : files.keySet()) {
      if (Files.exists(path, NOFOLLOW_LINKS)) {
        throw new Fault(
            caller.show(path)
                + " exists, and init overwrites nothing; edit it, or remove it first");
      }
    }
    draft.warnings().forEach(context.warn());
    Folders.create(folder);
    TextFiles.replace(files);
    try (Workspace workspace = new Workspace(context)) {
      Project project = Project.of(caller, ConfigFile.read(caller, file));
      SubjectBuild.first(List.of(project), context);
      Testbed testbed = workspace.prepare(List.of(project), SpecFilter.of(List.of())).get(0);
      Result tried = FirstTry.of(testbed, workspace.engine().withWorkers(1));
      requireAnAnswer(tried, project.format());
      return new Report(project, testbed.selection().specs().size(), tried);
    } catch (Fault e) {
      throw new Fault(
          e.getMessage()
              + "\n"
              + caller.show(file)
              + " is written; correct it there, and try it with `specsweep doctor`.",
          e);
    }
  }

  /**
   * The first of some commands that soon prints a line with a version's number; none if none does.
   */
  private static List<String> firstThatWorks(
      List<List<String>> commands, Path folder, Context context) {
    Caller caller = context.caller();
    try (WorkFolder work = context.openWorkFolder();
        Runner runner = Runner.onHost(work, Optional.empty(), HostAccess.READ_ONLY)) {
      for (List<String> words : commands) {
        Optional<Path> program =
            caller.program(words.get(0), folder, caller.searchPath()).filter(Files::isExecutable);
        if (program.isPresent()) {
          Invocation probe =
              new Invocation(
                  OsText.of(program.get()),
                  words,
                  runner.folders().environment(caller.searchPath()),
                  runner.folders().cwd(),
                  Invocation.NO_INPUT);
          Transcript run =
              HostCommand.run(
                  runner,
                  probe,
                  Bounds.DEFAULT.withTimeAtMost(Duration.ofSeconds(5)),
                  context.interrupt());
          if (run.succeeded()
              && (run.stdout() + "\n" + run.stderr()).strip().matches("(?s)[^\n]*\\d[.-]\\d.*")) {
            return words;
          }
        }
      }
    }
    return List.of();
  }

  /** Two sides that cannot load their framework agree on stderr, and that proves nothing. */
  private static void requireAnAnswer(Result tried, Format format) {
    Optional<Transcript> failure =
        tried
            .reference()
            .map(RunResult::transcript)
            .filter(run -> !run.succeeded() && !run.endedEarly() && run.stdout().isEmpty());
    if (failure.isPresent() && format.oracle() == Format.Oracle.REFERENCE) {
      throw new Fault(
          "the reference failed on each spec that was tried; unless they are meant to fail, check the reference's command\nOn "
              + tried.spec()
              + " it ended with: "
              + failure.get().ending()
              + Excerpt.first(failure.get()));
    }
  }
}
