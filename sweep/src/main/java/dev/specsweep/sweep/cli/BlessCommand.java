package dev.specsweep.sweep.cli;

import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.sweep.command.Bless;
import dev.specsweep.sweep.context.Context;
import dev.specsweep.sweep.format.expect.Expect;
import dev.specsweep.sweep.project.Project;
import dev.specsweep.sweep.report.DiffText;
import dev.specsweep.sweep.report.Terminal;
import dev.specsweep.sweep.report.json.SweepJson;
import dev.specsweep.sweep.text.Words;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    footer = "specsweep bless strings/",
    description =
        "Store the reference's answers, or the subject's, beside the specs, for the expect format.")
final class BlessCommand implements Action {
  @Mixin SubjectOptions subjects;
  @Mixin TimeScaleOption timeScale;
  @Mixin FilterOptions specs;
  @Mixin JobsOption jobs;
  @Mixin BuildOption build;
  @Mixin JsonOption json;

  @Option(
      names = "--from",
      paramLabel = "SIDE",
      description = "Whose answers to store: reference, or subject, which also shows each change.")
  String from = "reference";

  @Override
  public int run(Context context, Terminal terminal) {
    boolean ofSubject = Flags.choice("--from", from, Bless.From.class) == Bless.From.SUBJECT;
    // All subjects share the sidecars, so no one of them decides what the reference puts in them.
    Project project =
        ofSubject
            ? build.first(subjects.project(context), context)
            : subjects.names.size() == 1
                ? subjects.project(context)
                : subjects.projects(context).get(0).forAnySubject();
    Bless.Report report =
        Bless.run(
            project,
            specs.filter(false),
            ofSubject ? Bless.From.SUBJECT : Bless.From.REFERENCE,
            context,
            edit -> {
              if (ofSubject && !json.wanted) {
                DiffText.print(terminal, edit);
              }
            });
    json.print(
        terminal,
        () -> SweepJson.Blessed.of(report),
        () -> {
          report.replaced().stream()
              .filter(name -> !ofSubject)
              .forEach(name -> terminal.say("replaced     " + Escapes.escape(name)));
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
