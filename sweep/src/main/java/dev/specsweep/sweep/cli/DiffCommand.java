package dev.specsweep.sweep.cli;

import static java.util.stream.Collectors.joining;

import dev.specsweep.record.diff.Move;
import dev.specsweep.record.report.MovesPage;
import dev.specsweep.sweep.command.compare.RecordDiff;
import dev.specsweep.sweep.command.ledger.RecordSource;
import dev.specsweep.sweep.config.ConfigFile;
import dev.specsweep.sweep.context.Context;
import dev.specsweep.sweep.project.BySubject;
import dev.specsweep.sweep.report.MoveText;
import dev.specsweep.sweep.report.Terminal;
import dev.specsweep.sweep.report.json.RecordJson;
import dev.specsweep.sweep.report.json.SubjectsJson;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    footer = "specsweep diff main",
    description = "Say what moved between two records. Exits 1 if anything did.")
final class DiffCommand implements Action {

  @Mixin SubjectOptions subjects;
  @Mixin PageFormatOption format;

  @Parameters(
      index = "0",
      paramLabel = "OLD",
      description = "A record, its folder, or a git revision.")
  String older = "";

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "NEW",
      description = "The same. Default: the config's record.")
  @Nullable String newer;

  @Override
  public int run(Context context, Terminal terminal) {
    PageFormatOption.Form form = format.choose();
    Supplier<List<ConfigFile>> files = () -> subjects.filesIfAny(context);
    Map<String, RecordDiff> diffs =
        RecordDiff.between(
            RecordSource.read(Optional.of(older), context.caller(), files),
            RecordSource.read(Optional.ofNullable(newer), context.caller(), files));
    diffs.forEach(
        (subject, diff) ->
            diff.warnings().forEach(warning -> terminal.warn(BySubject.label(subject, warning))));
    switch (form) {
      case JSON ->
          terminal.json(
              SubjectsJson.of(
                  diffs, diff -> RecordJson.Diffed.of(diff.moves(), diff.comparable()), null));
      case MARKDOWN ->
          terminal.emit(
              diffs.entrySet().stream()
                  .map(
                      diff ->
                          MovesPage.render(
                              diff.getKey(), diff.getValue().moves(), diff.getValue().comparable()))
                  .collect(joining("\n")));
      case TEXT ->
          terminal.sections(
              diffs,
              diff -> {
                MoveText.print(terminal, diff.moves(), Integer.MAX_VALUE, Integer.MAX_VALUE);
                terminal.say((diff.moves().isEmpty() ? "" : "\n") + Move.describe(diff.moves()));
              });
    }
    return Exit.of(diffs.values().stream().allMatch(diff -> diff.moves().isEmpty()));
  }
}
