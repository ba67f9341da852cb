package dev.specsweep.sweep.cli;

import dev.specsweep.record.report.Json;
import dev.specsweep.sweep.config.Spelling;
import dev.specsweep.sweep.doctor.Check;
import dev.specsweep.sweep.doctor.Doctor;
import dev.specsweep.sweep.engine.Context;
import dev.specsweep.sweep.engine.Project;
import dev.specsweep.sweep.view.Terminal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    description =
        "Prove that each bound fires on this machine, say which isolation works, and try the config.")
final class DoctorCommand implements Action {
  @Mixin ConfigOption config;
  @Mixin JsonOption json;

  @Override
  public int run(Context context, Terminal terminal) {
    Optional<Project> project =
        config.fileIfAny(context.caller()).map(file -> Project.of(context.caller(), file));
    List<Check> checks = new ArrayList<>();
    Doctor.examine(
        project,
        context,
        check -> {
          checks.add(check);
          if (!json.wanted) {
            print(terminal, check);
          }
        });
    boolean passed = checks.stream().noneMatch(check -> check.state() == Check.State.FAIL);
    json.print(
        terminal,
        () ->
            Json.object("ok", passed, "checks", checks.stream().map(DoctorCommand::json).toList()),
        () ->
            terminal.say(
                passed
                    ? "\nSweeps can be trusted here, within any warning above."
                    : "\nMend what failed before you trust a sweep here."));
    return Exit.of(passed);
  }

  private static Object json(Check check) {
    return Json.object(
        "name", check.name(), "state", Spelling.of(check.state()), "detail", check.detail());
  }

  private static void print(Terminal terminal, Check check) {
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
