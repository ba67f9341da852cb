package dev.specsweep.sweep.spec;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.limits.Fault;
import dev.specsweep.limits.os.FileStamp;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.log.StateFolder;
import dev.specsweep.sweep.config.Directive;
import dev.specsweep.sweep.config.Directives;
import dev.specsweep.sweep.config.Table;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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
public record SplitJson(Listing suite) {
  private static final JsonFactory FACTORY = new JsonFactory();
  private static final List<String> EXPECTATIONS =
      List.of("stdout", "stderr", "exit", "want", "skip", "known");
  private static final List<String> KEYS =
      Stream.concat(
              Stream.of("name", "text", "line", "stdin", "files", "subjects", "stdout", "stderr"),
              Directive.keysOfCases().stream())
          .toList();

  /** Stands for the null of a stream, which allows any output. */
  private static final String ANY = "\0any";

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
          readCase(table(parser), each);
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
    } catch (IllegalArgumentException | Fault e) {
      throw new IllegalArgumentException(
          "in the case at line " + line + " of its output, " + e.getMessage(), e);
    }
  }

  private void readCase(Table table, BiConsumer<String, SplitCase> each) {
    Directives says = Directives.read(table.only(KEYS));
    SortedMap<String, String> files = new TreeMap<>();
    Table given = table.table("files");
    given.keys().forEach(path -> files.put(inTree(path), given.bytes(path).orElseThrow()));
    SortedMap<String, CaseExpectation> subjects = new TreeMap<>();
    for (String name : table.table("subjects").keys()) {
      Table own = table.table("subjects").table(name).only(EXPECTATIONS);
      subjects.put(name, expectation(own, Directives.read(own)));
    }
    each.accept(
        table.bytes("name").orElse(""),
        new SplitCase(
            table.bytes("text"),
            table.whole("line", 1, 999_999_999).orElse(1),
            0,
            List.of(),
            SplitCase.Input.NONE.then(table.bytes("stdin"), says),
            files,
            expectation(table, says),
            subjects,
            new TreeSet<>(says.list(Directive.TAGS))));
  }

  private static CaseExpectation expectation(Table table, Directives says) {
    Function<String, Optional<CaseExpectation.Output>> output =
        stream ->
            table
                .bytes(stream)
                .map(
                    text ->
                        text.equals(ANY)
                            ? CaseExpectation.Output.ANY
                            : CaseExpectation.Output.loose(text));
    return new CaseExpectation(output.apply("stdout"), output.apply("stderr"), says).checked();
  }

  private static Table table(JsonParser parser) throws IOException {
    Map<String, Object> values = new LinkedHashMap<>();
    List<String> nulls = new ArrayList<>();
    while (parser.nextToken() != JsonToken.END_OBJECT) {
      String key = parser.currentName();
      if (parser.nextToken() == JsonToken.VALUE_NULL) {
        nulls.add(key);
      } else {
        values.put(
            key,
            key.equals("name") && parser.currentToken().isNumeric()
                ? parser.getText()
                : value(parser));
      }
    }
    if (!values.containsKey("want")) {
      if (nulls.contains("exit")) {
        throw new IllegalArgumentException(
            "\"exit\" is null, which could mean 0 or any status; leave it out for 0, or list the statuses");
      }
      Stream.of("stdout", "stderr")
          .filter(nulls::contains)
          .forEach(stream -> values.put(stream, ANY));
    }
    return Table.of(values);
  }

  private static Object value(JsonParser parser) throws IOException {
    return switch (parser.currentToken()) {
      case START_OBJECT -> table(parser);
      case START_ARRAY -> {
        List<Object> list = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          list.add(value(parser));
        }
        yield list;
      }
      case VALUE_STRING -> OsText.decode(OsText.encode(parser.getText()));
      case VALUE_NUMBER_INT -> parser.getLongValue();
      case VALUE_NUMBER_FLOAT -> parser.getDoubleValue();
      case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
      default -> parser.currentToken();
    };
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
}
