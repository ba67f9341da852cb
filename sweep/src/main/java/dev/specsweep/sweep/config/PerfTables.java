package dev.specsweep.sweep.config;

import static java.util.Objects.requireNonNull;

import dev.specsweep.gates.perf.measure.PerfPlan;
import dev.specsweep.gates.perf.measure.PerfProject;
import dev.specsweep.gates.perf.stats.Figures;
import dev.specsweep.limits.ByteSize;
import dev.specsweep.limits.Fault;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.files.Digest;
import dev.specsweep.record.host.Caller;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads the {@code [perf]} table, which needs none of the sweep's. */
public final class PerfTables {
  public static final int MOST_SAMPLES = 100_000;

  private PerfTables() {}

  public static PerfProject project(ConfigFile file, Caller caller) {
    PerfPlan plan =
        read(file.root())
            .orElseThrow(
                () ->
                    new Fault(file.name() + " has no [perf] table; add one, with a [[perf.case]]"));
    Path path = file.folder().resolve(requireNonNull(OsText.path(file.name()).getFileName()));
    return new PerfProject(caller, path, plan, (text, name) -> read(TomlFile.parse(text, name)));
  }

  private static Optional<PerfPlan> read(Table root) {
    if (!root.has("perf")) {
      return Optional.empty();
    }
    Table perf =
        root.table("perf")
            .only(
                "build",
                "binary",
                "measured",
                "metric",
                "minor",
                "major",
                "min-delta",
                "max-size",
                "warmup",
                "samples",
                "case");
    double minor = perf.parsed("minor", Figures::parseShare).orElse(0.03);
    double major = perf.parsed("major", Figures::parseShare).orElse(0.10);
    if (minor > major) {
      throw perf.bad("minor", "it is above perf.major; lower it");
    }
    Map<String, PerfPlan.Case> cases = new LinkedHashMap<>();
    for (Table table : perf.tables("case")) {
      PerfPlan.Case one = oneCase(table);
      if (cases.put(one.name(), one) != null) {
        throw table.bad("name", "another case has this name; rename one");
      }
    }
    return Optional.of(
        new PerfPlan(
            perf.command("build").map(CommandWords::words),
            perf.string("binary"),
            perf.list("measured", path -> path).orElse(List.of()),
            perf.choice("metric", PerfPlan.Metric.class).orElse(PerfPlan.Metric.WALL),
            minor,
            major,
            perf.parsed("min-delta", Figures::parseTime).orElse(3.0),
            perf.parsed("max-size", ByteSize::parse),
            perf.whole("warmup", 0, MOST_SAMPLES).orElse(3),
            perf.whole("samples", 2, MOST_SAMPLES).orElse(30),
            SweepTables.bounds(root),
            List.copyOf(cases.values()),
            new Digest().add(perf.canonical()).hex()));
  }

  private static PerfPlan.Case oneCase(Table table) {
    table.only("name", "command", "exit", "answer", "p95", "batches");
    return new PerfPlan.Case(
        table
            .string("name")
            .filter(name -> !name.isBlank())
            .orElseThrow(() -> table.missing("name", "\"startup\"")),
        table
            .command("command")
            .orElseThrow(() -> table.missing("command", "[\"{bin}\", \"-e\", \"1\"]"))
            .words(),
        table.whole("exit", 0, 255).orElse(0),
        table.bool("answer").orElse(true),
        table.parsed("p95", Figures::parseTime),
        table.bool("batches").orElse(false));
  }
}
