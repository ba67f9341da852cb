package dev.specsweep.sweep.config;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.specsweep.classifier.text.UserPattern;
import dev.specsweep.limits.Fault;
import dev.specsweep.record.json.Json;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.tomlj.TomlArray;
import org.tomlj.TomlPosition;
import org.tomlj.TomlTable;

/**
 * One table of the config, or the keys that a spec gives itself. Its getters check what they read,
 * and their faults name the line.
 */
public final class Table {
  private static final Pattern GROUP = Pattern.compile("\\$[1-9]");

  /** A table within is a Table, and an array a List. */
  private final Map<String, Object> values;

  private final Map<String, Integer> lines;
  private final String file;
  private final String prefix;
  private final int line;
  private final boolean isTemplate;

  private Table(
      Map<String, Object> values,
      Map<String, Integer> lines,
      String file,
      String prefix,
      int line,
      boolean isTemplate) {
    this.values = values;
    this.lines = lines;
    this.file = file;
    this.prefix = prefix;
    this.line = line;
    this.isTemplate = isTemplate;
  }

  /** Keys that are in no config. Their faults begin with the key. */
  public static Table of(Map<String, ?> values) {
    return new Table(new LinkedHashMap<>(values), Map.of(), "", "", 0, false);
  }

  static Table of(TomlTable toml, String file, int line) {
    Map<String, Integer> lines = new HashMap<>();
    toml.keySet()
        .forEach(
            key ->
                lines.put(
                    key,
                    Optional.ofNullable(toml.inputPositionOf(List.of(key)))
                        .map(TomlPosition::line)
                        .orElse(line)));
    Map<String, Object> values = new LinkedHashMap<>();
    toml.keySet().stream()
        .sorted(Comparator.comparing(lines::get))
        .forEach(
            key ->
                values.put(
                    key,
                    valueOf(
                        requireNonNull(toml.get(List.of(key))), requireNonNull(lines.get(key)))));
    return new Table(values, lines, file, "", line, false);
  }

  private static Object valueOf(Object toml, int line) {
    if (toml instanceof TomlArray array) {
      return IntStream.range(0, array.size())
          .mapToObj(i -> valueOf(array.get(i), array.inputPositionOf(i).line()))
          .toList();
    }
    return toml instanceof TomlTable table
        ? of(table, "", line)
        : toml instanceof String text ? text.replace("\r\n", "\n") : toml;
  }

  /** This table with only some of its keys. */
  public Table keeping(Predicate<String> keys) {
    Map<String, Object> kept = new LinkedHashMap<>(values);
    kept.keySet().removeIf(keys.negate());
    return new Table(kept, lines, file, prefix, line, isTemplate);
  }

  /**
   * This table, in which a text that cannot be read counts as absent if it has a group such as $1.
   */
  Table asTemplate() {
    return new Table(values, lines, file, prefix, line, true);
  }

  /** These keys with each text rewritten, but for those of masks, whose groups are their own. */
  Table filled(UnaryOperator<String> fill) {
    Map<String, Object> all = new LinkedHashMap<>(values);
    all.replaceAll((key, value) -> key.equals("masks") ? value : filled(value, fill));
    return of(all);
  }

  private static Object filled(Object value, UnaryOperator<String> fill) {
    if (value instanceof List<?> list) {
      return list.stream().map(element -> filled(element, fill)).toList();
    }
    return value instanceof Table table
        ? table.filled(fill)
        : value instanceof String text ? fill.apply(text) : value;
  }

  /** Refuses a text that names a group which the pattern of a key lacks. */
  void requireGroups(String key, UserPattern pattern) {
    filled(
        text -> {
          if (GROUP
              .matcher(text.replace("$$", ""))
              .results()
              .anyMatch(used -> used.group().charAt(1) - '0' > pattern.groupCount())) {
            throw bad(
                key,
                "\""
                    + text
                    + "\" names a group that the pattern lacks; put that part in parentheses");
          }
          return text;
        });
  }

