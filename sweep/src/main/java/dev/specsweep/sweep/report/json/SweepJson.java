package dev.specsweep.sweep.report.json;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.json.OmitNull;
import dev.specsweep.record.log.SummaryFigures;
import dev.specsweep.record.store.Rate;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.sweep.command.Bless;
import dev.specsweep.sweep.command.Verify;
import dev.specsweep.sweep.command.check.Accept;
import dev.specsweep.sweep.command.check.CauseOutcome;
import dev.specsweep.sweep.command.check.Check;
import dev.specsweep.sweep.command.run.Run;
import dev.specsweep.sweep.config.Interpreter;
import dev.specsweep.sweep.results.Summary;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The results of the commands that sweep. */
public final class SweepJson {
  private SweepJson() {}

  /** {@code run} and {@code merge}. */
  public record Recorded(
      String record, List<RecordJson.Moved> moved, @JsonUnwrapped SummaryFigures summary) {
    public static Recorded of(Run.Report report) {
      return new Recorded(
          OsText.of(report.change().folder().path().resolve(report.change().folder().ownFile())),
          report.change().moves().stream().map(RecordJson.Moved::of).toList(),
          report.summary().figures());
    }
  }

  /** {@code run --list}. */
  public record Listed(List<String> specs) {}

  /** {@code check}. */
  public record Checked(
      boolean ok,
      List<Found> moved,
      @JsonUnwrapped SummaryFigures summary,
      @OmitNull @Nullable Boolean comparable,
      @OmitNull @Nullable Integer notRun,
      @OmitNull @Nullable Against against,
      @OmitNull CoverJson.@Nullable Partial changed,
      @OmitNull @Nullable OfCause cause) {
    public static Checked of(Check.Report report) {
      return new Checked(
          report.passed(),
          report.findings().stream().map(Found::of).toList(),
          report.summary().figures(),
          report.comparable() ? null : false,
          report.notRun() == 0 ? null : report.notRun(),
          report
              .against()
              .map(
                  base ->
                      new Against(
                          base.revision(),
                          base.commit(),
                          base.worse().stream().map(RecordJson.Moved::of).toList(),
                          base.fixed(),
                          base.before(),
                          base.now()))
              .orElse(null),
          report.changed().map(CoverJson.Partial::of).orElse(null),
          CauseOutcome.of(report)
              .map(
                  it ->
                      new OfCause(
                          it.specs(),
                          it.passing(),
                          it.blocking().stream().map(RecordJson.Shape::of).toList()))
              .orElse(null));
    }
  }

  /** What {@code check --against} adds. */
  public record Against(
      String revision,
      String commit,
      List<RecordJson.Moved> worse,
      int fixed,
      Rate rateBefore,
      Rate rateNow) {}

  /** What {@code check --cause} adds. */
  public record OfCause(int specs, int passing, List<RecordJson.Shape> blocking) {}

  /** One of its findings. */
  public record Found(
      @JsonUnwrapped RecordJson.Moved move,
      RecordJson.@Nullable Judged again,
      boolean unstable,
      boolean improved) {
    static Found of(Check.Finding finding) {
      return new Found(
          RecordJson.Moved.of(finding.move()),
          RecordJson.Judged.of(finding.again()),
          finding.unstable(),
          finding.improves());
    }
  }

  /** {@code verify}. */
  public record Verified(
      boolean ok,
      List<Unstable> unstable,
      String overrides,
      List<SummaryFigures> rounds,
      String flakyOverrides,
      String outcomeOverrides) {
    public static Verified of(Verify.Report report) {
      List<Unstable> unstable = new ArrayList<>();
      report
          .unstable()
          .forEach(
              (spec, variants) ->
                  unstable.add(
                      new Unstable(spec.name(), variants.stream().map(Variant::of).toList())));
      return new Verified(
          unstable.isEmpty(),
          unstable,
          report.overrides("skip"),
          report.rounds().stream().map(Summary::figures).toList(),
          report.overrides("flaky"),
          report.overridesWithOutcomes());
    }
  }

  /** A spec that got several rows. */
  public record Unstable(String spec, List<Variant> rows) {}

  /** One of them. */
  public record Variant(
      @JsonUnwrapped RecordJson.Judged row,
      List<Integer> rounds,
      Verify.@Nullable Output reference,
      Verify.@Nullable Output subject) {
    static Variant of(Verify.Variant variant) {
      return new Variant(
          RecordJson.Judged.of(variant.judgement()),
          variant.rounds(),
          variant.output().get(Interpreter.REFERENCE),
          variant.output().get(Interpreter.SUBJECT));
    }
  }

  /** {@code accept}. */
  public record Accepted(
      boolean ok,
      String record,
      List<RecordJson.Moved> moved,
      List<String> unstable,
      @OmitNull @Nullable List<String> outdated) {
    public static Accepted of(Accept.Report report) {
      return new Accepted(
          report.isWhole(),
          OsText.of(report.change().folder().path().resolve(report.change().folder().ownFile())),
          report.change().moves().stream().map(RecordJson.Moved::of).toList(),
          report.unstable().stream().map(SpecId::name).toList(),
          report.outdated().isEmpty()
              ? null
              : report.outdated().stream().map(SpecId::name).toList());
    }
  }

  /** {@code bless}. */
  public record Blessed(
      boolean ok,
      int blessed,
      List<String> changed,
      List<String> replaced,
      List<RecordJson.Example> unanswered) {
    public static Blessed of(Bless.Report report) {
      return new Blessed(
          report.unanswered().isEmpty(),
          report.blessed(),
          report.changed(),
          report.replaced(),
          report.unanswered().entrySet().stream()
              .map(row -> RecordJson.Example.of(row.getKey(), row.getValue()))
              .toList());
    }
  }
}
