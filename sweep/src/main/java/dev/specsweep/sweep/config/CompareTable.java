package dev.specsweep.sweep.config;

import static java.util.stream.Collectors.joining;

import dev.specsweep.classifier.CompareRules;
import dev.specsweep.classifier.cause.Channel;
import dev.specsweep.classifier.match.Leeway;
import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.classifier.text.UserPattern;
import dev.specsweep.record.json.Json;
import dev.specsweep.record.store.SpecId;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The keys of {@code [compare]}, or of an override's {@code compare}.
 *
 * @param change sets them in other rules
 * @param keys those that it has
 */
public record CompareTable(UnaryOperator<CompareRules> change, Set<String> keys) {
  static CompareTable read(Table table) {
    table.only(
        "streams",
        "exit",
        "finished",
        "aborted",
        "empty",
        "masks",
        "reports",
        "skipped",
        "as",
        "trim",
        "numbers",
        "order",
        "judge",
        "merge");
    var merge = table.bool("merge");
    var streams = table.list("streams", Channel::parse).map(Set::copyOf);
    var exit = table.choice("exit", CompareRules.Exit.class);
    var finished = table.parsed("finished", UserPattern::compile);
    var aborted = table.parsed("aborted", UserPattern::compile);
    var empty = table.parsed("empty", UserPattern::compile);
    var masks =
        Optional.of(table.tables("masks").stream().map(CompareTable::mask).toList())
            .filter(some -> table.has("masks"));
    var reports = table.bool("reports");
    var skipped = table.parsed("skipped", UserPattern::compile);
    var form = table.choice("as", CompareRules.Form.class);
    var trim = table.bool("trim");
    var numbers = table.parsed("numbers", CompareTable::tolerance);
    var order = table.choice("order", Leeway.Order.class);
    var judge =
        table
            .command("judge")
            .map(command -> new CompareRules.Judge(command.words(), command.place()));
    UnaryOperator<CompareRules> change =
        old ->
            new CompareRules(
                streams.orElse(old.streams()),
                streams.isPresent() || old.streamsAreGiven(),
                exit.orElse(old.exit()),
                finished.or(old::finished),
                aborted.or(old::aborted),
                empty.or(old::empty),
                masks.orElse(old.masks()),
                reports.orElse(old.reports()),
                skipped.or(old::skipped),
                form.orElse(old.form()),
                new Leeway(
                    trim.orElse(old.leeway().trim()),
                    numbers.or(old.leeway()::numbers),
                    order.orElse(old.leeway().order())),
                judge.or(old::judge),
                merge.orElse(old.merge()),
                old.traces());
    return new CompareTable(change, Set.copyOf(table.keys()));
  }

  CompareTable then(CompareTable later) {
    return new CompareTable(
        old -> later.change.apply(change.apply(old)),
        Stream.concat(keys.stream(), later.keys.stream()).collect(Collectors.toSet()));
  }

  /** The rules that it makes of others. Each key of its table must have an effect there. */
  CompareRules over(CompareRules base, Table table, ConfigFile file) {
    CompareRules rules = change.apply(base);
    requireEffect(table, rules, file.root());
    return rules;
  }

  /** The value of each key, in one spelling however the config wrote it. Headers keep these. */
  public static SortedMap<String, String> spell(CompareRules rules) {
    SortedMap<String, String> values = new TreeMap<>();
    values.put(
        "streams",
        rules.streams().isEmpty()
            ? "none"
            : rules.streams().stream().sorted().map(Channel::label).collect(joining(" ")));
    values.put("exit", Spelling.of(rules.exit()));
    rules.finished().ifPresent(pattern -> values.put("finished", pattern.toString()));
    rules.aborted().ifPresent(pattern -> values.put("aborted", pattern.toString()));
    rules.empty().ifPresent(pattern -> values.put("empty", pattern.toString()));
    rules.skipped().ifPresent(pattern -> values.put("skipped", pattern.toString()));
    values.put(
        "masks",
        Json.line(
            rules.masks().stream()
                .map(
                    mask ->
                        List.of(
                            mask.pattern().toString(),
                            mask.with(),
                            mask.stream().map(Channel::label).orElse("")))
                .toList()));
    values.put("merge", Boolean.toString(rules.merge()));
    values.put("reports", Boolean.toString(rules.reports()));
    values.put("as", Spelling.of(rules.form()));
    values.put("trim", Boolean.toString(rules.leeway().trim()));
    rules
        .leeway()
        .numbers()
        .ifPresent(tolerance -> values.put("numbers", tolerance.toPlainString()));
    values.put("order", Spelling.of(rules.leeway().order()));
    rules.judge().ifPresent(judge -> values.put("judge", Json.line(judge.words())));
    return values;
  }

