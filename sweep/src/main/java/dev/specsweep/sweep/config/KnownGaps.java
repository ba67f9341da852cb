package dev.specsweep.sweep.config;

import dev.specsweep.classifier.Judgement;
import dev.specsweep.record.log.SummaryFigures;
import dev.specsweep.record.store.Row;
import dev.specsweep.record.store.SpecId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;

/**
 * The overrides that have a {@code known}. They explain rows, and change none.
 *
 * @param stated the reasons that specs give for themselves
 */
public record KnownGaps(
    List<SpecOverride> entries, Predicate<SpecId> exists, Map<SpecId, String> stated) {
  public static KnownGaps among(List<SpecOverride> overrides, Predicate<SpecId> exists) {
    return new KnownGaps(
        overrides.stream()
            .filter(override -> !override.isConditional() && override.gives(Directive.KNOWN))
            .toList(),
        exists,
        Map.of());
  }

  public KnownGaps and(Map<SpecId, String> reasons) {
    return new KnownGaps(entries, exists, reasons);
  }

  /** Why a row fails. One that matches or was not compared needs no reason. */
  public Optional<String> reasonFor(Row row) {
    return !row.judgement().isMatch() && row.judgement().compared()
        ? reasonFor(row.spec())
        : Optional.empty();
  }

  /** Why a spec is expected to fail. */
  public Optional<String> reasonFor(SpecId spec) {
    String reason = stated.getOrDefault(spec, "");
    for (SpecOverride entry : entries) {
      reason =
          entry.covers(spec, exists) ? entry.says().get(Directive.KNOWN).orElseThrow() : reason;
    }
    return reason.isEmpty() ? Optional.empty() : Optional.of(reason);
  }

  /** How many rows have a reason. One that only sums up its cases does not count. */
  public int count(Map<SpecId, Judgement> rows) {
    return entries.isEmpty() && stated.isEmpty()
        ? 0
        : (int)
            rows.entrySet().stream()
                .filter(
                    row ->
                        !row.getValue().sumsUpCases()
                            && reasonFor(new Row(row.getKey(), row.getValue())).isPresent())
                .count();
  }

  /**
   * The entries whose rows all match.
   *
   * @param suite every spec, so that an entry of which some did not run is left out
   */
  public List<SummaryFigures.ClosedGap> closed(
      Map<SpecId, Judgement> rows, Collection<SpecId> suite) {
    List<SummaryFigures.ClosedGap> closed = new ArrayList<>();
    for (SpecOverride entry : entries) {
      String reason = entry.says().get(Directive.KNOWN).orElseThrow();
      List<Judgement> covered =
          rows.entrySet().stream()
              .filter(row -> entry.covers(row.getKey(), exists))
              .map(Map.Entry::getValue)
              .toList();
      if (!reason.isEmpty()
          && !covered.isEmpty()
          && covered.stream().allMatch(Judgement::isMatch)
          && suite.stream()
              .filter(
                  spec ->
                      entry.covers(spec, exists)
                          || (!spec.isCase() && entry.namesCasesOf(spec.file())))
              .allMatch(
                  spec ->
                      rows.containsKey(spec)
                          && (rows.get(spec).isMatch() || rows.get(spec).sumsUpCases()))) {
        closed.add(
            new SummaryFigures.ClosedGap(
                entry.place().replaceFirst(": override\\.match$", ""), reason, entry.shared()));
      }
    }
    new TreeMap<>(stated)
        .forEach(
            (spec, reason) -> {
              if (Judgement.MATCH.equals(rows.get(spec))) {
                closed.add(new SummaryFigures.ClosedGap(spec.toString(), reason, false));
              }
            });
    return closed;
  }
}
