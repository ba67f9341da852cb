package dev.specsweep.sweep.cli;

import static java.util.Objects.requireNonNull;

import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.limits.Fault;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.sweep.Context;
import dev.specsweep.sweep.command.RecordUpdate;
import dev.specsweep.sweep.command.shard.Shard;
import dev.specsweep.sweep.command.shard.ShardRun;
import dev.specsweep.sweep.command.shard.SlurmRun;
import dev.specsweep.sweep.project.Project;
import dev.specsweep.sweep.report.RunText;
import dev.specsweep.sweep.report.SummaryText;
import dev.specsweep.sweep.report.Terminal;
import dev.specsweep.sweep.report.json.SweepJson;
import dev.specsweep.sweep.results.Summary;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Sweep the suite and write the record. With paths, only those rows change.")
final class RunCommand implements Action {
  @Mixin ConfigOption config;
  @Mixin SweepOptions sweep;
  @Mixin JsonOption json;

  @Option(names = "--resume", description = "Go on with the last sweep, if it was interrupted.")
  boolean resume;

  @Option(names = "--failed", description = "Run only the specs whose rows are not MATCH.")
  boolean failed;

  @Option(names = "--no-cache", description = "Neither use nor store the reference's answers.")
  boolean noCache;

  @Option(names = "--upgrade", description = "Write the record in the newest format.")
  boolean upgrade;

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
    Project project =
        upgrade
            ? Project.of(context.caller(), config.file(context.caller())).upgraded()
            : config.project(context);
    RecordUpdate.Request request =
        new RecordUpdate.Request(sweep.paths, failed, resume, !noCache, sweep.workers());
    if (list) {
      List<SpecId> specs =
          selected(project, context).stream()
              .filter(spec -> shard.map(it -> it.holds(spec)).orElse(true))
              .toList();
      json.print(
          terminal,
          () -> new SweepJson.Listed(specs.stream().map(SpecId::name).toList()),
          () -> specs.forEach(spec -> terminal.say(spec.field(project.version()))));
    } else if (shard.isPresent()) {
      Summary summary =
          ShardRun.run(
              project,
              request,
              shard.get(),
              context.caller().resolve(requireNonNull(out)),
              context);
      json.print(
          terminal,
          summary::figures,
          () -> {
            SummaryText.print(terminal, summary);
            terminal.say(
                "Wrote shard "
                    + shard.get()
                    + " to "
                    + Escapes.printable(context.caller().show(OsText.path(summary.figures().log())))
                    + ".");
          });
    } else {
      RecordUpdate.Report report =
          slurm == null
              ? RecordUpdate.run(project, request, context)
              : SlurmRun.run(
                  project,
                  slurm,
                  selected(project, context).size(),
                  forEachShard(),
                  context,
                  terminal::progress);
      json.print(
          terminal,
          () -> SweepJson.Recorded.of(report, project.record()),
          () -> RunText.print(terminal, report, project.record()));
    }
    return Exit.DONE;
  }

  private List<SpecId> selected(Project project, Context context) {
    return RecordUpdate.select(project, sweep.paths, failed, context).specs();
  }

  private List<String> forEachShard() {
    List<String> options = new ArrayList<>();
    Optional.ofNullable(sweep.jobs.given).ifPresent(workers -> options.add("--jobs=" + workers));
    if (failed) {
      options.add("--failed");
    }
    if (noCache) {
      options.add("--no-cache");
    }
    if (upgrade) {
      options.add("--upgrade");
    }
    options.add("--");
    options.addAll(sweep.paths);
    return options;
  }
}