  /** A spec's rules, after the overrides that cover it. */
  public static CompareRules rulesOf(
      SpecId spec, Predicate<SpecId> exists, CompareRules rules, List<SpecOverride> overrides) {
    for (SpecOverride override : overrides) {
      if (override.says().has(Directive.COMPARE) && override.covers(spec, exists)) {
        rules = override.says().get(Directive.COMPARE).orElseThrow().change.apply(rules);
      }
    }
    return rules;
  }

  /** The rules of a config that has no {@code [compare]}. */
  public static CompareRules defaultsOf(ConfigFile file) {
    return judgeThemselves(file.root())
        ? CompareRules.DEFAULT.withoutDefaultStderr()
        : CompareRules.DEFAULT.alsoComparing(ExpectSettings.snapshots(file.root()).keySet());
  }

  private static boolean judgeThemselves(Table root) {
    return root.has("cases")
        || root.table("suite").string("format").equals(Optional.of(Test262Settings.NAME));
  }

  private static void requireEffect(Table table, CompareRules rules, Table root) {
    if (rules.streams().isEmpty() && rules.exit() == CompareRules.Exit.IGNORE) {
      throw table.bad("streams", "with exit = \"ignore\" this compares nothing; name a stream");
    }
    if (judgeThemselves(root) && !rules.files().isEmpty()) {
      throw table.bad(
          "streams",
          "these specs judge themselves, so no file is compared; remove it from the list");
    }
    if (rules.merge() && !rules.streams().contains(Channel.STDOUT) && table.has("merge")) {
      throw table.bad("merge", "it leaves all output in stdout; add \"stdout\" to compare.streams");
    }
    for (String key : List.of("trim", "numbers", "order", "judge")) {
      if (table.has(key) && judgeThemselves(root)) {
        throw table.bad(
            key, "these specs judge themselves, so no output is compared; remove this key");
      }
      if (table.has(key)
          && (key.equals("judge")
              ? !rules.streams().contains(Channel.STDOUT)
              : rules.streams().isEmpty())) {
        throw table.bad(
            key, "it has no effect; add \"stdout\" to compare.streams, or remove this key");
      }
    }
    if (rules
        .judge()
        .filter(judge -> !String.join(" ", judge.words()).contains(Placeholders.GOT))
        .isPresent()) {
      throw table.bad("judge", "it never sees the output; give it the files {got} and {want}");
    }
  }

  private static BigDecimal tolerance(String text) {
    if (!text.matches("0(\\.\\d{1,400})?|[1-9](\\.\\d{1,20})?[eE]-0?[1-9]\\d?")) {
      throw new IllegalArgumentException(
          Escapes.clip(text, 40)
              + " is no relative tolerance; give a number from 0 to below 1, such as 1e-9");
    }
    return new BigDecimal(text).stripTrailingZeros();
  }

  private static CompareRules.Mask mask(Table mask) {
    mask.only("pattern", "with", "stream");
    return new CompareRules.Mask(
        mask.parsed("pattern", UserPattern::compile)
            .orElseThrow(() -> mask.missing("pattern", "'[0-9]+ ms'")),
        mask.string("with").orElse(""),
        mask.parsed("stream", Channel::parse));
  }
}
