package dev.specsweep.sweep.cli;

import dev.specsweep.sweep.command.doctor.Diagnosis;
import dev.specsweep.sweep.command.doctor.Doctor;
import dev.specsweep.sweep.config.Spelling;
import dev.specsweep.sweep.context.Context;
import dev.specsweep.sweep.project.Project;
import dev.specsweep.sweep.report.Terminal;
import dev.specsweep.sweep.report.json.GateJson;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    footer = "specsweep doctor",
    description =
        "Prove that each bound fires on this machine, say which isolation works, and try the config.")
final class DoctorCommand implements Action {
  @Mixin SubjectOptions subjects;
  @Mixin BuildOption build;
  @Mixin JsonOption json;

  @Override
  public int run(Context context, Terminal terminal) {
    List<Project> projects = SubjectOptions.projects(subjects.filesIfAny(context), context);
    List<Diagnosis> checks = new ArrayList<>();
    Doctor.examine(
        build.first(projects, context),
        context,
        check -> {
          checks.add(check);
          if (!json.wanted) {
            print(terminal, check);
          }
        });
    boolean passed = checks.stream().noneMatch(check -> check.state() == Diagnosis.State.FAIL);
    json.print(
        terminal,
        () -> new GateJson.Examined(passed, checks.stream().map(GateJson.Diagnosed::of).toList()),
        () ->
            terminal.say(
                passed
                    ? "\nSweeps can be trusted here, within any warning above."
                    : "\nFix what failed before you trust a sweep here."));
    return Exit.of(passed);
  }

  private static void print(Terminal terminal, Diagnosis check) {
    Terminal.Ink ink =
        switch (check.state()) {
          case OK -> Terminal.Ink.GREEN;
          case WARN -> Terminal.Ink.YELLOW;
          case FAIL -> Terminal.Ink.RED;
        };
    terminal.say(
        terminal.paint(ink, String.format(Locale.ROOT, "%-6s", Spelling.of(check.state())))
            + String.format(Locale.ROOT, "%-11s%s", check.name(), check.detail()));
  }
}
