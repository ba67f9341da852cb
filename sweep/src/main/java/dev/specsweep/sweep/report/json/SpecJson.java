package dev.specsweep.sweep.report.json;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.specsweep.record.json.OmitNull;
import dev.specsweep.record.log.RunFigures;
import dev.specsweep.sweep.command.bisect.Bisect;
import dev.specsweep.sweep.command.init.Init;
import dev.specsweep.sweep.command.reduce.Reduce;
import dev.specsweep.sweep.command.show.Show;
import dev.specsweep.sweep.command.stack.NativeStack;
import dev.specsweep.sweep.config.Spelling;
import dev.specsweep.sweep.exec.RunResult;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The results of the commands that run one spec, or one command. */
public final class SpecJson {
  private SpecJson() {}

  /** {@code exec}, and with the command that repeats it, one side of {@code show}. */
  public record Ran(
      @JsonUnwrapped RunFigures figures,
      String stdout,
      String stderr,
      @OmitNull @Nullable String command) {
    static Ran of(Show.Repeatable shown) {
      RunResult run = shown.run();
      return new Ran(
          RunFigures.of(run.outcome()),
          run.transcript().stdout(),
          run.transcript().stderr(),
          shown.command());
    }
  }

  /** {@code show}. */
  public record Shown(
      String spec,
      @JsonUnwrapped RecordJson.Judged row,
      List<String> diff,
      @Nullable Ran reference,
      @Nullable Ran subject,
      List<String> unmet,
      @OmitNull @Nullable List<String> notes,
      @OmitNull @Nullable Integer line,
      @OmitNull @Nullable Map<String, RecordJson.Judged> cases,
      @OmitNull @Nullable String lastCase,
      @OmitNull RecordJson.@Nullable Judged flaky,
      @OmitNull @Nullable List<InScenario> scenarios,
      @OmitNull @Nullable NativeStack stack) {
    public static Shown of(Show.Report report, List<String> diff) {
      Map<Boolean, Ran> byIsReference =
          report.runs().stream()
              .collect(Collectors.toMap(shown -> shown.run().by().isReference(), Ran::of));
      Map<String, RecordJson.Judged> cases = new LinkedHashMap<>();
      report.result().cases().forEach((name, row) -> cases.put(name, RecordJson.Judged.of(row)));
      return new Shown(
          report.row().spec().name(),
          RecordJson.Judged.of(report.row().judgement()),
          diff,
          byIsReference.get(true),
          byIsReference.get(false),
          report.unmet(),
          report.notes().isEmpty() ? null : report.notes(),
          report.line().isPresent() ? report.line().getAsInt() : null,
          cases.isEmpty() ? null : cases,
          report.lastCase().orElse(null),
          RecordJson.Judged.of(
              Optional.ofNullable(report.result().flaky().get(report.row().spec()))),
          report.others().isEmpty()
              ? null
              : Stream.concat(report.runs().stream(), report.others().stream())
                  .map(
                      one ->
                          new InScenario(
                              one.run().scenario(),
                              one.run().by().name(),
                              RecordJson.Judged.of(one.row()),
                              one.command()))
                  .toList(),
          report.stack().orElse(null));
    }
  }

  /** One side's run of one of a spec's own scenarios. */
  public record InScenario(
      String name, String side, @JsonUnwrapped RecordJson.Judged row, String command) {}

  /** {@code init}. */
  public record Initialised(String config, int specs, String tried, RecordJson.Judged row) {
    public static Initialised of(Init.Report report) {
      return new Initialised(
          report.project().config().file().name(),
          report.specs(),
          report.tried().spec().name(),
          RecordJson.Judged.of(report.tried().judgement()));
    }
  }

  /** {@code init --refresh}. */
  public record Refreshed(List<String> files) {}

  /** {@code reduce}. */
  public record Reduced(
      String spec,
      String text,
      RecordJson.Judged row,
      int tries,
      String end,
      int shown,
      int runs,
      boolean keptValues) {
    public static Reduced of(Reduce.Report report) {
      return new Reduced(
          report.spec().name(),
          report.reduced(),
          RecordJson.Judged.of(report.judgement()),
          report.tries(),
          Spelling.of(report.end()),
          report.shown(),
          report.runs(),
          report.keptValues());
    }
  }

  /** One change that {@code bisect} found. */
  public record Changed(
      @Nullable String commit,
      RecordJson.Moved move,
      List<String> suspects,
      boolean confirmed,
      int shown,
      int runs,
      int runsBefore) {
    static Changed of(Bisect.Change change) {
      return new Changed(
          change.found() ? change.suspects().get(0).id() : null,
          RecordJson.Moved.of(change.move()),
          change.suspects().stream().map(Bisect.Commit::id).toList(),
          change.confirmed(),
          change.shown(),
          change.runs(),
          change.runsBefore());
    }
  }

  /** {@code bisect}. */
  public record Bisected(
      @JsonUnwrapped Changed first, List<String> skipped, List<Changed> further) {
    public static Bisected of(Bisect.Report report) {
      return new Bisected(
          Changed.of(report.first()),
          report.skipped().stream().map(Bisect.Commit::id).toList(),
          report.further().stream().map(Changed::of).toList());
    }
  }
}
