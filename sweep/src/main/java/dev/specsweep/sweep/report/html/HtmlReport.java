package dev.specsweep.sweep.report.html;

import dev.specsweep.classifier.CompareRules;
import dev.specsweep.classifier.cause.Channel;
import dev.specsweep.classifier.cause.Verdict;
import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.classifier.text.Redactor;
import dev.specsweep.gates.git.Git;
import dev.specsweep.limits.Fault;
import dev.specsweep.limits.os.Caller;
import dev.specsweep.record.causes.CauseGroup;
import dev.specsweep.record.json.Json;
import dev.specsweep.record.log.FinishedLog;
import dev.specsweep.record.log.KeptOutput;
import dev.specsweep.record.store.RecordFolder;
import dev.specsweep.record.store.RecordFormat;
import dev.specsweep.record.store.Row;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.record.store.SweepRecord;
import dev.specsweep.sweep.Resources;
import dev.specsweep.sweep.ShellWords;
import dev.specsweep.sweep.command.GateInputs;
import dev.specsweep.sweep.command.RecordSource;
import dev.specsweep.sweep.config.ConfigFile;
import dev.specsweep.sweep.config.Interpreter;
import dev.specsweep.sweep.config.Placeholders;
import dev.specsweep.sweep.config.SweepConfig;
import dev.specsweep.sweep.config.SweepTables;
import dev.specsweep.sweep.report.DiffText;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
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
  private final Map<SpecId, FinishedLog> logOf = new HashMap<>();
  private final Map<SpecId, Map<String, Cost>> costs = new HashMap<>();
  private long output;

  private record Cost(Duration cpu, long peakKib) {
    Cost plus(Cost other) {
      return new Cost(cpu.plus(other.cpu), Math.max(peakKib, other.peakKib));
    }
  }

  private HtmlReport(Caller caller, Optional<ConfigFile> config, SweepRecord record) {
    this.caller = caller;
    this.config = config;
    this.record = record;
    this.rules =
        config.map(SweepTables::compare).orElse(CompareRules.DEFAULT).in(record.header().version());
    Map<String, String> passed = new HashMap<>(caller.environment());
    passed
        .keySet()
        .retainAll(
            config
                .map(SweepTables::environment)
                .map(SweepConfig.Environment::pass)
                .orElseGet(TreeSet::new));
    this.redactor =
        new Redactor(new GateInputs(caller, config).rules(), passed, Map.of()).thorough();
  }

  public static String render(Caller caller, Optional<ConfigFile> config, SweepRecord record) {
    HtmlReport report = new HtmlReport(caller, config, record);
    config.ifPresent(file -> file.finishedLogs().forEach(report::read));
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
              && logOf.containsKey(run.id())
              && logOf.get(run.id()).folder().equals(log.folder())) {
            costs
                .computeIfAbsent(run.id(), spec -> new HashMap<>())
                .merge(
                    run.side(),
                    new Cost(run.figures().cpu(), run.figures().peakRssKib()),
                    Cost::plus);
          }
        });
  }

  private PageData data() {
    List<CauseGroup> causes = CauseGroup.rank(record);
    Map<SpecId, Integer> causeOf = new HashMap<>();
    IntStream.range(0, causes.size())
        .forEach(i -> causes.get(i).rows().forEach(row -> causeOf.put(row.spec(), i)));
    String option =
        config
            .filter(file -> !file.name().equals(ConfigFile.NAME))
            .map(file -> "-c " + ShellWords.quote(hide(file.name())) + " ")
            .orElse("");
    return new PageData(
        record.header().entries().stream()
            .map(entry -> List.of(entry.key(), Escapes.escape(entry.value())))
            .toList(),
        Arrays.stream(Verdict.values()).map(Verdict::name).toList(),
        causes.stream()
            .map(
                cause ->
                    new PageData.Shape(
                        cause.verdict().name(),
                        Escapes.escape(cause.shape()),
                        cause.rows().size(),
                        Escapes.escape(cause.mainGroups())))
            .toList(),
        record.leaves().stream().map(row -> row(row, causeOf.get(row.spec()), option)).toList(),
        history());
  }

  private PageData.Spec row(Row row, @Nullable Integer cause, String configOption) {
    SpecId spec = row.spec();
    FinishedLog log = logOf.get(spec);
    boolean matches = row.judgement().isMatch();
    return new PageData.Spec(
        spec.toString(),
        row.judgement().verdict().name(),
        cost(spec, Interpreter.REFERENCE),
        cost(spec, Interpreter.SUBJECT),
        matches ? null : Escapes.escape(row.judgement().cause().text()),
        cause,
        matches
            ? null
            : "specsweep show "
                + configOption
                + (spec.name().startsWith("-") ? "-- " : "")
                + ShellWords.quote(spec.name()),
        matches
                || log == null
                || output >= OUTPUT_BUDGET
                || !log.output().has(spec)
                || (spec.isCase() && record.judgements().containsKey(spec.wholeFile()))
            ? null
            : streams(log.output(), spec));
  }

  private @Nullable List<Long> cost(SpecId spec, String side) {
    Cost cost = costs.getOrDefault(spec, Map.of()).get(side);
    return cost == null ? null : List.of(cost.cpu().toNanos() / 1000, cost.peakKib());
  }

  private Map<String, List<String>> streams(KeptOutput kept, SpecId spec) {
    Map<String, List<String>> streams = new LinkedHashMap<>();
    for (Channel channel : Channel.values()) {
      List<String> diff =
          DiffText.unified(
              "",
              rules.normal(channel, kept.read(spec, Interpreter.REFERENCE, channel)),
              "",
              rules.normal(channel, kept.read(spec, Interpreter.SUBJECT, channel)));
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
  private List<PageData.Commit> history() {
    Git git = new Git(caller, RecordSource.folder(caller, config).path());
    List<PageData.Commit> history = new ArrayList<>();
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
        try {
          List<Row> rows =
              RecordFormat.parse(
                      git.output("cat-file", "blob", commit[0] + ":./" + RecordFolder.VERDICTS),
                      commit[0])
                  .leaves();
          history.add(
              0,
              new PageData.Commit(
                  commit[0],
                  commit[1],
                  rows.size(),
                  rows.stream().filter(row -> row.judgement().isMatch()).count()));
        } catch (RecordFormat.Damaged e) {
          // A commit with a damaged record has no counts.
        }
      }
    } catch (Fault noGit) {
      // The page says that it has no history.
    }
    return history;
  }
}
