package dev.specsweep.sweep.spec;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.specsweep.classifier.RequiredEnding;
import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.limits.os.FileStamp;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.log.StateFolder;
import dev.specsweep.sweep.config.Interpreter;
import dev.specsweep.sweep.config.Spelling;
import dev.specsweep.sweep.config.SweepTables;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Reads what a split command prints: a JSON object for each case, one after the other or in an
 * array.
 */
public record SplitJson(Listing suite, Interpreter subject) {
  private static final JsonFactory FACTORY = new JsonFactory();
  private static final List<String> EXPECTATIONS =
      List.of("stdout", "stderr", "exit", "want", "skip", "known");
  private static final List<String> KEYS =
      Stream.concat(
              Stream.of(
                  "name", "text", "line", "stdin", "args", "env", "files", "tags", "subjects"),
              EXPECTATIONS.stream())
          .toList();

  /** The values of one object, by their types. */
  private final class Fields {
    final Map<String, String> texts = new HashMap<>();
    final Map<String, Integer> numbers = new HashMap<>();
    final Map<String, List<String>> lists = new HashMap<>();
    final Map<String, SortedMap<String, String>> tables = new HashMap<>();
    final SortedMap<String, CaseExpectation> subjects = new TreeMap<>();
    final Set<String> nulls = new HashSet<>();

    Fields(JsonParser parser, List<String> keys) throws IOException {
      while (parser.nextToken() != JsonToken.END_OBJECT) {
        String key = parser.currentName();
        if (!keys.contains(key)) {
          throw new IllegalArgumentException(
              "\""
                  + Escapes.clip(key, 60)
                  + "\" is an unknown key; "
                  + Spelling.nearest(key, keys)
                      .map(near -> "did you mean \"" + near + "\"?")
                      .orElse("the keys are " + String.join(", ", keys)));
        }
        if (parser.nextToken() == JsonToken.VALUE_NULL) {
          nulls.add(key);
          continue;
        }
        switch (key) {
          case "line" -> numbers.put(key, whole(parser, key, 1, Integer.MAX_VALUE));
          case "exit" -> numbers.put(key, whole(parser, key, 0, 255));
          case "args", "tags" -> lists.put(key, list(parser, key));
          case "env", "files" -> tables.put(key, table(parser, key));
          case "subjects" -> readSubjects(parser);
          case "name" ->
              texts.put(
                  key, parser.currentToken().isNumeric() ? parser.getText() : string(parser, key));
          default -> texts.put(key, string(parser, key));
        }
      }
    }

    private void readSubjects(JsonParser parser) throws IOException {
      boolean isObject = parser.currentToken() == JsonToken.START_OBJECT;
      while (isObject && parser.nextToken() != JsonToken.END_OBJECT) {
        String name = parser.currentName();
        isObject = parser.nextToken() == JsonToken.START_OBJECT;
        if (isObject) {
          subjects.put(name, new Fields(parser, EXPECTATIONS).expectation(RequiredEnding::parse));
        }
      }
      if (!isObject) {
        throw wrongType("subjects", "an object like {\"dash\": {\"exit\": 2}}");
      }
    }

    Optional<String> text(String key) {
      return Optional.ofNullable(texts.get(key));
    }

    /** A null allows any. */
    private Optional<CaseExpectation.Output> output(String stream) {
      return text(stream)
          .map(CaseExpectation.Output::loose)
          .or(
              () ->
                  Optional.of(CaseExpectation.Output.ANY)
                      .filter(any -> nulls.contains(stream) && text("want").isEmpty()));
    }

    CaseExpectation expectation(Function<String, RequiredEnding> wants) {
      if (nulls.contains("exit") && text("want").isEmpty()) {
        throw new IllegalArgumentException(
            "\"exit\" is null, which could mean 0 or any status; leave it out for 0, or set compare.exit");
      }
      CaseExpectation expectation =
          new CaseExpectation(
              output("stdout"),
              output("stderr"),
              numbers.containsKey("exit")
                  ? OptionalInt.of(numbers.get("exit"))
                  : OptionalInt.empty(),
              text("want").map(wants),
              text("skip").filter(why -> !why.isBlank()),
              text("known").filter(why -> !why.isBlank()));
      if (expectation.want().isPresent() && expectation.statesOutput()) {
        throw new IllegalArgumentException(
            "\"want\" compares no output, so \"stdout\", \"stderr\" and \"exit\" would be ignored; give either it or those");
      }
      return expectation;
    }
  }

