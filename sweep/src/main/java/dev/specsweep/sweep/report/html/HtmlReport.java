package dev.specsweep.sweep.report.html;

import dev.specsweep.classifier.Judgement;
import dev.specsweep.classifier.cause.Verdict;
import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.classifier.text.Lines;
import dev.specsweep.classifier.text.Redactor;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.causes.CauseGroup;
import dev.specsweep.record.causes.Survey;
import dev.specsweep.record.diff.Move;
import dev.specsweep.record.files.RealPaths;
import dev.specsweep.record.json.Json;
import dev.specsweep.record.store.Row;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.record.store.SweepRecord;
import dev.specsweep.sweep.command.compare.RecordDiff;
import dev.specsweep.sweep.command.compare.RecordedSpecs;
import dev.specsweep.sweep.command.deep.DeepCause;
import dev.specsweep.sweep.command.gate.GateInputs;
import dev.specsweep.sweep.command.ledger.RecordSource;
import dev.specsweep.sweep.config.ConfigFile;
import dev.specsweep.sweep.config.Interpreter;
import dev.specsweep.sweep.config.KnownGaps;
import dev.specsweep.sweep.config.SweepConfig;
import dev.specsweep.sweep.config.SweepTables;
import dev.specsweep.sweep.config.Titles;
import dev.specsweep.sweep.context.Context;
import dev.specsweep.sweep.context.RunnerPool;
import dev.specsweep.sweep.format.Format;
import dev.specsweep.sweep.project.BySubject;
import dev.specsweep.sweep.text.ShellWords;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One page that works offline: the records, and what the suite, the logs and git add to them. Its
 * script sets data only as text.
 */
public final class HtmlReport {
  /**
   * What to report on.
   *
   * @param subjects none if there is no config
   * @param against a revision or a record, since which the page shows what moved
   * @param lastSweep whether the rows are one sweep's, which may have left specs out
   */
  public record Request(
      List<ConfigFile> subjects,
      Map<String, RecordSource.Found> records,
      Optional<String> against,
      boolean withSource,
      boolean lastSweep) {}

  /** A table in which each value stands once. */
  private static final class Pool<T> {
    private final Map<T, Integer> indices = new LinkedHashMap<>();

    int indexOf(T value) {
      return indices.computeIfAbsent(value, absent -> indices.size());
    }

    List<T> values() {
      return List.copyOf(indices.keySet());
    }
  }

  private final Request request;
  private final Context context;
  private final Optional<ConfigFile> config;
  private final RecordedSpecs recordedSpecs;
  private final Redactor redactor;
  private final List<SpecId> rows;
  private final Pool<PageData.Result> results = new Pool<>();

  private HtmlReport(Request request, Context context) {
    this.request = request;
    this.context = context;
    this.config = request.subjects().stream().findFirst();
    this.recordedSpecs =
        RecordedSpecs.of(
            request.subjects(),
            request.records().values().stream().map(RecordSource.Found::record).toList(),
            context);
    Map<String, String> passed = new HashMap<>(context.caller().environment());
    passed
        .keySet()
        .retainAll(
            config
                .map(SweepTables::environment)
                .map(SweepConfig.Environment::pass)
                .orElseGet(TreeSet::new));
    this.redactor =
        new Redactor(
            new GateInputs(context.caller(), request.subjects()).rules(), passed, Map.of());
    // A file that was split has no row in a record, and needs one here to stand above its cases.
    this.rows =
        request.records().values().stream()
            .flatMap(found -> found.record().judgements().keySet().stream())
            .flatMap(spec -> Stream.of(spec.wholeFile(), spec))
            .distinct()
            .sorted()
            .toList();
  }

  public static String render(Request request, Context context) {
    return new HtmlReport(request, context).render();
  }

