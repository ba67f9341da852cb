package dev.specsweep.sweep.command.shard;

import static java.util.stream.Collectors.joining;

import dev.specsweep.classifier.Judgement;
import dev.specsweep.classifier.RecordVersion;
import dev.specsweep.limits.Fault;
import dev.specsweep.limits.WorkFolder;
import dev.specsweep.record.host.Caller;
import dev.specsweep.record.log.SummaryFigures;
import dev.specsweep.record.store.Header;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.record.store.SweepRecord;
import dev.specsweep.sweep.command.Workspace;
import dev.specsweep.sweep.command.check.Check;
import dev.specsweep.sweep.command.ledger.LastSweep;
import dev.specsweep.sweep.command.ledger.Ledger;
import dev.specsweep.sweep.command.ledger.SuiteDigests;
import dev.specsweep.sweep.command.ledger.SweepResult;
import dev.specsweep.sweep.command.run.Run;
import dev.specsweep.sweep.config.ConfigFile;
import dev.specsweep.sweep.config.KnownGaps;
import dev.specsweep.sweep.config.OverrideTables;
import dev.specsweep.sweep.context.Context;
import dev.specsweep.sweep.project.BySubject;
import dev.specsweep.sweep.project.Project;
import dev.specsweep.sweep.results.ReferenceHealth;
import dev.specsweep.sweep.results.Summary;
import dev.specsweep.sweep.results.Wants;
import dev.specsweep.sweep.spec.Selection;
import dev.specsweep.sweep.testbed.Specs;
import dev.specsweep.sweep.testbed.inputs.InputFiles;
import dev.specsweep.sweep.testbed.inputs.InputKind;
import dev.specsweep.sweep.testbed.inputs.Inputs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** {@code merge}: all the shards of one sweep, as if one machine had run it. */
public final class Merge {
  private final ConfigFile config;
  private final Context context;
  private final List<ShardFolder> shards;
  private final SortedMap<SpecId, Judgement> rows = new TreeMap<>();
  private final Set<String> gone = new HashSet<>();

  /**
   * Reads shards.
   *
   * @throws Fault unless they are the whole of one sweep of this config
   */
  private Merge(ConfigFile config, List<Path> folders, Context context) {
    this.context = context;
    Caller caller = context.caller();
    this.config = config;
    this.shards =
        folders.stream()
            .map(folder -> read(folder, config.subject(), caller))
            .sorted(Comparator.comparing(folder -> folder.shard().index()))
            .toList();
    shards.forEach(shard -> LastSweep.requirePlatform(shard.log(), shard.name(), config));
    requireOneSweep();
    requireEachOnce();
    for (ShardFolder shard : shards) {
      rows.putAll(shard.log().rows());
      gone.addAll(Objects.requireNonNullElse(shard.manifest().gone(), List.of()));
    }
    if (config.hasSuite()) {
      requireCurrent();
    }
    if (isFull()) {
      reference()
          .requireSomethingCompared(
              new SweepRecord(first().header(), rows)
                  .leaves().stream().anyMatch(row -> row.judgement().compared()));
    }
  }

  private static ShardFolder read(Path given, String subject, Caller caller) {
    Path folder = given.resolve(subject);
    if (Files.isDirectory(given) && Files.notExists(folder)) {
      throw new Fault(
          caller.show(given)
              + " has no shard of "
              + subject
              + "; name the folder that --out was given, and the same --subject");
    }
    ShardFolder shard = ShardFolder.read(folder, caller.show(folder));
    if (!subject.equals(Objects.requireNonNullElse(shard.log().sweep().subject(), ""))) {
      throw new Fault(
          shard.name() + " is a shard of another subject; run it again, with this config");
    }
    return shard;
  }

  private ReferenceHealth.State reference() {
    return shards.stream()
        .map(shard -> shard.manifest().reference())
        .reduce(ReferenceHealth.State::plus)
        .orElseThrow();
  }

  private ShardFolder first() {
    return shards.get(0);
  }

  private boolean isFull() {
    return first().manifest().full();
  }

  private void requireOneSweep() {
    for (ShardFolder shard : shards) {
      if (shard.shard().count() != first().shard().count()) {
        throw new Fault(
            first().name()
                + " is shard "
                + first().shard()
                + ", but "
                + shard.name()
                + " is "
                + shard.shard()
                + "; merge the shards of one split");
      }
      Inputs.requireNoted(shard.log().sweep(), shard.name());
      Inputs.firstDifference(first().manifest().same(), shard.manifest().same())
          .or(
              () ->
                  Optional.of(InputKind.VERSION.noun())
                      .filter(part -> !shard.header().isComparableWith(first().header())))
          .ifPresent(
              part -> {
                throw new Fault(
                    first().name()
                        + " and "
                        + shard.name()
                        + " differ in the "
                        + part
                        + "; run every shard from one commit and one build");
              });
    }
    if (!config.digest().equals(first().manifest().same().get(InputKind.CONFIG.noun()))) {
      throw new Fault(
          first().name()
              + " was run under another config than "
              + config.name()
              + "; merge with that config, or run the shards again");
    }
  }