  /** Refuses any other key than these. */
  public Table only(Collection<String> known) {
    for (String key : keys()) {
      if (!known.contains(key)) {
        String advice =
            Spelling.nearest(key, known)
                .map(near -> "did you mean \"" + near + "\"?")
                .orElse("the keys here are " + String.join(", ", new TreeSet<>(known)));
        throw at(key, "unknown key \"" + prefix + key + "\"; " + advice);
      }
    }
    return this;
  }

  public Table only(String... known) {
    return only(List.of(known));
  }

  /** The keys, in the order of the file. */
  public List<String> keys() {
    return List.copyOf(values.keySet());
  }

  public boolean has(String key) {
    return values.containsKey(key);
  }

  /** A table within this one; an empty one if it is absent. */
  public Table table(String key) {
    return within(
        key,
        get(key, Table.class, "a table, [" + prefix + key + "]")
            .orElseGet(() -> new Table(Map.of(), Map.of(), "", "", line, false)));
  }

  boolean hasTable(String key) {
    return values.get(key) instanceof Table;
  }

  private Table within(String key, Table inner) {
    return new Table(inner.values, inner.lines, file, prefix + key + ".", inner.line, isTemplate);
  }

  List<Table> tables(String key) {
    String expected = "a list of tables, each under [[" + prefix + key + "]]";
    return elements(key, Table.class, expected).orElse(List.of()).stream()
        .map(inner -> within(key, inner))
        .toList();
  }

  public Optional<String> string(String key) {
    return bytes(key).map(text -> withoutNul(key, text));
  }

  /** A string that may hold anything. */
  public Optional<String> bytes(String key) {
    return get(key, String.class, "a string in quotes");
  }

  Optional<Boolean> bool(String key) {
    return get(key, Boolean.class, "true or false, without quotes");
  }

  /** A string, or a number in its place, read by a parser that throws IllegalArgumentException. */
  public <T> Optional<T> parsed(String key, Function<String, T> parser) {
    return numberIn(values.get(key))
        .or(() -> string(key))
        .flatMap(text -> parse(key, text, parser));
  }

  private static Optional<String> numberIn(@Nullable Object value) {
    return value instanceof Long || (value instanceof Double real && Double.isFinite(real))
        ? Optional.of(new BigDecimal(value.toString()).toPlainString())
        : value instanceof Double ? Optional.of(value.toString()) : Optional.empty();
  }

  /** A string, a number or a list of those as one text, with spaces between them. */
  <T> Optional<T> joined(String key, Function<String, T> parser) {
    return values.get(key) instanceof List<?> list
        ? parse(key, list.stream().map(Object::toString).collect(joining(" ")), parser)
        : parsed(key, parser);
  }

  /**
   * A list of strings, or one string that is split into such a list. A blank one counts as absent.
   */
  Optional<List<String>> words(String key, Function<String, List<String>> split) {
    return values.get(key) instanceof String
        ? string(key).filter(text -> !text.isBlank()).flatMap(text -> parse(key, text, split))
        : strings(key, "a list of strings");
  }

  /** A whole number in a range. */
  public Optional<Integer> whole(String key, int least, int most) {
    return parsed(
        key,
        text -> {
          if (!text.matches("\\d{1,9}")
              || Integer.parseInt(text) < least
              || Integer.parseInt(text) > most) {
            throw new IllegalArgumentException(
                text + " is out of range; give a whole number from " + least + " to " + most);
          }
          return Integer.valueOf(text);
        });
  }

  /** A list of times in milliseconds; an empty one if it is absent. */
  List<Double> numbers(String key) {
    return has(key) ? numbers(key, values.get(key)) : List.of();
  }

  List<List<Double>> numberLists(String key) {
    return elements(key, Object.class, "a list of lists of numbers").orElse(List.of()).stream()
        .map(inner -> numbers(key, inner))
        .toList();
  }

  private List<Double> numbers(String key, @Nullable Object value) {
    if (value instanceof List<?> array
        && array.stream()
            .allMatch(
                it ->
                    it instanceof Number number
                        && number.doubleValue() >= 1e-9
                        && number.doubleValue() <= 1e12)) {
      return array.stream().map(it -> ((Number) it).doubleValue()).toList();
    }
    throw wrongType(key, "a list of numbers from 1e-9 to 1e12");
  }

