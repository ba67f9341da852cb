package dev.specsweep.sweep.command.cover;

import dev.specsweep.limits.Fault;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.programs.Program;
import dev.specsweep.record.host.Caller;
import dev.specsweep.record.text.TextFiles;
import dev.specsweep.sweep.config.CommandWords;
import dev.specsweep.sweep.config.CoverageSettings;
import dev.specsweep.sweep.config.Placeholders;
import dev.specsweep.sweep.config.SweepConfig;
import dev.specsweep.sweep.coverage.CoverageTool;
import dev.specsweep.sweep.coverage.Gcov;
import dev.specsweep.sweep.coverage.LcovCommand;
import dev.specsweep.sweep.coverage.Llvm;
import dev.specsweep.sweep.testbed.sandbox.Commands;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the tool that a config asks for. */
record Tools(SweepConfig config, CoverageSettings settings, Caller caller) {
  /**
   * @throws Fault if it is missing, or the build is plainly not instrumented
   */
  CoverageTool find() {
    Commands commands = new Commands(config, caller);
    if (settings.lcov().isPresent()) {
      CommandWords command = settings.lcov().get();
      List<String> words =
          new ArrayList<>(command.words().stream().map(commands::expandFixed).toList());
      words.set(
          0,
          commands
              .fixedProgram(command, Optional.of(settings.build()))
              .map(OsText::of)
              .orElse(words.get(0)));
      return new LcovCommand(words, config.file().folder());
    }
    if (settings.tool().orElseThrow() == CoverageSettings.Tool.GCOV) {
      return new Gcov(program("gcov", "GCOV", Optional.empty(), "install GCC"));
    }
    List<Path> objects =
        Stream.concat(
                settings.build().words().stream()
                    .map(commands::expandFixed)
                    .filter(word -> !Placeholders.variesByRun(word))
                    .flatMap(
                        word ->
                            word.contains("/")
                                ? Stream.of(config.file().resolve(word))
                                : commands.onPath(word, Optional.of(settings.build())).stream()),
                settings.build().inputs().stream())
            .distinct()
            .filter(file -> Files.isRegularFile(file) && Llvm.isInstrumented(file))
            .toList();
    if (objects.isEmpty()) {
      throw config
          .file()
          .bad(
              CoverageSettings.NAME,
              "tool",
              "no program that the command names is instrumented; "
                  + Llvm.INSTRUMENT
                  + ". If a script starts it, name it in coverage.inputs");
    }
    boolean isRust = TextFiles.bytes(objects.get(0)).contains("/rustc/");
    Optional<Path> own = isRust ? rustsTools() : Optional.empty();
    String install =
        isRust ? "run `rustup component add llvm-tools`" : "install the LLVM of your Clang";
    return new Llvm(
        program("llvm-profdata", "LLVM_PROFDATA", own, install),
        program("llvm-cov", "LLVM_COV", own, install),
        objects,
        config.file().folder());
  }

  /** The folder of those that go with rustc, which are not on PATH. */
  private Optional<Path> rustsTools() {
    return caller
        .find("rustc", caller.searchPath())
        .map(
            rustc ->
                Program.run(
                    caller, config.file().folder(), "rustc", List.of("--print", "target-libdir")))
        .filter(reply -> reply.code() == 0)
        .map(reply -> OsText.path(reply.out().strip()).resolveSibling("bin"));
  }

  /** The one that a variable names, or else the compiler's own, or else the one on PATH. */
  private Path program(String name, String variable, Optional<Path> ownFolder, String install) {
    Optional<String> named =
        Optional.ofNullable(environment().get(variable)).filter(value -> !value.isEmpty());
    String path =
        ownFolder
                .filter(folder -> named.isEmpty())
                .map(folder -> OsText.of(folder) + ":")
                .orElse("")
            + environment().getOrDefault("PATH", caller.searchPath());
    return caller
        .program(named.orElse(name), config.file().folder(), path)
        .filter(Files::isExecutable)
        .orElseThrow(
            () ->
                config
                    .file()
                    .bad(
                        CoverageSettings.NAME,
                        "tool",
                        "there is no program "
                            + named.orElse(name)
                            + "; "
                            + install
                            + ", or set "
                            + variable
                            + " to the path of "
                            + name));
  }

  /**
   * A tool is the user's own program, so it has the caller's variables, and the build's that are
   * the same for all runs.
   */
  Map<String, String> environment() {
    Map<String, String> variables = new HashMap<>(caller.environment());
    settings
        .build()
        .env()
        .forEach(
            (name, value) -> {
              if (!Placeholders.variesByRun(value)) {
                variables.put(
                    name, value.replace(Placeholders.CONFIG, OsText.of(config.file().folder())));
              }
            });
    return variables;
  }
}