  /**
   * Refuses shards whose specs are no longer those of the checkout. A build may add to the sources,
   * and this machine need not have built, so other sources are only a warning.
   */
  private void requireCurrent() {
    Project project = Project.of(context.caller(), config);
    Selection now = Specs.unsplit(project);
    List<SpecId> ran =
        rows.keySet().stream()
            .filter(row -> !row.isCase() || project.config().split().isPresent())
            .toList();
    if (!ran.stream().map(SpecId::wholeFile).allMatch(now::has)
        || !(isFull() ? now : now.only(ran))
            .digest()
            .equals(first().manifest().same().get(ShardFolder.SELECTION))) {
      throw new Fault(
          first().name()
              + " is of other specs than the suite has now; run the shards again, or merge in the checkout that they ran in");
    }
    Inputs.firstDifference(
            Map.of(InputKind.SOURCES.noun(), InputFiles.sourcesDigest(project.config())),
            first().manifest().same())
        .ifPresent(
            part ->
                context
                    .warn()
                    .accept(
                        BySubject.label(
                            config.subject(),
                            "the shards are of other sources than this checkout has")));
  }

  private void requireEachOnce() {
    Map<Integer, ShardFolder> byIndex = new HashMap<>();
    for (ShardFolder shard : shards) {
      ShardFolder other = byIndex.put(shard.shard().index(), shard);
      if (other != null) {
        throw new Fault(
            "shard "
                + shard.shard()
                + " is repeated, in "
                + other.name()
                + " and "
                + shard.name()
                + "; name each once");
      }
    }
    int count = first().shard().count();
    List<String> missing =
        IntStream.rangeClosed(1, count)
            .filter(index -> !byIndex.containsKey(index))
            .mapToObj(index -> index + "/" + count)
            .toList();
    if (!missing.isEmpty()) {
      throw new Fault(
          "missing shards: "
              + missing.stream().limit(20).collect(joining(", "))
              + (missing.size() > 20 ? " and more" : "")
              + "; run them, and name their folders too");
    }
  }

  private boolean covers(SpecId spec) {
    return isFull()
        || rows.containsKey(spec)
        || rows.containsKey(spec.wholeFile())
        || gone.contains(spec.field(RecordVersion.NEWEST));
  }

  private SweepResult result() {
    return new SweepResult(
        Collections.max(
            shards.stream().map(ShardFolder::header).toList(),
            Comparator.comparing(Header::version)),
        this::covers,
        rows,
        rows.keySet()::contains,
        SuiteDigests.of(config, context));
  }

  /** Replaces the records. The caller holds their lock. */
  static Map<String, Run.Report> write(
      Collection<Ledger> ledgers, List<Path> folders, Context context) {
    Map<Merge, Ledger.Change> changes = new LinkedHashMap<>();
    for (Ledger ledger : ledgers) {
      Merge merge = new Merge(ledger.config(), folders, context);
      SweepResult result = merge.result();
      ledger.requireRoomFor(result.header(), merge.isFull());
      changes.put(merge, ledger.apply(result));
    }
    Instant now = Instant.now();
    return Ledger.write(
        changes.entrySet().stream()
            .map(one -> new Run.Report(one.getValue(), one.getKey().log(now)))
            .toList(),
        Run.Report::change,
        context);
  }

  private List<String> warnings() {
    Wants wants =
        shards.stream()
            .map(shard -> shard.manifest().wants())
            .filter(Objects::nonNull)
            .reduce(Wants.NONE, Wants::plus);
    return Stream.concat(
            reference().warning().stream(), wants.warning().filter(it -> isFull()).stream())
        .toList();
  }

  private Summary log(Instant now) {
    KnownGaps known =
        KnownGaps.among(OverrideTables.read(config), id -> id.isIn(rows))
            .and(Specs.knownCases(config, context));
    SortedMap<SpecId, Judgement> flaky = new TreeMap<>();
    shards.forEach(shard -> flaky.putAll(shard.log().flaky()));
    return MergedLog.write(
        config.state(),
        now,
        shards,
        rows,
        warnings(),
        SummaryFigures.Explained.of(
            known.count(rows), isFull() ? known.closed(rows, rows.keySet()) : List.of(), flaky));
  }

  public static Map<String, Run.Report> write(
      List<ConfigFile> subjects, List<Path> folders, Context context) {
    try (Workspace workspace = new Workspace(context)) {
      return write(workspace.lock(subjects, true).values(), folders, context);
    }
  }

  /** Compares with the record. Nothing is repeated, as this machine may have no interpreter. */
  public static Map<String, Check.Report> check(
      List<ConfigFile> subjects, List<Path> folders, Check.Tolerance tolerance, Context context) {
    List<Merge> merges =
        subjects.stream().map(subject -> new Merge(subject, folders, context)).toList();
    Instant now = Instant.now();
    try (WorkFolder work = context.openWorkFolder()) {
      return BySubject.index(
          merges.stream().map(merge -> merge.check(tolerance, now)).toList(),
          report -> report.ledger().config().subject());
    }
  }

  private Check.Report check(Check.Tolerance tolerance, Instant now) {
    Ledger ledger = new Ledger(config, context);
    SweepResult result = result();
    ledger.requireComparable(result.header());
    return new Check.Report(
        ledger,
        log(now),
        result,
        Check.findings(ledger.compare(result), Map.of()),
        tolerance,
        Optional.empty(),
        isFull(),
        Optional.empty());
  }
}
