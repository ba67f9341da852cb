package dev.specsweep.sweep.command.cover;

import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.limits.Fault;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.causes.CauseGroup;
import dev.specsweep.record.files.RealPaths;
import dev.specsweep.record.host.Caller;
import dev.specsweep.record.log.FinishedLog;
import dev.specsweep.record.store.Row;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.record.store.SweepRecord;
import dev.specsweep.sweep.command.changes.SourceFiles;
import dev.specsweep.sweep.config.ConfigFile;
import dev.specsweep.sweep.coverage.CoverageMap;
import dev.specsweep.sweep.coverage.MapFile;
import dev.specsweep.sweep.coverage.Source;
import dev.specsweep.sweep.project.Project;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.roaringbitmap.RoaringBitmap;

/**
 * {@code cover --at} and {@code cover --suspects}, which run nothing. Lines have the numbers that
 * they have now.
 */
public final class MapQuestions {
  private static final int MOST_SUSPECTS = 20;

  /**
   * A function that may hold a bug.
   *
   * @param line its most suspicious one
   * @param score from 0 to 1
   * @param failing how many of the specs with the cause reach that line, {@code matching} of those
   *     that match, and {@code others} of those that fail in another way
   */
  public record Suspect(
      String function,
      String file,
      int line,
      double score,
      int failing,
      int matching,
      int others) {}

  /** The suspects, the likeliest first, and how many specs in the map have the cause, and match. */
  public record Suspects(String cause, int failing, int matching, List<Suspect> functions) {}

  private final ConfigFile config;
  private final CoverageMap map;
  private final SourceFiles files;

  public MapQuestions(ConfigFile config) {
    this.config = config;
    this.files = new SourceFiles(config);
    this.map =
        MapFile.read(config.state().coverage())
            .orElseThrow(
                () -> new Fault("there is no map of coverage; make one with `specsweep cover`"));
    files.editsSince(map).forEach((name, edit) -> map.sources().put(name, edit.applied()));
  }

  public Instant made() {
    return map.made();
  }

  /** The specs that reach a place such as {@code src/vm.c:120}. */
  public List<SpecId> at(String place, Caller caller) {
    Matcher parts = Pattern.compile("(?s)(.+):(\\d{1,9})").matcher(place);
    if (!parts.matches()) {
      throw new Fault("--at: give a file and a line, as in src/vm.c:120");
    }
    Source source =
        Stream.of(caller.resolve(parts.group(1)), config.resolve(parts.group(1)))
            .map(file -> map.sources().get(files.nameOf(file)))
            .filter(Objects::nonNull)
            .findFirst()
            .orElseThrow(
                () ->
                    new Fault(
                        "--at: the map has no file "
                            + Escapes.printable(parts.group(1))
                            + "; `specsweep cover` lists those that it has"));
    RoaringBitmap specs = source.reach().get(Integer.valueOf(parts.group(2)));
    if (specs == null) {
      throw new Fault(
          "--at: the map has no code at "
              + Escapes.printable(place)
              + "; name a line with a statement, or run `specsweep cover` if it has changed");
    }
    return map.specsOf(specs);
  }

  /**
   * Ranks functions by Ochiai's measure of their most suspicious lines. Other failures count
   * against a line too, or the code that reports errors would always come first.
   */
  public Suspects suspects(String argument, Caller caller) {
    SweepRecord now = rowsNow();
    List<Row> rows = now.leaves();
    Set<String> names =
        Set.of(
            argument,
            OsText.of(
                Project.of(caller, config)
                    .config()
                    .suite()
                    .root()
                    .relativize(RealPaths.real(caller.resolve(argument)))));
    Predicate<Row> isAsked =
        row ->
            names.contains(row.spec().toString())
                || names.contains(row.spec().name())
                || names.contains(row.spec().file());
    CauseGroup cause =
        CauseGroup.rank(now, row -> Optional.empty()).stream()
            .filter(group -> group.rows().stream().anyMatch(isAsked))
            .findFirst()
            .orElseThrow(
                () ->
                    new Fault(
                        "--suspects: "
                            + Escapes.printable(argument)
                            + (rows.stream().anyMatch(isAsked)
                                ? " matches; name a spec that fails, by the record or the last check"
                                : " has no row; name a spec as the record does")));
    RoaringBitmap failing = numbersOf(cause.rows().stream());
    if (failing.isEmpty()) {
      throw new Fault(
          "--suspects: no spec with this cause is in the map, as one that crashes or passes a bound leaves no counters; run `specsweep cover`, or for a crash, `specsweep show SPEC --stack`");
    }
    RoaringBitmap notMatching = numbersOf(rows.stream().filter(row -> !row.judgement().isMatch()));
    RoaringBitmap matching = RoaringBitmap.andNot(numbersOf(rows.stream()), notMatching);
    RoaringBitmap others = RoaringBitmap.andNot(notMatching, failing);

    List<Suspect> suspects = new ArrayList<>();
    Comparator<Suspect> byScore = Comparator.comparingDouble(Suspect::score);
    boolean unnamed = map.sources().values().stream().allMatch(source -> source.starts().isEmpty());
    for (Source source : map.sources().values()) {
      // Where the tool names no functions, each line stands for itself.
      List<Source.Function> functions =
          unnamed
              ? source.reach().keySet().stream()
                  .map(line -> new Source.Function("", line, line))
                  .toList()
              : source.functions();
      for (Source.Function function : functions) {
        source.body(function).entrySet().stream()
            .map(
                line -> {
                  int fail = RoaringBitmap.andCardinality(line.getValue(), failing);
                  int match = RoaringBitmap.andCardinality(line.getValue(), matching);
                  int other = RoaringBitmap.andCardinality(line.getValue(), others);
                  double score =
                      fail == 0
                          ? 0
                          : fail
                              / Math.sqrt(
                                  (double) failing.getCardinality() * (fail + match + other));
                  return new Suspect(
                      function.name(), source.name(), line.getKey(), score, fail, match, other);
                })
            .max(byScore)
            .filter(best -> best.failing > 0)
            .ifPresent(suspects::add);
      }
    }
    suspects.sort(byScore.reversed());
    return new Suspects(
        cause.verdict() + " " + cause.shape(),
        failing.getCardinality(),
        matching.getCardinality(),
        suspects.stream().limit(MOST_SUSPECTS).toList());
  }

  /** A case that a run reported has its file's lines. */
  private RoaringBitmap numbersOf(Stream<Row> rows) {
    return map.numbersOf(rows.map(Row::spec).flatMap(spec -> Stream.of(spec, spec.wholeFile())));
  }

  /** The record, with the rows of the last check if that came after it. */
  private SweepRecord rowsNow() {
    SweepRecord record = config.record().require();
    Instant written = Instant.EPOCH.plusNanos(Source.modified(config.record().verdicts()));
    return config
        .state()
        .finished()
        .filter(log -> log.sweep().command().equals("check"))
        .findFirst()
        .filter(
            log ->
                log.sweep().started() != null
                    && Instant.parse(log.sweep().started()).isAfter(written))
        .map(FinishedLog::rows)
        .map(
            rows ->
                record.replacing(
                    spec -> rows.containsKey(spec) || rows.containsKey(spec.wholeFile()), rows))
        .orElse(record);
  }
}
