package dev.specsweep.sweep.cli;

import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.record.report.Json;
import dev.specsweep.sweep.engine.Bless;
import dev.specsweep.sweep.engine.Context;
import dev.specsweep.sweep.engine.Project;
import dev.specsweep.sweep.view.Terminal;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(description = "Store the reference's answers beside the specs, for the expect format.")
final class BlessCommand implements Action {
  @Mixin ConfigOption config;
  @Mixin SweepOptions sweep;
  @Mixin JsonOption json;

  @Override
  public int run(Context context, Terminal terminal) {
    Project project = config.project(context);
    Bless.Report report = Bless.run(project, sweep.paths, sweep.workers(), context);
    List<?> unanswered =
        report.unanswered().entrySet().stream()
            .map(row -> Json.object("spec", row.getKey(), "cause", row.getValue().cause()))
            .toList();
    json.print(
        terminal,
        () ->
            Json.object(
                "ok",
                unanswered.isEmpty(),
                "blessed",
                report.blessed(),
                "changed",
                report.changed(),
                "unanswered",
                unanswered),
        () -> {
          report
              .unanswered()
              .forEach(
                  (spec, row) ->
                      terminal.say(
                          "not blessed  "
                              + Escapes.escape(spec)
                              + "  "
                              + Escapes.escape(row.cause())));
          terminal.say(
              "Blessed "
                  + Terminal.count(report.blessed(), "spec")
                  + ": "
                  + Terminal.count(report.changed().size(), "sidecar")
                  + " changed.");
          if (project.format().trustsReference()) {
            terminal.say("To sweep against them, add format = \"expect\" under [suite].");
          }
        });
    return Exit.of(unanswered.isEmpty());
  }
}
