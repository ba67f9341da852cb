package dev.specsweep.sweep.cli;

import static java.util.Objects.requireNonNull;

import dev.specsweep.classifier.RecordVersion;
import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.limits.Fault;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.sweep.command.ledger.LastSweep;
import dev.specsweep.sweep.command.run.Run;
import dev.specsweep.sweep.command.shard.Shard;
import dev.specsweep.sweep.command.shard.ShardRun;
import dev.specsweep.sweep.command.shard.SlurmRun;
import dev.specsweep.sweep.config.ConfigFile;
import dev.specsweep.sweep.context.Context;
import dev.specsweep.sweep.project.Project;
import dev.specsweep.sweep.report.RunText;
import dev.specsweep.sweep.report.SummaryText;
import dev.specsweep.sweep.report.Terminal;
import dev.specsweep.sweep.report.json.SweepJson;
import dev.specsweep.sweep.results.Summary;
import dev.specsweep.sweep.testbed.Specs;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    footer = "specsweep run strings/",
    description =
        "Run the suite, and write the verdicts to the record. With paths, only those rows change.")
final class RunCommand implements Action {
  @Mixin SubjectOptions subjects;
  @Mixin TimeScaleOption timeScale;
  @Mixin FilterOptions specs;
  @Mixin JobsOption jobs;
  @Mixin BuildOption build;
  @Mixin JsonOption json;
  @Mixin ShortCutsOption shortCuts;

  @Option(names = "--resume", description = "Go on with the last sweep, if it was interrupted.")
  boolean resume;

  @Option(names = "--failed", description = "Run only the specs whose rows are not MATCH.")
  boolean failed;

  @Option(names = "--list", description = "Print the selected specs, and run nothing.")
  boolean list;

  @Option(
      names = "--shard",
      paramLabel = "I/N",
      description = "Sweep one of N parts into --out, and leave the record alone.")
  @Nullable String part;

  @Option(names = "--out", paramLabel = "DIR", description = "The shard's folder, for `merge`.")
  @Nullable String out;

  @Option(
      names = "--slurm",
      paramLabel = "N",
      description = "Sweep in N shards on Slurm, and merge them.")
  @Nullable Integer slurm;

  @Override
  public int run(Context context, Terminal terminal) {
    if (Stream.of(resume, part != null, slurm != null).filter(given -> given).count() > 1
        || (!list && (part == null) != (out == null))) {
      throw new Fault(
          "these options do not go together; give --shard with --out, or --slurm, or --resume");
    }
    Optional<Shard> shard =
        Optional.ofNullable(part).map(text -> Flags.parse("--shard", text, Shard::parse));
    List<ConfigFile> files = subjects.filesOfRecords(context);
    List<Project> projects = SubjectOptions.projects(files, context);
    Run.Request request = new Run.Request(specs.filter(failed), resume, !shortCuts.none);
    if (failed) {
      LastSweep.pointToFailures(files, "`specsweep check --failed` runs those", context);
    }
    if (!list && (failed || specs.rows.cause != null)) {
      build.ofRecorded(projects, context);
    } else if (!list) {
      build.first(projects, context);
    }
    if (list) {
      List<SpecId> listed =
          selected(projects, context)
              .distinct()
              .sorted()
              .filter(spec -> shard.map(it -> it.holds(spec)).orElse(true))
              .toList();
      json.print(
          terminal,
          () -> new SweepJson.Listed(listed.stream().map(SpecId::name).toList()),
          () -> listed.forEach(spec -> terminal.say(spec.field(RecordVersion.NEWEST))));
    } else if (shard.isPresent()) {
      Path folder = context.caller().resolve(requireNonNull(out));
      Map<String, Summary> summaries =
          ShardRun.run(projects, request, shard.get(), folder, context);
      json.print(
          terminal,
          summaries,
          Summary::figures,
          null,
          () -> {
            terminal.sections(summaries, summary -> SummaryText.printNotes(terminal, summary));
            SummaryText.printTotals(terminal, summaries);
            terminal.say(
                "Wrote shard "
                    + shard.get()
                    + " to "
                    + Escapes.printable(context.caller().show(folder))
                    + ".");
          });
    } else {
      Map<String, Run.Report> reports =
          slurm == null
              ? Run.run(projects, request, context)
              : SlurmRun.run(
                  projects,
                  slurm,
                  (int) selected(projects, context).count(),
                  forEachShard(),
                  context,
                  terminal::progress);
      json.print(
          terminal, reports, SweepJson.Recorded::of, null, () -> RunText.print(terminal, reports));
    }
    return Exit.DONE;
  }

  /** Each spec, once for each subject that it is selected for. */
  private Stream<SpecId> selected(List<Project> projects, Context context) {
    return Specs.select(projects, specs.filter(failed), context).values().stream()
        .flatMap(selection -> selection.specs().stream());
  }

  private List<String> forEachShard() {
    List<String> options = new ArrayList<>();
    Optional.ofNullable(jobs.given).ifPresent(workers -> options.add("--jobs=" + workers));
    if (failed) {
      options.add("--failed");
    }
    if (shortCuts.none) {
      options.add("--no-cache");
    }

    subjects.names.forEach(name -> options.add("--subject=" + name));
    options.add("--no-build");
    options.addAll(specs.words());
    return options;
  }
}
