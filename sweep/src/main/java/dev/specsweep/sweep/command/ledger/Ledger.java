package dev.specsweep.sweep.command.ledger;

import dev.specsweep.limits.Fault;
import dev.specsweep.record.diff.Move;
import dev.specsweep.record.diff.SuiteChanges;
import dev.specsweep.record.store.Header;
import dev.specsweep.record.store.RecordFolder;
import dev.specsweep.record.store.SpecDigests;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.record.store.SweepRecord;
import dev.specsweep.sweep.config.ConfigFile;
import dev.specsweep.sweep.context.Context;
import dev.specsweep.sweep.project.BySubject;
import dev.specsweep.sweep.results.History;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One subject's record. It is the one way to compare a result with that, and to write one into it.
 * Whoever writes holds the record's lock.
 */
public final class Ledger {
  /**
   * What a result does to the record, once it is {@linkplain #write written}.
   *
   * @param before the header of the record that it replaces, if there is one
   */
  public record Change(
      ConfigFile config,
      RecordFolder.Update update,
      SweepResult result,
      Optional<Header> before,
      List<Move> moves) {
    public RecordFolder folder() {
      return update.folder();
    }

    public Header header() {
      return update.record().header();
    }
  }

  private final ConfigFile config;
  private final RecordFolder folder;
  private final Optional<SweepRecord> record;
  private final Consumer<String> warn;
  private @Nullable SpecDigests digests;

  public Ledger(ConfigFile config, Context context) {
    this(config, config.record(), context);
  }

  private Ledger(ConfigFile config, RecordFolder folder, Context context) {
    Set<String> said = new HashSet<>();
    this.config = config;
    this.folder = folder;
    this.record = folder.read();
    this.warn = warning -> Optional.of(warning).filter(said::add).ifPresent(context.warn());
  }

  /** The ledger of a record that must exist. */
  public static Ledger existing(ConfigFile config, Context context) {
    Ledger ledger = new Ledger(config, context);
    ledger.require();
    return ledger;
  }

  /** The ledger of the same record on a platform, whose name may be empty. */
  public Ledger on(String platform, Context context) {
    return platform.equals(folder.platform())
        ? this
        : new Ledger(config, folder.on(platform), context);
  }

  public ConfigFile config() {
    return config;
  }

  public Optional<SweepRecord> record() {
    return record;
  }

  public SweepRecord require() {
    return record.orElseGet(folder::require);
  }

  public boolean isComparable(Header now) {
    return !require().lacksPlaces() && require().header().isComparableWith(now);
  }

  /** The lines that end a message about another header. */
  public String contrast(Header now) {
    return require().header().contrast("record", now, "now");
  }

  public void requireComparable(Header now) {
    if (require().lacksPlaces()) {
      throw new Fault(
          folder.name()
              + " has rows of format 1, which could hide a regression; write them anew with `specsweep run`");
    }
    if (!isComparable(now)) {
      throw new Fault(
          folder.verdictsName()
              + ": its header differs from this sweep's, so the rows are not comparable; use the reference and settings"
              + " that made it, write a new record with `specsweep run`, or see what would move with `check --preview`, and `accept` that"
              + contrast(now));
    }
  }

  /**
   * Refuses to put rows among others that were made under another header.
   *
   * @param enough whether the sweep has every spec that the other header can move
   */
  public void requireRoomFor(Header now, boolean enough) {
    if (!enough && record.isPresent() && !isComparable(now)) {
      throw new Fault(
          folder.verdictsName()
              + ": its header differs from this sweep's, so new rows cannot be mixed in; sweep the whole suite with `specsweep run`"
              + contrast(now));
    }
    folder.requireRoomFor(now);
  }

  /** The rows of a result that are not as the record has them. */
  public List<Move> compare(SweepResult result) {
    return noting(
        result,
        changes(result, this::stored).between(require().select(result.scope()), result.rows()));
  }

  /**
   * The moves since an earlier record. The rows that a result did not run stand as they are
   * recorded, so that renames pair up.
   */
  public List<Move> compare(RecordSource.Found base, SweepResult result, Predicate<SpecId> ran) {
    SpecDigests then = base.digests(warn);
    return changes(result, () -> then)
        .between(base.record(), require().replacing(ran, result.rows()))
        .stream()
        .filter(move -> ran.test(move.spec()))
        .toList();
  }

  public Change apply(SweepResult result) {
    SweepRecord old = record.orElse(new SweepRecord(result.header(), new TreeMap<>()));
    // A result of the last release must not take the record back to that format.
    boolean isOlder =
        result.header().version().compareTo(old.header().version()) < 0
            && isComparable(result.header());
    SweepRecord now =
        new SweepRecord(isOlder ? old.header() : result.header(), old.judgements())
            .replacing(result.scope(), result.rows());
    List<Move> moves =
        record.isPresent()
            ? noting(result, changes(result, this::stored).between(old, now))
            : Move.between(old.judgements(), now.judgements());
    Optional<SpecDigests> confirmed =
        result
            .suite()
            .filter(it -> folder.platform().isEmpty())
            .map(suite -> suite.after(now, result.confirmed(), stored()));
    return new Change(
        config,
        new RecordFolder.Update(folder, now, confirmed, newNames(moves, now)),
        result,
        record.map(SweepRecord::header),
        moves);
  }

  /** The record's digests of the specs. Most checks move nothing, and need not read them. */
  public SpecDigests stored() {
    if (digests == null) {
      digests =
          SuiteDigests.stored(
              () -> folder.text(SpecDigests.FILE), folder.name() + "/" + SpecDigests.FILE, warn);
    }
    return digests;
  }

  private static SuiteChanges changes(SweepResult result, Supplier<SpecDigests> then) {
    return result
        .suite()
        .map(now -> new SuiteChanges(spec -> then.get().of(spec), now::of))
        .orElse(SuiteChanges.UNKNOWN);
  }

  private List<Move> noting(SweepResult result, List<Move> moves) {
    if (!moves.isEmpty()
        && result.suite().filter(now -> now.othersDifferFrom(stored())).isPresent()) {
      warn.accept(
          "files of the suite that are no specs have changed since the record was made, which may explain a move");
    }
    return moves;
  }

  /** What the specs that were renamed are called now. One that has left the suite has no name. */
  private static Map<SpecId, Optional<SpecId>> newNames(List<Move> moves, SweepRecord now) {
    Map<SpecId, Optional<SpecId>> names = new HashMap<>();
    for (Move move : moves) {
      move.from().ifPresent(old -> names.put(old, Optional.of(move.spec())));
      if (move.after().isEmpty() && !now.judgements().containsKey(move.spec().wholeFile())) {
        names.put(move.spec(), Optional.empty());
      }
    }
    return names;
  }

  /** Writes the changes of all reports, or none, and gives the reports by their subjects. */
  public static <R> Map<String, R> write(
      List<R> reports, Function<R, Change> changeOf, Context context) {
    List<Change> changes = reports.stream().map(changeOf).toList();
    context
        .interrupt()
        .commit(() -> RecordFolder.write(changes.stream().map(Change::update).toList()));
    changes.forEach(
        change ->
            quietly(
                context,
                () -> History.noteFailed(change.config.state(), change.result.scope(), List.of())));
    return BySubject.index(reports, report -> changeOf.apply(report).config.subject());
  }

  /** Once the record is written, nothing may turn the command into a fault. */
  public static void quietly(Context context, Runnable step) {
    try {
      step.run();
    } catch (Fault e) {
      context.warn().accept(String.valueOf(e.getMessage()));
    }
  }
}
