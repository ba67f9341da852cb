package dev.specsweep.sweep.cli;

import static java.util.stream.Collectors.joining;

import dev.specsweep.limits.Fault;
import dev.specsweep.sweep.config.ConfigFile;
import dev.specsweep.sweep.config.RivalConfigs;
import dev.specsweep.sweep.config.Setting;
import dev.specsweep.sweep.config.Spelling;
import dev.specsweep.sweep.context.Context;
import dev.specsweep.sweep.project.Project;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that say which config, subjects and platform a command is about. */
final class SubjectOptions {
  @Mixin ConfigOption config;

  @Option(
      names = "--subject",
      paramLabel = "NAME",
      description = "One of the config's [subjects.NAME]; may be repeated. Default: all.")
  List<String> names = new ArrayList<>();

  /** {@link Cli} hands it on as a {@link Setting}. */
  @Option(
      names = "--platform",
      paramLabel = "NAME",
      description =
          "Lay verdicts.NAME.tsv over the record, and write only that. Default: $SPECSWEEP_PLATFORM.")
  String platform = "";

  /** The config as each chosen subject sees it, in the file's order. */
  List<ConfigFile> files(Context context) {
    ConfigFile file = config.file(context.caller());
    List<String> known = file.subjects().stream().map(ConfigFile::subject).toList();
    if (!names.isEmpty() && known.contains("")) {
      throw new Fault(
          "--subject: " + file.name() + " has no [subjects.NAME] table; leave the option out");
    }
    names.forEach(name -> Flags.parse("--subject", name, it -> Spelling.choose(it, known)));
    return file.subjects().stream()
        .filter(subject -> names.isEmpty() || names.contains(subject.subject()))
        .toList();
  }

  /** The same, for a command that can do without a config. */
  List<ConfigFile> filesIfAny(Context context) {
    return names.isEmpty() && config.isAbsent(context.caller()) ? List.of() : files(context);
  }

  /** The same, for a command that replaces the records, or holds a sweep against them. */
  List<ConfigFile> filesOfRecords(Context context) {
    List<ConfigFile> files = files(context);
    RivalConfigs.warnings(files, context.caller()).forEach(context.warn());
    return files;
  }

  static List<Project> projects(List<ConfigFile> files, Context context) {
    return files.stream().map(file -> Project.of(context.caller(), file)).toList();
  }

  List<Project> projects(Context context) {
    return projects(files(context), context);
  }

  /** The project, for a command that works on one subject. */
  Project project(Context context) {
    List<ConfigFile> files = files(context);
    if (files.size() > 1) {
      throw new Fault(
          "this command takes one subject; give --subject with one of "
              + files.stream().map(ConfigFile::subject).collect(joining(", ")));
    }
    return Project.of(context.caller(), files.get(0));
  }
}