  /**
   * Hands over each case with its name.
   *
   * @throws IllegalArgumentException with a message for the user
   */
  public void read(String output, BiConsumer<String, SplitCase> each) {
    int line = 1;
    try (JsonParser parser = FACTORY.createParser(output)) {
      parser.enable(JsonParser.Feature.STRICT_DUPLICATE_DETECTION);
      for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
        line = parser.currentTokenLocation().getLineNr();
        if (token == JsonToken.START_OBJECT) {
          readCase(parser, each);
        } else if (token != JsonToken.START_ARRAY && token != JsonToken.END_ARRAY) {
          throw new IllegalArgumentException(
              "it is not an object; print one like {\"name\": \"adds\", \"text\": \"1 + 1\"} for each case");
        }
      }
    } catch (IOException e) {
      int at =
          e instanceof JsonProcessingException bad && bad.getLocation() != null
              ? bad.getLocation().getLineNr()
              : line;
      throw new IllegalArgumentException(
          "line "
              + at
              + " of its output is not JSON ("
              + Escapes.clip(String.valueOf(e.getMessage()).lines().findFirst().orElse(""), 120)
              + "); print only the cases on stdout",
          e);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          "in the case at line " + line + " of its output, " + e.getMessage(), e);
    }
  }

  private void readCase(JsonParser parser, BiConsumer<String, SplitCase> each) throws IOException {
    Fields fields = new Fields(parser, KEYS);
    SplitCase.Input input =
        new SplitCase.Input(
            fields.text("stdin"),
            fields.lists.getOrDefault("args", List.of()),
            fields.tables.getOrDefault("env", Collections.emptySortedMap()));
    input.env().keySet().forEach(SweepTables::variableName);
    if (Stream.concat(input.args().stream(), input.env().values().stream())
        .anyMatch(word -> word.contains("\0"))) {
      throw new IllegalArgumentException(
          "an argument or a variable holds a NUL character, which none can; give that text as stdin");
    }
    SortedMap<String, String> files = new TreeMap<>();
    fields
        .tables
        .getOrDefault("files", Collections.emptySortedMap())
        .forEach((path, content) -> files.put(inTree(path), content));
    each.accept(
        fields.text("name").orElse(""),
        new SplitCase(
            fields.text("text"),
            fields.numbers.getOrDefault("line", 1),
            0,
            List.of(),
            input,
            files,
            fields.expectation(want -> SweepTables.want(want, subject)),
            fields.subjects,
            new TreeSet<>(fields.lists.getOrDefault("tags", List.of()))));
  }

  /** A path that a file can be put at, without following a link. */
  private String inTree(String given) {
    String path = given.contains("\0") ? "" : OsText.of(OsText.path(given).normalize());
    String name = "the path \"" + Escapes.escape(Escapes.clip(given, 100)) + "\" in \"files\" ";
    if (path.isEmpty()
        || path.startsWith("/")
        || (path + "/").startsWith("../")
        || (path + "/").startsWith(StateFolder.NAME + "/")) {
      throw new IllegalArgumentException(
          name + "leaves the tree; give it from suite.root, and stay below that");
    }
    for (int end = path.indexOf('/'); end >= 0; end = path.indexOf('/', end + 1)) {
      FileStamp above = suite.entries().get(path.substring(0, end));
      if (above != null && !above.isFolder()) {
        throw new IllegalArgumentException(
            name + "leads through a link or a file; name a place in a real folder");
      }
    }
    if (suite.entries().containsKey(path) && suite.entries().get(path).isFolder()) {
      throw new IllegalArgumentException(name + "is a folder; name a file");
    }
    return path;
  }

  private static IllegalArgumentException wrongType(String key, String wanted) {
    return new IllegalArgumentException("\"" + key + "\" has the wrong type; it must be " + wanted);
  }

  private static String string(JsonParser parser, String key) throws IOException {
    if (parser.currentToken() != JsonToken.VALUE_STRING) {
      throw wrongType(
          key,
          List.of("args", "tags", "env", "files").contains(key) ? "made of strings" : "a string");
    }
    return OsText.decode(OsText.encode(parser.getText()));
  }

  private static int whole(JsonParser parser, String key, int least, int most) throws IOException {
    if (parser.currentToken() != JsonToken.VALUE_NUMBER_INT
        || parser.getTextLength() > 9
        || parser.getIntValue() < least
        || parser.getIntValue() > most) {
      throw wrongType(
          key, "a whole number from " + least + (most == Integer.MAX_VALUE ? "" : " to " + most));
    }
    return parser.getIntValue();
  }

  private static List<String> list(JsonParser parser, String key) throws IOException {
    if (parser.currentToken() != JsonToken.START_ARRAY) {
      throw wrongType(key, "a list of strings");
    }
    List<String> words = new ArrayList<>();
    while (parser.nextToken() != JsonToken.END_ARRAY) {
      words.add(string(parser, key));
    }
    return words;
  }

  private static SortedMap<String, String> table(JsonParser parser, String key) throws IOException {
    if (parser.currentToken() != JsonToken.START_OBJECT) {
      throw wrongType(key, "an object of strings");
    }
    SortedMap<String, String> table = new TreeMap<>();
    while (parser.nextToken() != JsonToken.END_OBJECT) {
      String name = parser.currentName();
      parser.nextToken();
      table.put(name, string(parser, key));
    }
    return table;
  }
}