  private String render() {
    Map<String, RecordDiff> diffs =
        request
            .against()
            .map(
                name ->
                    RecordDiff.between(
                        RecordSource.read(Optional.of(name), context.caller(), request::subjects),
                        request.records()))
            .orElse(Map.of());
    diffs.forEach(
        (subject, diff) ->
            diff.warnings()
                .forEach(warning -> context.warn().accept(BySubject.label(subject, warning))));
    // Reading each spec takes as long as reading the logs.
    CompletableFuture<List<TreeSet<String>>> tags =
        CompletableFuture.supplyAsync(
            () ->
                rows.parallelStream()
                    .map(
                        spec ->
                            recordedSpecs.tags().of(spec).stream()
                                .map(Escapes::escape)
                                .collect(Collectors.toCollection(TreeSet::new)))
                    .toList());
    List<RunStory> stories = new ArrayList<>();
    List<PageData.Subject> subjects = new ArrayList<>();
    request
        .records()
        .forEach(
            (name, found) -> {
              LoggedRuns logs = new LoggedRuns(found.record(), found.config());
              stories.add(
                  new RunStory(
                      found.record(),
                      logs,
                      found.rules(config),
                      recordedSpecs
                          .format()
                          .filter(format -> format.oracle() == Format.Oracle.ASSERTIONS)
                          .isEmpty(),
                      new Excerpts(found.record(), this::hide)));
              subjects.add(subject(name, found, logs, Optional.ofNullable(diffs.get(name))));
            });
    return PageFiles.assemble(
        asScript(data(subjects, RunnerPool.await(tags))),
        new DetailChunks(
                stories, recordedSpecs.sources().filter(it -> request.withSource()), this::hide)
            .render(rows));
  }

  /** JSON for a script element, in which only "&lt;" can end the data or change how it is read. */
  static String asScript(Object value) {
    return Json.line(value).strip().replace("<", "\\u003c");
  }

  /** Pages get published, so what the record gate refuses is masked here too. */
  private String hide(String line) {
    return redactor.hideLeaks(redactor.hideKnown(line));
  }

  private String shown(String text) {
    return Escapes.escape(hide(text));
  }

  private PageData data(List<PageData.Subject> subjects, List<? extends SortedSet<String>> tags) {
    Pool<SortedSet<String>> tagSets = new Pool<>();
    List<Integer> tagsOf = tags.stream().map(tagSets::indexOf).toList();
    List<Integer> files = new ArrayList<>();
    rows.forEach(spec -> files.add(spec.isCase() ? files.get(files.size() - 1) : files.size()));
    Optional<Titles> titles = config.map(Titles::of);
    boolean referenceRuns =
        recordedSpecs
            .format()
            .map(format -> format.interpreters().stream().anyMatch(Interpreter::isReference))
            .orElse(true);
    return new PageData(
        shown(titles.map(Titles::suite).orElse("")),
        shown(titles.filter(it -> referenceRuns).map(Titles::reference).orElse("")),
        shown(request.against().orElse("")),
        Arrays.stream(Verdict.values()).map(Verdict::name).toList(),
        subjects,
        rows.stream()
            .map(spec -> Escapes.escape(spec.isCase() ? spec.caseName() : spec.file()))
            .toList(),
        files,
        tagsOf,
        tagSets.values(),
        results.values(),
        DetailChunks.ROWS);
  }

