package dev.specsweep.sweep.command.run;

import static java.util.Objects.requireNonNull;

import dev.specsweep.record.store.SweepRecord;
import dev.specsweep.sweep.command.Workspace;
import dev.specsweep.sweep.command.ledger.Ledger;
import dev.specsweep.sweep.command.ledger.SweepResult;
import dev.specsweep.sweep.context.Context;
import dev.specsweep.sweep.exec.ShortCuts;
import dev.specsweep.sweep.project.BySubject;
import dev.specsweep.sweep.project.Project;
import dev.specsweep.sweep.results.SubjectSweep;
import dev.specsweep.sweep.results.Summary;
import dev.specsweep.sweep.results.Sweep;
import dev.specsweep.sweep.spec.SpecFilter;
import dev.specsweep.sweep.testbed.Testbed;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** {@code run}: a sweep that ends by replacing each subject's record. */
public final class Run {
  /** What to sweep. */
  public record Request(SpecFilter filter, boolean resume, boolean shortCuts) {
    public ShortCuts open(Testbed testbed, Optional<SweepRecord> record) {
      return shortCuts ? ShortCuts.open(testbed, record, Optional.empty()) : ShortCuts.NONE;
    }
  }

  /** What came of it for one subject. */
  public record Report(Ledger.Change change, Summary summary) {}

  private final Ledger ledger;
  private final SubjectSweep share;

  private Run(Ledger ledger, SubjectSweep share) {
    this.ledger = ledger;
    this.share = share;
    ledger
        .record()
        .filter(
            old ->
                old.header().version().hasPlaces()
                    && old.header().isComparableWith(share.testbed().header()))
        .ifPresent(old -> share.against(old, moves -> {}));
  }

  public static Map<String, Report> run(List<Project> given, Request request, Context context) {
    try (Workspace workspace = new Workspace(context)) {
      Map<String, Ledger> ledgers = workspace.lock(Project.filesOf(given), true);
      Resumption from =
          request.resume()
              ? Resumption.find(given, request.filter(), context)
              : Resumption.none(given, request.filter());
      List<Testbed> testbeds = workspace.prepare(from.projects(), from.filter());
      for (Testbed testbed : testbeds) {
        Ledger ledger = requireNonNull(ledgers.get(testbed.name()));
        ledger.requireRoomFor(
            testbed.header(), testbed.selection().full() || OverrideChange.allows(testbed, ledger));
        BySubject.about(testbed.name(), () -> from.requireUnchanged(testbed));
      }
      try (Sweep sweep = workspace.sweep("run", workspace.engine(), from.started())) {
        List<Run> subjects = new ArrayList<>();
        for (Testbed testbed : testbeds) {
          Ledger ledger = requireNonNull(ledgers.get(testbed.name()));
          subjects.add(
              new Run(ledger, from.add(sweep, testbed, request.open(testbed, ledger.record()))));
        }
        sweep.run("", List.of(), sweep::slowFirst);
        Map<String, Report> reports =
            Ledger.write(subjects.stream().map(Run::report).toList(), Report::change, context);
        sweep
            .all()
            .forEach(
                (name, share) ->
                    Ledger.quietly(
                        context,
                        () ->
                            share.log().end(requireNonNull(reports.get(name)).summary.figures())));
        return reports;
      }
    }
  }

  private Report report() {
    share
        .selection()
        .requireNamed(share.rows().keySet(), SweepRecord.rowsOf(ledger.record()).keySet());
    return new Report(ledger.apply(SweepResult.of(share)), share.summary());
  }
}
