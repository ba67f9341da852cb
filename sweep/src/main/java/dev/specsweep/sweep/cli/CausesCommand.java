package dev.specsweep.sweep.cli;

import static java.util.stream.Collectors.joining;

import dev.specsweep.limits.Fault;
import dev.specsweep.record.causes.CauseGroup;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.record.text.Markdown;
import dev.specsweep.sweep.command.compare.RecordedSpecs;
import dev.specsweep.sweep.command.ledger.LastSweep;
import dev.specsweep.sweep.command.ledger.RecordSource;
import dev.specsweep.sweep.context.Context;
import dev.specsweep.sweep.project.BySubject;
import dev.specsweep.sweep.report.CausesText;
import dev.specsweep.sweep.report.Terminal;
import dev.specsweep.sweep.report.json.RecordJson;
import dev.specsweep.sweep.report.json.SubjectsJson;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    footer = "specsweep causes --top 10",
    description =
        "Group the rows that are not MATCH by the shape of their cause, the unexplained and most files first.")
final class CausesCommand implements Action {
  @Mixin SubjectOptions subjects;
  @Mixin TagOption tags;
  @Mixin PageFormatOption format;

  @Option(
      names = "--last",
      description = "Read the last sweep, also a check's, and not the record.")
  boolean last;

  @Option(
      names = "--top",
      paramLabel = "N",
      description = "List only the first N causes. Default: all.")
  int top = Integer.MAX_VALUE;

  @Parameters(
      arity = "0..1",
      paramLabel = "RECORD",
      description = "A record, its folder, or a git revision. Default: the config's.")
  @Nullable String name;

  @Override
  public int run(Context context, Terminal terminal) {
    PageFormatOption.Form form = format.choose();
    Flags.positive("--top", top);
    if (last && name != null) {
      throw new Fault("--last stands for a record; give one or the other");
    }
    Map<String, RecordSource.Found> records =
        last
            ? LastSweep.records(subjects.files(context), context)
            : RecordSource.read(
                Optional.ofNullable(name), context.caller(), () -> subjects.filesIfAny(context));
    if (!last && name == null) {
      LastSweep.pointToFailures(
          subjects.filesIfAny(context), "`specsweep causes --last` reads the last sweep", context);
    }
    Predicate<SpecId> chosen =
        tags.names.isEmpty()
            ? spec -> true
            : RecordedSpecs.having(
                tags.names,
                RecordedSpecs.tagsIn(
                    records.values().stream().map(RecordSource.Found::record).toList(),
                    subjects.filesIfAny(context),
                    context));
    Map<String, List<CauseGroup>> ranked =
        BySubject.map(
            records,
            found ->
                CauseGroup.rank(
                    found.record().leaves().stream()
                        .filter(row -> chosen.test(row.spec()))
                        .toList(),
                    found.known(context)::reasonFor));
    switch (form) {
      case JSON ->
          terminal.json(
              SubjectsJson.of(
                  ranked,
                  all ->
                      new RecordJson.Ranked(
                          CauseGroup.rowsIn(all),
                          all.stream().limit(top).map(RecordJson.Shape::of).toList()),
                  null));
      case MARKDOWN ->
          terminal.emit(
              ranked.entrySet().stream()
                  .map(
                      one ->
                          (one.getKey().isEmpty()
                                  ? ""
                                  : "## " + Markdown.text(one.getKey()) + "\n\n")
                              + CauseGroup.markdown(one.getValue().stream().limit(top).toList()))
                  .collect(joining("\n")));
      case TEXT -> terminal.sections(ranked, all -> CausesText.print(terminal, all, top));
    }
    return Exit.DONE;
  }
}
