package dev.specsweep.sweep.triage;

import dev.specsweep.classifier.Channel;
import dev.specsweep.classifier.CompareRules;
import dev.specsweep.classifier.Side;
import dev.specsweep.classifier.Verdict;
import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.classifier.text.Lines;
import dev.specsweep.classifier.text.Redactor;
import dev.specsweep.gates.git.Git;
import dev.specsweep.limits.ByteSize;
import dev.specsweep.limits.Fault;
import dev.specsweep.limits.os.Caller;
import dev.specsweep.record.causes.Cause;
import dev.specsweep.record.log.FinishedLog;
import dev.specsweep.record.report.Json;
import dev.specsweep.record.store.RecordFolder;
import dev.specsweep.record.store.Row;
import dev.specsweep.record.store.SweepRecord;
import dev.specsweep.sweep.Resources;
import dev.specsweep.sweep.config.ConfigFile;
import dev.specsweep.sweep.config.Placeholders;
import dev.specsweep.sweep.config.SweepConfig;
import dev.specsweep.sweep.config.SweepTables;
import dev.specsweep.sweep.engine.GateInputs;
import dev.specsweep.sweep.engine.RecordSource;
import dev.specsweep.sweep.engine.ShellWords;
import dev.specsweep.sweep.view.DiffText;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One page that works offline: the record, and what the logs and git add to it. Its script sets
 * data only as text.
 */
public final class HtmlReport {
  private static final int DIFF_LINES = 60;
  private static final int EXCERPT_LINES = 12;
  private static final int LONGEST_LINE = 300;
  private static final int COMMITS = 60;

  /**
   * The characters of output that a page takes. Past that, rows give their cause and command alone.
   */
  private static final long OUTPUT_BUDGET = 8_000_000;

  private final Caller caller;
  private final Optional<ConfigFile> config;
  private final SweepRecord record;
  private final CompareRules rules;
  private final Redactor redactor;
  private final Map<String, FinishedLog> logOf = new HashMap<>();
  private final Map<String, Map<Side, Cost>> costs = new HashMap<>();
  private long output;

  private record Cost(Duration cpu, ByteSize memory) {
    Cost plus(Cost other) {
      return new Cost(cpu.plus(other.cpu), memory.exceeds(other.memory) ? memory : other.memory);
    }
  }

  private HtmlReport(Caller caller, Optional<ConfigFile> config, SweepRecord record) {
    this.caller = caller;
    this.config = config;
    this.record = record;
    this.rules = config.map(SweepTables::compare).orElse(CompareRules.DEFAULT);
    Map<String, String> passed = new HashMap<>(caller.environment());
    passed
        .keySet()
        .retainAll(
            config
                .map(SweepTables::environment)
                .map(SweepConfig.Environment::pass)
                .orElseGet(TreeSet::new));
    this.redactor = new Redactor(new GateInputs(caller, config).rules(), passed, Map.of());
  }

  public static String render(Caller caller, Optional<ConfigFile> config, SweepRecord record) {
    HtmlReport report = new HtmlReport(caller, config, record);
    config.ifPresent(file -> file.state().finished().forEach(report::read));
    // Inside a script element, only "<" can end the data or change how it is read.
    String data = Json.line(report.data()).strip().replace("<", "\\u003c");
    return Placeholders.expand(
        Resources.text(HtmlReport.class, "report.html"),
        Map.of(
            "{@style}",
            Resources.text(HtmlReport.class, "report.css"),
            "{@script}",
            Resources.text(HtmlReport.class, "report.js"),
            "{@data}",
            data));
  }

  /**
   * Each spec takes its output and costs from the newest log that gave it the row that the record
   * has.
   */
  private void read(FinishedLog log) {
    if (logOf.size() == record.judgements().size()) {
      return;
    }
    log.rows()
        .forEach(
            (spec, row) -> {
              if (row.equals(record.judgements().get(spec))) {
                logOf.putIfAbsent(spec, log);
              }
            });
    log.measurements(
        run -> {
          if (!run.discarded()
              && logOf.containsKey(run.spec())
              && logOf.get(run.spec()).folder().equals(log.folder())) {
            costs
                .computeIfAbsent(run.spec(), spec -> new EnumMap<>(Side.class))
                .merge(run.side(), new Cost(run.cpu().total(), run.memory()), Cost::plus);
          }
        });
  }

