package dev.specsweep.sweep.config;

import static dev.specsweep.sweep.config.Directive.Trait.CONFIG_ONLY;
import static dev.specsweep.sweep.config.Directive.Trait.IN_HEADER;
import static dev.specsweep.sweep.config.Directive.Trait.WHOLE_SPEC;

import dev.specsweep.classifier.RequiredEnding;
import dev.specsweep.classifier.cause.Cause;
import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.classifier.text.Lines;
import dev.specsweep.limits.Limit;
import dev.specsweep.sweep.text.ShellWords;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * One thing that can be said of how a spec is run. Overrides, comments, sections and split commands
 * all say it by the same keys, which are read here.
 */
public final class Directive<T> {
  /** What sets a directive apart from others. */
  enum Trait {
    /** It can change a verdict. */
    IN_HEADER,
    /** It cannot hold for one scenario alone. */
    WHOLE_SPEC,
    /** Neither a section nor a split command can give it. */
    CONFIG_ONLY
  }

  private static final int MOST_SCENARIOS = 64;
  static final List<Directive<?>> ALL = new ArrayList<>();

  /** In their canonical spelling. */
  public static final Directive<Map<Limit, String>> LIMITS =
      new Directive<>(
          SweepTables.LIMITS,
          table -> Optional.of(SweepTables.limits(table)),
          Directive::both,
          IN_HEADER);

  public static final Directive<Isolation> ISOLATION =
      last(
          "isolation", (table, key) -> table.choice(key, Isolation.class), WHOLE_SPEC, CONFIG_ONLY);
  public static final Directive<Boolean> EXCLUSIVE = last("exclusive", Table::bool, WHOLE_SPEC);

  /** The reason. An empty one takes back an earlier one, as for the next two. */
  public static final Directive<String> SKIP = last("skip", Directive::reason);

  public static final Directive<String> KNOWN = last("known", Directive::reason, WHOLE_SPEC);
  public static final Directive<Flaky> FLAKY =
      new Directive<>(
          List.of("flaky", "outcomes"),
          Flaky::read,
          (earlier, later) -> later,
          WHOLE_SPEC,
          CONFIG_ONLY);
  public static final Directive<RequiredEnding> WANT =
      last("want", (table, key) -> table.parsed(key, RequiredEnding::parse), IN_HEADER);
  public static final Directive<List<Integer>> EXIT =
      last("exit", (table, key) -> table.joined(key, ExpectSettings::statuses), IN_HEADER);
  public static final Directive<List<String>> SCENARIOS =
      last("scenarios", (table, key) -> table.joined(key, Directive::names), IN_HEADER, WHOLE_SPEC);

  /** Its placeholders are unexpanded, as are those of the next two. */
  public static final Directive<List<String>> ARGS = adding("args", ShellWords::split, IN_HEADER);

  public static final Directive<List<String>> RUN =
      adding("run", text -> Lines.nonBlank(text), IN_HEADER);
  public static final Directive<Map<String, String>> ENV =
      new Directive<>(List.of("env"), Directive::variables, Directive::both, IN_HEADER);
  public static final Directive<List<String>> TAGS = adding("tags", List::of, WHOLE_SPEC);
  public static final Directive<CompareTable> COMPARE =
      new Directive<>(
          List.of("compare"),
          table -> Optional.of(CompareTable.read(table.table("compare"))),
          CompareTable::then,
          IN_HEADER,
          CONFIG_ONLY);

  /** What is wrong with a line of the spec. No key states it. */
  public static final Directive<String> MISTAKE =
      new Directive<>(List.of(), table -> Optional.empty(), (earlier, later) -> earlier);

  final List<String> keys;
  final Function<Table, Optional<T>> reader;
  final BinaryOperator<T> merge;
  private final Set<Trait> traits;

  private Directive(
      List<String> keys,
      Function<Table, Optional<T>> reader,
      BinaryOperator<T> merge,
      Trait... traits) {
    this.keys = keys;
    this.reader = reader;
    this.merge = merge;
    this.traits = Set.of(traits);
    ALL.add(this);
  }

  /** One of which the last counts. */
  private static <T> Directive<T> last(
      String key, BiFunction<Table, String, Optional<T>> reader, Trait... traits) {
    return new Directive<>(
        List.of(key), table -> reader.apply(table, key), (earlier, later) -> later, traits);
  }

  /** One whose lists add up. An empty list takes back those before it. */
  private static Directive<List<String>> adding(
      String key, Function<String, List<String>> split, Trait... traits) {
    return new Directive<>(
        List.of(key),
        table -> table.words(key, split),
        (earlier, later) ->
            later.isEmpty() ? later : Stream.concat(earlier.stream(), later.stream()).toList(),
        traits);
  }

  static List<String> keys(Predicate<Set<Trait>> which) {
    return ALL.stream()
        .filter(one -> which.test(one.traits))
        .flatMap(one -> one.keys.stream())
        .toList();
  }

  /** The keys that a section or a split command can give. */
  public static List<String> keysOfCases() {
    return keys(traits -> !traits.contains(CONFIG_ONLY));
  }

  private static <K> Map<K, String> both(Map<K, String> earlier, Map<K, String> later) {
    Map<K, String> all = new TreeMap<>(earlier);
    all.putAll(later);
    return all;
  }

  private static Optional<String> reason(Table table, String key) {
    return table.string(key).map(String::strip);
  }

  /** Reads the names of scenarios, with spaces or commas between them. */
  static List<String> names(String text) {
    List<String> names =
        Stream.of(text.split("[\\s,]+")).filter(name -> !name.isEmpty()).distinct().toList();
    if (names.size() > MOST_SCENARIOS
        || !names.stream().allMatch(name -> name.matches(Cause.SCENARIO_NAME))) {
      throw new IllegalArgumentException(
          "\""
              + Escapes.clip(text, 60)
              + "\" is no list of scenarios; give up to "
              + MOST_SCENARIOS
              + " names, each of up to 40 letters, digits and _ . + = -");
    }
    return names;
  }

  /** A table, or a NAME=VALUE on each line of a text. */
  private static Optional<Map<String, String>> variables(Table table) {
    return table.hasTable("env")
        ? Optional.of(SweepTables.variables(table.table("env")))
        : table.parsed(
            "env",
            text -> {
              Map<String, String> all = new TreeMap<>();
              for (String line : Lines.nonBlank(text)) {
                if (line.indexOf('=') <= 0) {
                  throw new IllegalArgumentException(
                      "\"" + Escapes.clip(line, 60) + "\" is no variable; write it as NAME=VALUE");
                }
                all.put(
                    line.substring(0, line.indexOf('=')), line.substring(line.indexOf('=') + 1));
              }
              return all;
            });
  }
}
