package dev.specsweep.sweep.command.show;

import static java.util.stream.Collectors.joining;

import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.classifier.text.Lines;
import dev.specsweep.limits.Fault;
import dev.specsweep.limits.HostAccess;
import dev.specsweep.limits.Invocation;
import dev.specsweep.limits.WorkFolder;
import dev.specsweep.limits.os.Os;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.files.RealPaths;
import dev.specsweep.record.host.Caller;
import dev.specsweep.record.text.TextFiles;
import dev.specsweep.sweep.command.Target;
import dev.specsweep.sweep.command.UserProgram;
import dev.specsweep.sweep.command.Workspace;
import dev.specsweep.sweep.config.Interpreter;
import dev.specsweep.sweep.context.Context;
import dev.specsweep.sweep.exec.Result;
import dev.specsweep.sweep.os.OwnProcess;
import dev.specsweep.sweep.project.Project;
import dev.specsweep.sweep.testbed.inputs.DyldVariables;
import dev.specsweep.sweep.testbed.sandbox.Sandboxes;
import dev.specsweep.sweep.text.ShellWords;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** {@code show --under}: the subject's run of one spec, under a debugger or a tracer. */
public final class ShowUnder {
  /** What a sweep makes of the spec, and the commands that repeat the run which decided it. */
  private record Prepared(Result result, List<Invocation> steps) {}

  private ShowUnder() {}

  /**
   * Runs the spec once as a sweep would, to learn which scenario and step decide its row, and then
   * again under the tool, on the terminal and without bounds. Gives the tool's exit status.
   *
   * @param step the one to run under the tool, if not the one that ended the run
   * @param reader takes the tool's lines at its end, where they must not reach the terminal as they
   *     are
   */
  public static int run(
      Project project,
      Target target,
      List<String> tool,
      Optional<String> step,
      Context context,
      Consumer<Result> judged,
      Optional<Consumer<String>> reader) {
    if (target.file().filter(Target::isMutant).isPresent()) {
      throw new Fault(
          "--under: a mutated program can do anything, and cannot be kept off the network under a tool; "
              + Target.UNSEAL);
    }
    Caller caller = context.caller();
    Path program =
        caller
            .program(tool.get(0), caller.folder(), caller.searchPath())
            .filter(Files::isExecutable)
            .orElseThrow(
                () ->
                    new Fault(
                        "--under: there is no program \""
                            + Escapes.escape(tool.get(0))
                            + "\"; install it, or give its path"));
    Interpreter subject = project.config().subject();
    List<String> names = subject.steps().stream().map(Interpreter.Step::name).toList();
    if (step.isPresent() && !names.contains(step.get())) {
      throw new Fault(
          "--step: the subject has no such step; "
              + (names.contains("")
                  ? "leave the option out"
                  : "name one of " + String.join(", ", names)));
    }
    Prepared prepared = prepare(project, target, context);
    Result result = prepared.result();
    List<Invocation> steps = prepared.steps();
    judged.accept(result);
    try (WorkFolder work = context.openWorkFolder()) {
      int last =
          step.map(names::indexOf)
              .or(() -> result.subject().map(run -> run.steps().size() - 1))
              .orElse(steps.size() - 1);
      DyldVariables.loss(program, steps.get(last).environment().keySet(), Os.CURRENT)
          .filter(loss -> !isLldb(OsText.of(program)))
          .ifPresent(
              loss ->
                  context
                      .warn()
                      .accept("--under: " + loss + "; end the tool's words with env NAME=VALUE"));
      String script =
          steps.subList(0, last).stream()
                  .map(
                      before ->
                          "("
                              + command(before, plainly(before), caller)
                              + " <"
                              + UserProgram.quote(before.input())
                              + ") || exit\n")
                  .collect(joining())
              + under(OsText.of(program), tool.subList(1, tool.size()), steps.get(last), caller);
      Path output = work.place("output");
      String redirect =
          reader.isPresent() ? "exec >" + UserProgram.quote(OsText.of(output)) + " 2>&1\n" : "";
      Process process =
          UserProgram.startOnTerminal(redirect + confined(script, project, work), work);
      int status =
          OwnProcess.ignoringInterrupts(() -> UserProgram.finish(process, context.interrupt()));
      reader.ifPresent(
          each -> Lines.of(TextFiles.bytes(output)).map(Escapes::printable).forEach(each));
      return status;
    }
  }

  private static String confined(String script, Project project, WorkFolder work) {
    HostAccess access = Sandboxes.accessOf(project.config());
    List<Path> writable = new ArrayList<>(access.writable());
    writable.add(RealPaths.real(RerunFiles.folder(project)));
    return access.readOnly() && work.confinement().works()
        ? "exec " + UserProgram.quote(work.confinement().shell(script, writable))
        : script;
  }

  private static Prepared prepare(Project project, Target target, Context context) {
    try (Workspace workspace = new Workspace(context)) {
      Result result =
          target
              .run(target.prepare(workspace, List.of(project)), workspace.engine().withWorkers(1))
              .get(0);
      RerunFiles.clear(project);
      return new Prepared(result, RerunFiles.prepare(result, project.config().subject()));
    }
  }

  private static List<String> plainly(Invocation step) {
    return Stream.concat(Stream.of(step.program()), step.arguments().stream().skip(1)).toList();
  }

  private static boolean isLldb(String tool) {
    return tool.matches(".*[/-]lldb(-\\d+)?");
  }

  /** A debugger reads the terminal itself, so it has to be told the program's input. */
  private static String under(String tool, List<String> options, Invocation step, Caller caller) {
    List<String> words = new ArrayList<>(List.of(tool));
    List<String> run = plainly(step);
    if (tool.matches(".*[/-]gdb(-multiarch)?")) {
      words.addAll(
          List.of(
              "-ex",
              "set args "
                  + UserProgram.quote(run.subList(1, run.size()))
                  + " <"
                  + UserProgram.quote(step.input())));
      options.stream().filter(option -> !option.equals("--args")).forEach(words::add);
      words.add(step.program());
      return command(step, words, caller);
    }
    boolean isLldb = isLldb(tool);
    if (isLldb) {
      words.addAll(
          List.of("-O", "settings set target.input-path " + UserProgram.quote(step.input())));
      // Apple's lldb is a system program, so it does not inherit these.
      step.environment().entrySet().stream()
          .filter(variable -> ShellWords.isForDyld(variable.getKey()))
          .map(variable -> UserProgram.quote(variable.getKey() + "=" + variable.getValue()))
          .forEach(word -> words.addAll(List.of("-O", "settings append target.env-vars " + word)));
    }
    words.addAll(options);
    words.addAll(isLldb && !options.contains("--") ? List.of("--") : List.of());
    words.addAll(run);
    return command(step, words, caller)
        + (isLldb || step.input().equals(Invocation.NO_INPUT)
            ? ""
            : " <" + UserProgram.quote(step.input()));
  }

  /**
   * Some words, in a step's folder and environment. Only TERM is added, without which a debugger's
   * line editing fails.
   */
  private static String command(Invocation step, List<String> words, Caller caller) {
    Map<String, String> environment = new LinkedHashMap<>(step.environment());
    Optional.ofNullable(caller.environment().get("TERM"))
        .ifPresent(term -> environment.putIfAbsent("TERM", term));
    return "cd "
        + UserProgram.quote(step.folder())
        + " && exec "
        + ShellWords.env(
            environment, (name, value) -> UserProgram.quote(name + "=" + value), words.get(0))
        + UserProgram.quote(words);
  }
}
