package dev.specsweep.sweep.command.run;

import dev.specsweep.limits.Fault;
import dev.specsweep.record.store.Header;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.sweep.command.ledger.Ledger;
import dev.specsweep.sweep.config.SpecOverride;
import dev.specsweep.sweep.config.SpecPattern;
import dev.specsweep.sweep.project.Headers;
import dev.specsweep.sweep.spec.Selection;
import dev.specsweep.sweep.testbed.Testbed;
import dev.specsweep.sweep.text.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A header that only overrides have changed, under which all other specs keep their rows. */
final class OverrideChange {
  /** The mark of a clipped line, or a mask. A glob's braces hold a comma. */
  private static final Pattern NOT_VERBATIM = Pattern.compile("\\.\\.\\. |\\{[^,{}]*}");

  private static final int SPECS_NAMED = 20;

  private OverrideChange() {}

  /**
   * Whether a sweep's rows can join those of a record, as only overrides have changed its header.
   *
   * @throws Fault if they could, but the sweep leaves out a spec that those overrides cover
   */
  static boolean allows(Testbed testbed, Ledger ledger) {
    if (ledger.record().filter(old -> !old.lacksPlaces()).isEmpty()) {
      return false;
    }
    Header recorded = ledger.require().header();
    Header now = testbed.header();
    Set<String> keys = recorded.differences(now);
    if (keys.isEmpty()) {
      return true;
    }
    Optional<List<SpecPattern>> known =
        keys.equals(Set.of(Header.OVERRIDE)) ? covered(testbed, recorded) : Optional.empty();
    if (known.isEmpty()) {
      return false;
    }
    List<SpecPattern> patterns = known.get();
    Selection selection = testbed.selection();
    boolean reported = testbed.config().cases().isPresent();
    Predicate<SpecId> covered =
        spec ->
            patterns.stream()
                .anyMatch(
                    pattern ->
                        pattern.matches(spec, selection::exists)
                            || (reported && pattern.namesCasesOf(spec.file())));
    List<SpecId> left =
        selection.all().stream()
            .filter(spec -> !selection.has(spec) && covered.test(spec))
            .toList();
    if (!left.isEmpty()) {
      throw new Fault(
          testbed.project().record().verdictsName()
              + ": its header differs from this sweep's by overrides that cover "
              + Words.count(left.size(), "more spec")
              + "; also run "
              + left.stream()
                  .limit(SPECS_NAMED)
                  .map(SpecId::toString)
                  .collect(Collectors.joining(", "))
              + (left.size() > SPECS_NAMED ? " and the rest, by the overrides' globs" : "")
              + ledger.contrast(now));
    }
    return true;
  }

  /** What the overrides whose lines changed cover, and covered; empty if a line does not tell. */
  private static Optional<List<SpecPattern>> covered(Testbed testbed, Header recorded) {
    List<String> before = recorded.values(Header.OVERRIDE);
    List<String> after = testbed.header().values(Header.OVERRIDE);
    Set<String> changed = changed(before, after);
    List<SpecPattern> patterns = new ArrayList<>();
    for (String line : before) {
      if (changed.contains(line)) {
        if (NOT_VERBATIM.matcher(line).find()) {
          return Optional.empty();
        }
        patterns.addAll(patternsIn(line));
      }
    }
    List<SpecOverride> stated = Headers.overridesWithALine(testbed.config());
    for (int i = 0; i < after.size(); i++) {
      if (changed.contains(after.get(i))) {
        patterns.addAll(stated.get(i).match());
      }
    }
    return Optional.of(patterns);
  }

  /** Blanks part a line's patterns and may be in one, so each run of words is taken for one. */
  private static List<SpecPattern> patternsIn(String line) {
    List<String> words = List.of(line.split(" ", -1));
    List<SpecPattern> patterns = new ArrayList<>();
    for (int from = 0; from < words.size(); from++) {
      for (int to = from + 1; to < words.size(); to++) {
        SpecPattern.tryParse(String.join(" ", words.subList(from, to))).ifPresent(patterns::add);
      }
    }
    return patterns;
  }

  /** The items that were added or removed, or that changed places with another. */
  private static Set<String> changed(List<String> before, List<String> after) {
    Predicate<String> stays =
        item -> Collections.frequency(before, item) == Collections.frequency(after, item);
    List<String> were = before.stream().filter(stays).toList();
    List<String> are = after.stream().filter(stays).toList();
    return Stream.concat(before.stream(), after.stream())
        .filter(item -> !stays.test(item) || !ahead(were, item).equals(ahead(are, item)))
        .collect(Collectors.toSet());
  }

  /** What comes before each occurrence of an item. */
  private static List<List<String>> ahead(List<String> items, String item) {
    return IntStream.range(0, items.size())
        .filter(i -> items.get(i).equals(item))
        .mapToObj(i -> items.subList(0, i).stream().sorted().toList())
        .toList();
  }
}