  /** The table's keys and values, in a spelling that does not depend on the file's. */
  String canonical() {
    return Json.line(plain(this));
  }

  private static Object plain(Object value) {
    if (value instanceof Table table) {
      Map<String, Object> sorted = new TreeMap<>();
      table.values.forEach((key, inner) -> sorted.put(key, plain(inner)));
      return sorted;
    }
    return value instanceof List<?> array
        ? array.stream().map(Table::plain).toList()
        : value.toString();
  }

  /** One of an enum's names, in lower case. */
  <E extends Enum<E>> Optional<E> choice(String key, Class<E> type) {
    return string(key).flatMap(text -> parse(key, text, it -> Spelling.choose(it, type)));
  }

  /** A list of strings, each read by a parser. One string counts as a list of one. */
  <T> Optional<List<T>> list(String key, Function<String, T> parser) {
    Optional<List<String>> texts =
        values.get(key) instanceof String
            ? string(key).map(List::of)
            : strings(key, "a list of strings");
    return texts.map(
        all -> all.stream().flatMap(text -> parse(key, text, parser).stream()).toList());
  }

  /** A program and its arguments. */
  Optional<CommandWords> command(String key) {
    String expected = "a list of words, such as [\"sh\", \"{spec}\"]; no shell splits it";
    Optional<List<String>> words = strings(key, expected);
    if (words.isPresent() && (words.get().isEmpty() || words.get().get(0).isEmpty())) {
      throw wrongType(key, expected);
    }
    return words.map(list -> new CommandWords(list, place(key)));
  }

  private Optional<List<String>> strings(String key, String expected) {
    return elements(key, String.class, expected)
        .map(all -> all.stream().map(text -> withoutNul(key, text)).toList());
  }

  private <T> Optional<List<T>> elements(String key, Class<T> type, String expected) {
    if (values.get(key) instanceof List<?> list && list.stream().allMatch(type::isInstance)) {
      return Optional.of(list.stream().map(type::cast).toList());
    } else if (has(key)) {
      throw wrongType(key, expected);
    }
    return Optional.empty();
  }

  /** The fault for a key that must be there. */
  Fault missing(String key, String example) {
    String table = "[" + prefix.substring(0, Math.max(0, prefix.length() - 1)) + "]";
    return at(key, prefix + key + " is missing; add " + key + " = " + example + " under " + table);
  }

  /** The fault for a key's value. */
  public Fault bad(String key, String problemAndRemedy) {
    return new Fault(place(key) + ": " + problemAndRemedy);
  }

  /** The file, the line and the key, to begin a message with. */
  String place(String key) {
    return position(key) + prefix + key;
  }

  private <T> Optional<T> parse(String key, String text, Function<String, T> parser) {
    try {
      return Optional.of(parser.apply(text));
    } catch (IllegalArgumentException e) {
      if (isTemplate && GROUP.matcher(text).find()) {
        return Optional.empty();
      }
      throw new Fault(place(key) + ": " + e.getMessage(), e);
    }
  }

  private String withoutNul(String key, String text) {
    if (text.indexOf('\0') >= 0) {
      throw bad(key, "the text holds a NUL character; remove it");
    }
    return text;
  }

  private <T> Optional<T> get(String key, Class<T> type, String expected) {
    Object value = values.get(key);
    if (value != null && !type.isInstance(value)) {
      throw wrongType(key, expected);
    }
    return Optional.ofNullable(type.cast(value));
  }

  private Fault wrongType(String key, String expected) {
    return at(key, prefix + key + " has the wrong type; it must be " + expected);
  }

  private Fault at(String key, String message) {
    return new Fault(position(key) + message);
  }

  private String position(String key) {
    int number = lines.getOrDefault(key, line);
    return file.isEmpty() ? "" : file + (number > 0 ? ":" + number : "") + ": ";
  }
}
