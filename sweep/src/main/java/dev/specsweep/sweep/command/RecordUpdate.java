package dev.specsweep.sweep.command;

import static java.util.Objects.requireNonNull;

import dev.specsweep.limits.Fault;
import dev.specsweep.record.diff.Move;
import dev.specsweep.record.store.Header;
import dev.specsweep.record.store.RecordFolder;
import dev.specsweep.record.store.SpecDigests;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.record.store.SweepRecord;
import dev.specsweep.sweep.config.ConfigFile;
import dev.specsweep.sweep.context.Context;
import dev.specsweep.sweep.exec.CachedAnswers;
import dev.specsweep.sweep.project.BySubject;
import dev.specsweep.sweep.project.Project;
import dev.specsweep.sweep.results.History;
import dev.specsweep.sweep.results.Pass;
import dev.specsweep.sweep.results.SubjectSweep;
import dev.specsweep.sweep.results.Summary;
import dev.specsweep.sweep.spec.SpecFilter;
import dev.specsweep.sweep.testbed.Testbed;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** {@code run}: a sweep that ends by replacing each subject's record. */
public final class RecordUpdate {
  /** What to sweep. */
  public record Request(SpecFilter filter, boolean resume, boolean cache, int workers) {
    /** The cache, if it is to be used. It may confirm the rows of a record. */
    public CachedAnswers openCache(Testbed testbed, Supplier<Optional<SweepRecord>> record) {
      return cache ? CachedAnswers.open(testbed, record) : CachedAnswers.NONE;
    }
  }

  /**
   * What came of it for one subject.
   *
   * @param before the header of the record that was replaced, if there was one
   */
  public record Report(
      RecordFolder folder,
      Summary summary,
      Optional<Header> before,
      Header header,
      List<Move> moves) {}

  /** The rows of a sweep, which are to replace those in a scope. */
  public record Replacement(
      RecordFolder folder,
      Optional<SweepRecord> old,
      Header header,
      Predicate<SpecId> scope,
      Summary summary,
      Optional<SuiteDigests> digests) {
    private SweepRecord record() {
      return new SweepRecord(header, SweepRecord.rowsOf(old)).replacing(scope, summary.rows());
    }
  }

  private RecordUpdate() {}

  public static Map<String, Report> run(List<Project> given, Request request, Context context) {
    try (Workspace workspace = new Workspace(context)) {
      workspace.lock(Project.filesOf(given), true);
      Map<String, Optional<SweepRecord>> old =
          BySubject.map(BySubject.index(given, Project::name), project -> project.record().read());
      workspace.stopwatch().mark("prepare");
      Resumption from =
          request.resume()
              ? Resumption.find(given, request.filter(), context)
              : Resumption.none(given, request.filter());
      List<Testbed> testbeds = workspace.prepare(from.projects(), from.filter());
      for (Testbed testbed : testbeds) {
        Optional<SweepRecord> record = requireNonNull(old.get(testbed.name()));
        requireMixable(
            testbed.config().file(),
            testbed.project().record(),
            record,
            testbed.header(),
            testbed.selection().full()
                || record.filter(it -> OverrideChange.allows(testbed, it.header())).isPresent());
        testbed.project().record().requireRoomFor(testbed.header());
        BySubject.about(testbed.name(), () -> from.requireUnchanged(testbed));
      }
      try (Pass pass =
          new Pass(
              "run", workspace.engine(request.workers()), workspace.stopwatch(), from.started())) {
        for (Testbed testbed : testbeds) {
          Optional<SweepRecord> record = requireNonNull(old.get(testbed.name()));
          SubjectSweep sweep = from.add(pass, testbed, request.openCache(testbed, () -> record));
          record
              .filter(it -> it.header().version() == testbed.header().version())
              .ifPresent(it -> sweep.against(it, moves -> {}));
        }
        pass.run("", List.of(), pass::slowFirst);
        Map<String, Report> reports =
            write(
                BySubject.map(
                    pass.all(),
                    sweep -> replacement(sweep, requireNonNull(old.get(sweep.testbed().name())))),
                context);
        pass.all()
            .forEach(
                (name, sweep) ->
                    endQuietly(sweep, requireNonNull(reports.get(name)).summary(), context));
        return reports;
      }
    }
  }

  private static Replacement replacement(SubjectSweep sweep, Optional<SweepRecord> old) {
    Summary summary = sweep.summary();
    sweep.selection().requireNamed(summary.rows().keySet(), SweepRecord.rowsOf(old).keySet());
    return new Replacement(
        sweep.testbed().project().record(),
        old,
        sweep.testbed().header(),
        sweep.selection().scope(),
        summary,
        SuiteDigests.of(sweep.testbed()));
  }

  /**
   * Refuses to put the rows of part of a suite among rows that were made under another header.
   *
   * @param enough whether the sweep has every spec that the other header can move
   */
  public static void requireMixable(
      ConfigFile config,
      RecordFolder folder,
      Optional<SweepRecord> old,
      Header header,
      boolean enough) {
    if (!enough
        && old.isPresent()
        && (old.get().lacksPlaces() || !old.get().header().equals(header))) {
      throw new Fault(
          folder.verdictsName()
              + ": its header differs from this sweep's, so new rows cannot be mixed in; sweep the whole suite with `specsweep run`"
              + HeaderChange.describe(config, folder, old.get().header(), header));
    }
  }

  /** Replaces all the records, or none. The caller holds their lock. */
  public static Map<String, Report> write(Map<String, Replacement> replacements, Context context) {
    Map<RecordFolder, SweepRecord> records = new LinkedHashMap<>();
    Map<RecordFolder, SpecDigests> digests = new LinkedHashMap<>();
    Map<String, Report> reports =
        BySubject.map(
            replacements,
            one -> {
              SweepRecord record = one.record();
              records.put(one.folder, record);
              one.digests
                  .filter(it -> one.folder.platform().isEmpty())
                  .ifPresent(
                      now ->
                          digests.put(
                              one.folder,
                              now.after(
                                  record,
                                  spec -> one.summary.rows().containsKey(spec),
                                  warning -> {})));
              List<Move> moves =
                  Move.between(
                      one.old.orElse(new SweepRecord(one.header, new TreeMap<>())), record);
              return new Report(
                  one.folder,
                  one.summary,
                  one.old.map(SweepRecord::header),
                  one.header,
                  one.digests
                      .filter(it -> one.old.isPresent())
                      .map(now -> now.explain(moves, context.warn()))
                      .orElse(moves));
            });
    context.interrupt().commit(() -> RecordFolder.write(records, digests));
    return reports;
  }

  /** The record is written, so nothing may turn this sweep into a fault any more. */
  private static void endQuietly(SubjectSweep sweep, Summary summary, Context context) {
    try {
      sweep.log().end(summary.figures());
      History.noteFailed(sweep.testbed().project().state(), sweep.selection().scope(), List.of());
    } catch (Fault e) {
      context.warn().accept(String.valueOf(e.getMessage()));
    }
  }
}
