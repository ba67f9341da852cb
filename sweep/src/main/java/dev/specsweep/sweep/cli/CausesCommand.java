package dev.specsweep.sweep.cli;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.specsweep.classifier.text.Lines;
import dev.specsweep.limits.Durations;
import dev.specsweep.limits.Fault;
import dev.specsweep.record.causes.CauseFilter;
import dev.specsweep.record.causes.CauseGroup;
import dev.specsweep.record.causes.CauseShapes;
import dev.specsweep.record.log.FinishedLog;
import dev.specsweep.record.store.Row;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.record.text.Markdown;
import dev.specsweep.sweep.command.compare.RecordedSpecs;
import dev.specsweep.sweep.command.deep.Deep;
import dev.specsweep.sweep.command.ledger.LastSweep;
import dev.specsweep.sweep.command.ledger.RecordSource;
import dev.specsweep.sweep.config.ConfigFile;
import dev.specsweep.sweep.config.SweepTables;
import dev.specsweep.sweep.context.Context;
import dev.specsweep.sweep.project.BySubject;
import dev.specsweep.sweep.project.Sources;
import dev.specsweep.sweep.report.CausesText;
import dev.specsweep.sweep.report.Terminal;
import dev.specsweep.sweep.report.json.RecordJson;
import dev.specsweep.sweep.report.json.SubjectsJson;
import dev.specsweep.sweep.spec.SpecFilter;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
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
  private static final int DEEP_SHOWN = 15;

  @Mixin SubjectOptions subjects;
  @Mixin RowOptions specs;
  @Mixin TimeScaleOption timeScale;
  @Mixin JobsOption jobs;
  @Mixin BuildOption build;
  @Mixin PageFormatOption format;

  @Option(
      names = "--last",
      description = "Read the last sweep, also a check's, and not the record.")
  boolean last;

  @Option(
      names = "--top",
      paramLabel = "N",
      description = "List only the first N causes. Default: all, or 15 in the text of --deep.")
  int top = Integer.MAX_VALUE;

  @Option(
      names = "--deep",
      description = "Look past each spec's first error, and rank the causes by what a fix unlocks.")
  boolean deep;

  @Option(
      names = "--budget",
      paramLabel = "TIME",
      description = "Stop --deep after this long. Default: 10m.")
  @Nullable String budget;

  @Parameters(
      arity = "0..1",
      paramLabel = "RECORD",
      description = "A record, its folder, or a git revision. Default: the config's.")
  @Nullable String name;

  @Override
  public int run(Context context, Terminal terminal) {
    PageFormatOption.Form form = format.choose();
    Flags.positive("--top", top);
    SpecFilter filter = specs.filter(List.of(), false);
    if (budget != null && !deep) {
      throw new Fault("--budget is for --deep; add that, or leave it out");
    }
    if (deep && (last || name != null)) {
      throw new Fault(
          "--deep runs the specs that fail in the config's own record; leave out --last and RECORD");
    }
    if (deep) {
      return deep(filter, form, context, terminal);
    }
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
        filter.tags().isEmpty()
            ? spec -> true
            : RecordedSpecs.having(
                filter.tags(),
                RecordedSpecs.tagsIn(
                    records.values().stream().map(RecordSource.Found::record).toList(),
                    subjects.filesIfAny(context),
                    context));
    Map<String, List<CauseGroup>> ranked =
        BySubject.map(
            records,
            found -> {
              if (filter.text().isPresent()
                  && found.record().judgements().keySet().stream().noneMatch(filter::names)) {
                throw filter.noneNamed();
              }
              List<Row> rows =
                  filter
                      .cause()
                      .map(
                          text ->
                              new CauseFilter(
                                      text, found.record(), found.config().map(ConfigFile::state))
                                  .rows())
                      .orElseGet(found.record()::leaves);
              return CauseGroup.rank(
                  rows.stream()
                      .filter(row -> chosen.test(row.spec()) && filter.names(row.spec()))
                      .toList(),
                  new CauseShapes(found.record().header())::of,
                  found.known(context)::reasonFor);
            });
    if (filter.cause().isPresent() && ranked.values().stream().allMatch(List::isEmpty)) {
      throw CauseFilter.noneHas(filter.cause().get());
    }
    switch (form) {
      case JSON ->
          terminal.json(SubjectsJson.of(ranked, all -> RecordJson.Ranked.of(all, top), null));
      case MARKDOWN ->
          emit(terminal, ranked, all -> CauseGroup.markdown(all.stream().limit(top).toList()));
      case TEXT ->
          terminal.sections(
              BySubject.index(List.copyOf(records.keySet()), subject -> subject),
              subject ->
                  CausesText.print(
                      terminal,
                      requireNonNull(ranked.get(subject)),
                      top,
                      filter
                          .cause()
                          .map(text -> sourceLines(requireNonNull(records.get(subject))))));
    }
    return Exit.DONE;
  }

  private int deep(
      SpecFilter filter, PageFormatOption.Form form, Context context, Terminal terminal) {
    Duration time =
        Flags.parse("--budget", Objects.requireNonNullElse(budget, "10m"), Durations::parse);
    Map<String, Deep.Report> reports =
        Deep.run(build.ofRecorded(subjects.projects(context), context), filter, time, context);
    switch (form) {
      case JSON ->
          terminal.json(
              SubjectsJson.of(reports, report -> RecordJson.Ranked.of(report, top), null));
      case MARKDOWN ->
          emit(
              terminal,
              reports,
              report ->
                  CausesText.markdown(report.causes().stream().limit(top).toList())
                      + CausesText.leftOut(report).map(text -> "\n" + text + "\n").orElse(""));
      case TEXT ->
          terminal.sections(
              reports,
              report ->
                  CausesText.print(terminal, report, top == Integer.MAX_VALUE ? DEEP_SHOWN : top));
    }
    return Exit.DONE;
  }

  private static <T> void emit(
      Terminal terminal, Map<String, T> bySubject, Function<T, String> table) {
    terminal.emit(
        bySubject.entrySet().stream()
            .map(
                one ->
                    (one.getKey().isEmpty() ? "" : "## " + Markdown.text(one.getKey()) + "\n\n")
                        + table.apply(one.getValue()))
            .collect(joining("\n")));
  }

  /** An older record's line numbers may not fit today's specs. */
  private Function<Row, Optional<String>> sourceLines(RecordSource.Found found) {
    Optional<Sources> sources =
        found
            .config()
            .filter(file -> name == null && file.hasSuite())
            .map(file -> new Sources(SweepTables.read(file).suite(), Map.of()));
    Map<SpecId, FinishedLog> logs = LastSweep.logsOfRows(found.record(), found.config());
    return row ->
        Optional.ofNullable(logs.get(row.spec()))
            .flatMap(log -> log.lineOf(row))
            .or(row.judgement().cause()::line)
            .filter(line -> line > 0)
            .flatMap(
                line ->
                    sources
                        .flatMap(all -> all.ofFile(row.spec().file()))
                        .flatMap(text -> Lines.of(text).skip(line - 1L).findFirst())
                        .map(text -> line + ": " + text.strip()));
  }
}
