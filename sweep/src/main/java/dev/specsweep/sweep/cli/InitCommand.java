package dev.specsweep.sweep.cli;

import static java.util.stream.Collectors.joining;

import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.limits.Fault;
import dev.specsweep.sweep.command.init.Init;
import dev.specsweep.sweep.command.init.InitOptions;
import dev.specsweep.sweep.command.init.Preset;
import dev.specsweep.sweep.config.ConfigFile;
import dev.specsweep.sweep.config.ConfigSearch;
import dev.specsweep.sweep.config.Spelling;
import dev.specsweep.sweep.config.Test262Settings;
import dev.specsweep.sweep.context.Context;
import dev.specsweep.sweep.exec.Result;
import dev.specsweep.sweep.report.Terminal;
import dev.specsweep.sweep.report.json.SpecJson;
import dev.specsweep.sweep.text.Glob;
import dev.specsweep.sweep.text.ShellWords;
import dev.specsweep.sweep.text.Words;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    footer = "specsweep init --suite tests --subject build/mylua --reference lua5.4",
    description = "Write a commented config for a kind of suite, and try it on one spec.")
final class InitCommand implements Action {
  @Mixin ConfigOption config;
  @Mixin JsonOption json;

  @Option(
      names = "--preset",
      paramLabel = "NAME",
      description = "plain, expect, lit, ui, tap, unittest, rubyspec or test262. Default: plain.")
  String preset = "plain";

  @Option(
      names = "--suite",
      paramLabel = "DIR",
      description = "The suite's folder. Only --refresh does without it.")
  @Nullable String suite;

  @Option(
      names = "--subject",
      paramLabel = "CMD",
      description =
          "Your interpreter's command. The spec's path goes last, or where it has {spec}.")
  @Nullable String subject;

  @Option(
      names = "--compile",
      paramLabel = "CMD",
      description =
          "A step before the subject's command, which makes {tmp}/a.out. That is then the default of --subject.")
  @Nullable String compile;

  @Option(
      names = "--reference-compile",
      paramLabel = "CMD",
      description = "As --compile, for the reference.")
  @Nullable String referenceCompile;

  @Option(
      names = "--reference",
      paramLabel = "CMD",
      description = "The reference's command. Only plain and rubyspec need one.")
  @Nullable String reference;

  @Option(
      names = "--include",
      paramLabel = "GLOB",
      description = "The files that are specs; may be repeated.")
  List<String> include = new ArrayList<>();

  @Option(
      names = "--mspec",
      paramLabel = "DIR",
      description = "For rubyspec: a checkout of mspec. Default: the one beside the suite.")
  @Nullable String mspec;

  @Option(
      names = "--host",
      paramLabel = "HOST",
      description = "For test262: node, quickjs or plain. Default: by the subject's name.")
  @Nullable String host;

  @Option(
      names = "--reference-host",
      paramLabel = "HOST",
      description = "As --host, for the reference.")
  @Nullable String referenceHost;

  @Option(
      names = "--refresh",
      description =
          "Only bring the scripts of the unittest or rubyspec preset up to date, and have the config use them for batches.")
  boolean refresh;

  @Override
  public int run(Context context, Terminal terminal) {
    Path file =
        ConfigSearch.named(
            context.caller(), Objects.requireNonNullElse(config.name, ConfigFile.NAME));
    if (refresh) {
      if (suite != null || subject != null) {
        throw new Fault("--refresh writes no config; leave out --suite and --subject");
      }
      List<String> names = Init.refresh(file, context.caller());
      json.print(
          terminal,
          () -> new SpecJson.Refreshed(names),
          () -> terminal.say("Wrote " + String.join(" and ", names) + "\nNext: specsweep check"));
      return Exit.DONE;
    }
    if (suite == null) {
      throw new Fault("--suite is missing; name the folder that holds the specs");
    }
    include.forEach(glob -> Flags.parse("--include", glob, Glob::parse));
    InitOptions options =
        new InitOptions(
            Flags.choice("--preset", preset, Preset.class),
            suite,
            Optional.ofNullable(subject)
                .or(() -> Optional.ofNullable(compile).map(it -> InitOptions.PRODUCT))
                .orElseThrow(
                    () ->
                        new Fault(
                            "--subject is missing; name your interpreter, or give --compile")),
            Optional.ofNullable(reference)
                .or(() -> Optional.ofNullable(referenceCompile).map(it -> InitOptions.PRODUCT)),
            include,
            Optional.ofNullable(mspec),
            host("--host", host),
            host("--reference-host", referenceHost),
            Optional.ofNullable(compile),
            Optional.ofNullable(referenceCompile));
    Init.Report report = Init.run(options, file, context);
    String name = report.project().config().file().name();
    Result tried = report.tried();
    json.print(
        terminal,
        () -> SpecJson.Initialised.of(report),
        () -> {
          String option = config.name == null ? "" : " -c " + ShellWords.quote(config.name);
          String globs =
              report.project().config().suite().include().stream()
                  .map(Glob::toString)
                  .collect(joining(" "));
          terminal.say(
              "Wrote "
                  + Escapes.printable(name)
                  + ": "
                  + Words.count(report.specs(), "spec")
                  + " in "
                  + Escapes.printable(globs));
          terminal.say("Tried " + tried.spec() + ": " + terminal.paint(tried.judgement()));
          if (!tried.judgement().isMatch()) {
            terminal.say(
                "If that is not the interpreter's fault, `specsweep show"
                    + option
                    + " "
                    + ShellWords.quote(tried.spec().name())
                    + "` tells more.");
          }
          terminal.say("Next: specsweep run" + option);
        });
    return Exit.DONE;
  }

  private static Optional<String> host(String flag, @Nullable String name) {
    return Optional.ofNullable(name)
        .map(it -> Spelling.of(Flags.choice(flag, it, Test262Settings.Host.class)));
  }
}