  private Object data() {
    List<Cause> causes = Cause.rank(record);
    Map<String, Integer> causeOf = new HashMap<>();
    IntStream.range(0, causes.size())
        .forEach(i -> causes.get(i).rows().forEach(row -> causeOf.put(row.spec(), i)));
    String option =
        config
            .filter(file -> !file.name().equals(ConfigFile.NAME))
            .map(file -> "-c " + ShellWords.quote(hide(file.name())) + " ")
            .orElse("");
    return Json.object(
        "header",
            record.header().entries().stream()
                .map(entry -> List.of(entry.key(), Escapes.escape(entry.value())))
                .toList(),
        "verdicts", Arrays.stream(Verdict.values()).map(Verdict::name).toList(),
        "causes",
            causes.stream()
                .map(
                    cause ->
                        Json.object(
                            "verdict",
                            cause.verdict().name(),
                            "shape",
                            Escapes.escape(cause.shape()),
                            "files",
                            cause.rows().size(),
                            "groups",
                            Escapes.escape(cause.mainGroups())))
                .toList(),
        "rows",
            record.rows().stream().map(row -> row(row, causeOf.get(row.spec()), option)).toList(),
        "history", history());
  }

  private Object row(Row row, @Nullable Integer cause, String configOption) {
    Map<String, @Nullable Object> json =
        Json.object(
            "spec", Escapes.escape(row.spec()), "verdict", row.judgement().verdict().name());
    costs
        .getOrDefault(row.spec(), Map.of())
        .forEach(
            (side, cost) ->
                json.put(
                    side.label(),
                    List.of(cost.cpu().toNanos() / 1000, cost.memory().bytes() >> 10)));
    if (cause != null) {
      json.put("cause", Escapes.escape(row.judgement().cause()));
      json.put("shape", cause);
      json.put(
          "command",
          "specsweep show "
              + configOption
              + (row.spec().startsWith("-") ? "-- " : "")
              + ShellWords.quote(row.spec()));
      FinishedLog log = logOf.get(row.spec());
      if (log != null && output < OUTPUT_BUDGET) {
        json.put(
            "streams",
            streams(log.output(row.spec(), Side.REFERENCE), log.output(row.spec(), Side.SUBJECT)));
      }
    }
    return json;
  }

  /** For each stream that differs, the lines of a unified diff. */
  private Object streams(Map<Channel, String> reference, Map<Channel, String> subject) {
    Map<String, @Nullable Object> streams = Json.object();
    for (Channel channel : Channel.values()) {
      List<String> diff =
          DiffText.unified(
              "",
              rules.mask(reference.getOrDefault(channel, "")),
              "",
              rules.mask(subject.getOrDefault(channel, "")));
      int most = rules.streams().contains(channel) ? DIFF_LINES : EXCERPT_LINES;
      List<String> lines =
          new ArrayList<>(
              diff.stream()
                  .skip(2)
                  .limit(most)
                  .map(line -> line.charAt(0) + Escapes.clip(hide(line.substring(1)), LONGEST_LINE))
                  .toList());
      if (diff.size() - 2 > most) {
        lines.add("... and " + (diff.size() - 2 - most) + " more lines");
      }
      output += lines.stream().mapToInt(String::length).sum();
      if (!lines.isEmpty()) {
        streams.put(channel.label(), lines);
      }
    }
    return streams;
  }

  /** Pages get published, so output is masked as causes are. */
  private String hide(String line) {
    return redactor.hideShapes(redactor.hideKnown(line));
  }

  /** The counts at each commit that changed the record, oldest first. */
  private List<Object> history() {
    Git git = new Git(caller, RecordSource.folder(caller, config).path());
    List<Object> history = new ArrayList<>();
    try {
      for (String line :
          git.output(
                  "log",
                  "--first-parent",
                  "--diff-filter=AM",
                  "--format=%h %cs",
                  "-" + COMMITS,
                  "--",
                  RecordFolder.VERDICTS)
              .lines()
              .toList()) {
        String[] commit = line.split(" ", 2);
        List<String> rows =
            Lines.of(git.output("cat-file", "blob", commit[0] + ":./" + RecordFolder.VERDICTS))
                .filter(row -> row.contains("\t"))
                .toList();
        history.add(
            0,
            Json.object(
                "commit",
                commit[0],
                "date",
                commit[1],
                "total",
                rows.size(),
                "match",
                rows.stream().filter(row -> row.endsWith("\tMATCH")).count()));
      }
    } catch (Fault noGit) {
      // The page says that it has no history.
    }
    return history;
  }
}
