package dev.specsweep.sweep.config;

import dev.specsweep.limits.Fault;
import dev.specsweep.record.json.Json;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.tomlj.Toml;
import org.tomlj.TomlArray;
import org.tomlj.TomlPosition;
import org.tomlj.TomlTable;

/** One table of the config. Its getters check what they read, and their faults name the line. */
final class Table {
  private static final TomlTable EMPTY = Toml.parse("");

  private final TomlTable toml;
  private final String file;
  private final String prefix;
  private final int line;

  Table(TomlTable toml, String file, String prefix, int line) {
    this.toml = toml;
    this.file = file;
    this.prefix = prefix;
    this.line = line;
  }

  /** Refuses any other key than these. */
  Table only(Collection<String> known) {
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

  Table only(String... known) {
    return only(List.of(known));
  }

  /** The keys, in the order of the file. */
  List<String> keys() {
    return toml.keySet().stream().sorted(Comparator.comparingInt(this::lineOf)).toList();
  }

  boolean has(String key) {
    return toml.contains(List.of(key));
  }

  /** A table within this one; an empty one if it is absent. */
  Table table(String key) {
    TomlTable inner = get(key, TomlTable.class, "a table, [" + prefix + key + "]").orElse(EMPTY);
    return new Table(inner, file, prefix + key + ".", lineOf(key));
  }

  List<Table> tables(String key) {
    String expected = "a list of tables, each under [[" + prefix + key + "]]";
    List<Table> tables = new ArrayList<>();
    Optional<TomlArray> array = get(key, TomlArray.class, expected);
    for (int i = 0; array.isPresent() && i < array.get().size(); i++) {
      if (!(array.get().get(i) instanceof TomlTable inner)) {
        throw wrongType(key, expected);
      }
      tables.add(new Table(inner, file, prefix + key + ".", array.get().inputPositionOf(i).line()));
    }
    return tables;
  }

  Optional<String> string(String key) {
    return get(key, String.class, "a string in quotes").map(text -> withoutNul(key, text));
  }

  Optional<Boolean> bool(String key) {
    return get(key, Boolean.class, "true or false, without quotes");
  }

  /** A string, or a number in its place, read by a parser that throws IllegalArgumentException. */
  <T> Optional<T> parsed(String key, Function<String, T> parser) {
    Object value = toml.get(List.of(key));
    Optional<String> text =
        value instanceof Long || (value instanceof Double real && Double.isFinite(real))
            ? Optional.of(new BigDecimal(value.toString()).toPlainString())
            : value instanceof Double ? Optional.of(value.toString()) : string(key);
    return text.map(it -> parse(key, it, parser));
  }

  /** A whole number in a range. */
  Optional<Integer> whole(String key, int least, int most) {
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
    return toml.contains(List.of(key)) ? numbers(key, toml.get(List.of(key))) : List.of();
  }

  List<List<Double>> numberLists(String key) {
    return get(key, TomlArray.class, "a list of lists of numbers")
        .map(TomlArray::toList)
        .orElse(List.of())
        .stream()
        .map(inner -> numbers(key, inner))
        .toList();
  }

  private List<Double> numbers(String key, @Nullable Object value) {
    if (value instanceof TomlArray array
        && array.toList().stream()
            .allMatch(
                it ->
                    it instanceof Number number
                        && number.doubleValue() >= 1e-9
                        && number.doubleValue() <= 1e12)) {
      return array.toList().stream().map(it -> ((Number) it).doubleValue()).toList();
    }
    throw wrongType(key, "a list of numbers from 1e-9 to 1e12");
  }

  /** The table's keys and values, in a spelling that does not depend on the file's. */
  String canonical() {
    return Json.line(plain(toml));
  }

  private static Object plain(Object value) {
    if (value instanceof TomlTable table) {
      Map<String, Object> sorted = new TreeMap<>();
      table.entrySet().forEach(entry -> sorted.put(entry.getKey(), plain(entry.getValue())));
      return sorted;
    }
    return value instanceof TomlArray array
        ? array.toList().stream().map(Table::plain).toList()
        : value.toString();
  }

  /** One of an enum's names, in lower case. */
  <E extends Enum<E>> Optional<E> choice(String key, Class<E> type) {
    return string(key).map(text -> parse(key, text, it -> Spelling.choose(it, type)));
  }

  /** A list of strings, each read by a parser. One string counts as a list of one. */
  <T> Optional<List<T>> list(String key, Function<String, T> parser) {
    Optional<List<String>> texts =
        toml.get(List.of(key)) instanceof String
            ? string(key).map(List::of)
            : strings(key, "a list of strings");
    return texts.map(all -> all.stream().map(text -> parse(key, text, parser)).toList());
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
    return get(key, TomlArray.class, expected)
        .map(
            array ->
                array.toList().stream()
                    .map(
                        element -> {
                          if (element instanceof String text) {
                            return withoutNul(key, text);
                          }
                          throw wrongType(key, expected);
                        })
                    .toList());
  }

  /** The fault for a key that must be there. */
  Fault missing(String key, String example) {
    String table = "[" + prefix.substring(0, Math.max(0, prefix.length() - 1)) + "]";
    return at(key, prefix + key + " is missing; add " + key + " = " + example + " under " + table);
  }

  /** The fault for a key's value. */
  Fault bad(String key, String problemAndRemedy) {
    return new Fault(place(key) + ": " + problemAndRemedy);
  }

  /** The file, the line and the key, to begin a message with. */
  String place(String key) {
    return position(key) + ": " + prefix + key;
  }

  private <T> T parse(String key, String text, Function<String, T> parser) {
    try {
      return parser.apply(text);
    } catch (IllegalArgumentException e) {
      throw new Fault(place(key) + ": " + e.getMessage(), e);
    }
  }

  private String withoutNul(String key, String text) {
    if (text.indexOf('\0') >= 0) {
      throw bad(key, "the text holds a NUL character; remove it");
    }
    return text.replace("\r\n", "\n");
  }

  private <T> Optional<T> get(String key, Class<T> type, String expected) {
    Object value = toml.get(List.of(key));
    if (value != null && !type.isInstance(value)) {
      throw wrongType(key, expected);
    }
    return Optional.ofNullable(type.cast(value));
  }

  private Fault wrongType(String key, String expected) {
    return at(key, prefix + key + " has the wrong type; it must be " + expected);
  }

  private Fault at(String key, String message) {
    return new Fault(position(key) + ": " + message);
  }

  private String position(String key) {
    return lineOf(key) > 0 ? file + ":" + lineOf(key) : file;
  }

  private int lineOf(String key) {
    TomlPosition position = toml.inputPositionOf(List.of(key));
    return position == null ? line : position.line();
  }
}
