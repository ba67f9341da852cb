package dev.specsweep.sweep.command;

import static java.util.stream.Collectors.joining;

import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.classifier.text.Lines;
import dev.specsweep.limits.Fault;
import dev.specsweep.limits.WorkFolder;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.text.TextFiles;
import dev.specsweep.sweep.config.CommandWords;
import dev.specsweep.sweep.config.Interpreter;
import dev.specsweep.sweep.config.Placeholders;
import dev.specsweep.sweep.context.Context;
import dev.specsweep.sweep.project.Project;
import dev.specsweep.sweep.project.SubjectSources;
import dev.specsweep.sweep.text.ShellWords;
import dev.specsweep.sweep.text.Words;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Builds the subjects that name their sources, so that no command runs yesterday's program. */
public final class SubjectBuild {
  private static final int FIRST_LINES = 80;
  private static final int LAST_LINES = 20;

  private SubjectBuild() {}

  /**
   * Runs each distinct build command once, from the config's folder and with the caller's
   * environment.
   *
   * @throws Fault with the output of one that fails
   */
  public static void first(List<Project> projects, Context context) {
    Set<List<String>> done = new HashSet<>();
    for (Project project : projects) {
      Interpreter subject = project.config().subject();
      subject
          .build()
          .filter(build -> !subject.sources().isEmpty() && done.add(build.words()))
          .ifPresent(build -> run(build, project.config().file().folder(), context));
    }
    projects.stream()
        .flatMap(
            project -> new SubjectSources(project.config()).warnings(context.caller()).stream())
        .distinct()
        .forEach(context.warn());
  }

  public static void run(CommandWords build, Path folder, Context context) {
    List<String> words =
        build.words().stream()
            .map(word -> word.replace(Placeholders.CONFIG, OsText.of(folder)))
            .toList();
    String shown = build.words().stream().map(ShellWords::quote).collect(joining(" "));
    try (WorkFolder work = context.openWorkFolder()) {
      Path output = work.place("output");
      context.progress().doing("building: " + shown);
      String script =
          "cd " + UserProgram.quote(OsText.of(folder)) + " && exec " + UserProgram.quote(words);
      int status =
          UserProgram.finish(
              UserProgram.start(script, output, work, context.caller()), context.interrupt());
      if (status != 0) {
        throw new Fault(
            build.place()
                + ": `"
                + shown
                + "` failed with status "
                + status
                + "; fix the build, or use the program as it is with --no-build"
                + excerpt(output));
      }
    } finally {
      context.progress().doing("");
    }
  }

  /** A compiler's first error matters most, and make says at the end which target failed. */
  private static String excerpt(Path output) {
    List<String> lines = new ArrayList<>(Lines.of(TextFiles.bytes(output)).toList());
    if (lines.size() > FIRST_LINES + LAST_LINES) {
      int firstError =
          IntStream.range(0, lines.size())
              .filter(i -> lines.get(i).matches("(?i)(.*[ :])?error[:\\[].*"))
              .findFirst()
              .orElse(0);
      leaveOut(
          lines, Math.max(0, firstError - LAST_LINES) + FIRST_LINES, lines.size() - LAST_LINES);
      leaveOut(lines, 0, firstError - LAST_LINES);
    }
    return lines.stream()
        .map(line -> "\n" + Escapes.clip(line.replaceAll("\033\\[[0-9;]*[mK]", ""), 1000))
        .collect(joining());
  }

  private static void leaveOut(List<String> lines, int from, int to) {
    if (to > from) {
      lines.subList(from, to).clear();
      lines.add(from, "... " + Words.count(to - from, "line") + " ...");
    }
  }
}
