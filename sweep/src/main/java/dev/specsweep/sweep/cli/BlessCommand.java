package dev.specsweep.sweep.cli;

import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.sweep.Context;
import dev.specsweep.sweep.Words;
import dev.specsweep.sweep.command.Bless;
import dev.specsweep.sweep.format.expect.Expect;
import dev.specsweep.sweep.project.Project;
import dev.specsweep.sweep.report.Terminal;
import dev.specsweep.sweep.report.json.SweepJson;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(description = "Store the reference's answers beside the specs, for the expect format.")
final class BlessCommand implements Action {
  @Mixin SubjectOptions subjects;
  @Mixin SweepOptions sweep;
  @Mixin JsonOption json;

  @Override
  public int run(Context context, Terminal terminal) {
    List<Project> projects = subjects.projects(context);
    // All subjects share the sidecars, so no one of them decides what is in them.
    Project project =
        subjects.names.size() == 1 ? projects.get(0) : projects.get(0).forAnySubject();
    Bless.Report report = Bless.run(project, sweep.filter(false), sweep.workers(), context);
    json.print(
        terminal,
        () -> SweepJson.Blessed.of(report),
        () -> {
          report.replaced().forEach(name -> terminal.say("replaced     " + Escapes.escape(name)));
          report
              .unanswered()
              .forEach(
                  (spec, row) ->
                      terminal.say(
                          "not blessed  " + spec + "  " + Escapes.escape(row.cause().text())));
          terminal.say(
              "Blessed "
                  + Words.count(report.blessed(), "spec")
                  + ": "
                  + Words.count(report.changed().size(), "sidecar")
                  + " changed.");
          if (!(project.format() instanceof Expect)) {
            terminal.say("To sweep against them, add format = \"expect\" under [suite].");
          }
        });
    return Exit.of(report.unanswered().isEmpty());
  }
}
