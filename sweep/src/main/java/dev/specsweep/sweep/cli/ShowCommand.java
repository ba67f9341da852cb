package dev.specsweep.sweep.cli;

import dev.specsweep.limits.Fault;
import dev.specsweep.sweep.command.Target;
import dev.specsweep.sweep.command.show.Show;
import dev.specsweep.sweep.command.show.ShowUnder;
import dev.specsweep.sweep.command.stack.Debugger;
import dev.specsweep.sweep.context.Context;
import dev.specsweep.sweep.project.Project;
import dev.specsweep.sweep.report.ShowText;
import dev.specsweep.sweep.report.Terminal;
import dev.specsweep.sweep.report.json.SpecJson;
import dev.specsweep.sweep.text.ShellWords;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    footer = "specsweep show strings/pad.lua",
    description = "Run one spec: its verdict, a diff, and the command that repeats each side.")
final class ShowCommand implements Action {
  @Mixin SubjectOptions subjects;
  @Mixin TimeScaleOption timeScale;
  @Mixin BuildOption build;
  @Mixin JsonOption json;
  @Mixin TargetOptions spec;

  @Option(
      names = "--under",
      paramLabel = "CMD",
      description =
          "Run the subject under a debugger or a tracer, such as gdb, and exit as that does.")
  @Nullable String under;

  @Option(
      names = "--step",
      paramLabel = "NAME",
      description = "The step that --under runs. Default: the one that ends the run.")
  @Nullable String step;

  @Option(
      names = "--stack",
      description =
          "Also print the subject's stack where it crashes or passes a bound, from gdb or lldb.")
  boolean stack;

  @Override
  public int run(Context context, Terminal terminal) {
    List<Project> projects = subjects.projects(context);
    Target target = spec.target(projects, context);
    if (under == null ? step != null : (json.wanted || stack)) {
      throw new Fault(
          "these options do not go together; --step needs --under, and that prints neither JSON nor a stack");
    }
    if (under != null) {
      return ShowUnder.run(
          build.first(subjects.project(context), context),
          target,
          ShellWords.split("--under", under),
          Optional.ofNullable(step),
          context,
          result -> terminal.tell(result.spec() + "  " + result.unmasked()),
          terminal.isInGithub() ? Optional.of(terminal::say) : Optional.empty());
    }
    Optional<Debugger> debugger = stack ? Debugger.find(context.caller()) : Optional.empty();
    if (stack && debugger.isEmpty()) {
      throw new Fault("--stack: neither gdb nor lldb is on PATH; install one");
    }
    Map<String, Show.Report> reports =
        Show.run(build.first(projects, context), target, debugger, context);
    boolean passed = reports.values().stream().allMatch(Show.Report::passed);
    json.print(
        terminal,
        reports,
        shown -> SpecJson.Shown.of(shown, ShowText.diff(shown.result(), shown.rules())),
        passed,
        () -> terminal.sections(reports, shown -> ShowText.print(terminal, shown)));
    return Exit.of(passed);
  }
}