  private PageData.Subject subject(
      String name, RecordSource.Found found, LoggedRuns logs, Optional<RecordDiff> diff) {
    SweepRecord record = found.record();
    KnownGaps gaps = found.known(context);
    List<CauseGroup> causes = CauseGroup.rank(record, gaps::reasonFor);
    Map<SpecId, Integer> failing = new HashMap<>();
    for (int rank = 0; rank < causes.size(); rank++) {
      CauseGroup cause = causes.get(rank);
      String shape = Escapes.escape(cause.shape());
      String known = shown(cause.known());
      int place = rank;
      Map<Judgement, Integer> made = new HashMap<>();
      for (Row row : cause.rows()) {
        failing.put(
            row.spec(),
            made.computeIfAbsent(row.judgement(), it -> result(it, true, shape, known, place)));
      }
    }
    List<Integer> indices =
        rows.stream()
            .map(
                spec ->
                    Optional.ofNullable(record.judgements().get(spec))
                        .map(
                            row ->
                                failing.computeIfAbsent(
                                    spec,
                                    it ->
                                        result(
                                            row, record.isLeaf(spec, row), "", "", PageData.NONE)))
                        .orElse(PageData.NONE))
            .toList();
    boolean hasCases = rows.stream().anyMatch(SpecId::isCase);
    String command =
        "specsweep show "
            + config
                .filter(ConfigFile::wasNamed)
                .map(this::pathOf)
                .filter(path -> !path.equals(ConfigFile.NAME))
                .map(path -> "-c " + ShellWords.quote(path) + " ")
                .orElse("")
            + (name.isEmpty() ? "" : "--subject " + name + " ");
    return new PageData.Subject(
        name,
        shown(found.config().map(file -> Titles.of(file).subject()).orElse("")),
        record.header().entries().stream()
            .map(entry -> List.of(entry.key(), Escapes.escape(entry.value())))
            .toList(),
        command,
        indices,
        record.rows().stream()
            .filter(row -> hasCases && row.isUnfinishedFile())
            .map(row -> Collections.binarySearch(rows, row.spec()))
            .toList(),
        logs.costs(rows),
        RecordHistory.of(RecordSource.folder(context.caller(), found.config()), context.caller()),
        diff.stream()
            .flatMap(it -> it.moves().stream())
            .filter(move -> !request.lastSweep() || move.after().isPresent())
            .sorted(Move.WORST_FIRST)
            .map(this::moved)
            .toList(),
        ranking(found, gaps));
  }

  /** That of {@code causes --deep}, if it was made of these rows. */
  private PageData.@Nullable Ranking ranking(RecordSource.Found found, KnownGaps gaps) {
    return found
        .config()
        .flatMap(file -> Survey.read(file.state()))
        .filter(survey -> survey.isOf(found.record()))
        .map(
            survey ->
                new PageData.Ranking(
                    survey.answers().size(),
                    DeepCause.rank(survey, spec -> true, found.record().header(), gaps::reasonFor)
                        .stream()
                        .map(
                            cause ->
                                new PageData.Fix(
                                    cause.group().verdict().name(),
                                    shown(cause.group().shape()),
                                    cause.unlocks().size(),
                                    cause.blocks().size(),
                                    Collections.binarySearch(rows, cause.example().row().spec()),
                                    Lines.of(request.withSource() ? cause.example().program() : "")
                                        .map(
                                            line ->
                                                PairedLines.shown(
                                                    hide(line), PairedLines.LONGEST_LINE))
                                        .toList()))
                        .toList()))
        .orElse(null);
  }

  /** From the caller's folder; or from its own, where the way has a user's name or another leak. */
  private String pathOf(ConfigFile file) {
    String path = OsText.of(RealPaths.real(context.caller().folder()).relativize(file.path()));
    return path.matches("(?s)(\\.\\./)*(home|Users)/.*") || !redactor.hideLeaks(path).equals(path)
        ? hide(OsText.of(file.folder().relativize(file.path())))
        : path;
  }

  private int result(Judgement row, boolean counts, String shape, String known, int rank) {
    return results.indexOf(
        new PageData.Result(
            row.verdict().name(),
            Escapes.escape(row.cause().text()),
            row.where().toString(),
            counts,
            row.compared(),
            shape,
            known,
            row.isFlaky(),
            rank));
  }

  private PageData.Moved moved(Move move) {
    ToIntFunction<Optional<Judgement>> index =
        row -> row.map(it -> result(it, false, "", "", PageData.NONE)).orElse(PageData.NONE);
    return new PageData.Moved(
        move.spec().toString(),
        move.after().isEmpty() ? PageData.NONE : Collections.binarySearch(rows, move.spec()),
        move.kind().label(),
        move.kind() == Move.Kind.CHANGED ? move.direction().label() : "",
        index.applyAsInt(move.before()),
        index.applyAsInt(move.after()));
  }
}
