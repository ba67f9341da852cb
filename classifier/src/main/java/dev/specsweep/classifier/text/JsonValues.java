package dev.specsweep.classifier.text;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import dev.specsweep.limits.os.OsText;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Spells a sequence of JSON values in one way, so that two texts are equal if their values are. */
public final class JsonValues {
  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxNestingDepth(500)
                  .maxNumberLength(10_000)
                  .maxStringLength(Integer.MAX_VALUE)
                  .build())
          .build();

  private static final int MOST_DIFFERENCES = 100;

  /** Leads a text that is not JSON, which is then compared as it stands. */
  private static final String NOT_JSON = "(not JSON) ";

  private final boolean keepsFractions;

  private JsonValues(boolean keepsFractions) {
    this.keepsFractions = keepsFractions;
  }

  /** Each member on a line of its own, and keys in order. A repeated key stays. */
  public static String canonical(String text) {
    return canonical(text, false, false);
  }

  /**
   * The same, with two choices.
   *
   * @param keepsFractions whether 1.0 stays apart from 1
   * @param oneLineEach whether each value of the sequence takes one line
   */
  public static String canonical(String text, boolean keepsFractions, boolean oneLineEach) {
    StringBuilder out = new StringBuilder();
    try (JsonParser parser = FACTORY.createParser(text)) {
      while (parser.nextToken() != null) {
        StringBuilder value = new StringBuilder();
        new JsonValues(keepsFractions).write(parser, "\n", value);
        out.append(oneLineEach ? value.toString().replaceAll("\n *", " ") : value).append('\n');
      }
      return out.toString();
    } catch (IOException | NumberFormatException | ArithmeticException e) {
      return NOT_JSON + text;
    }
  }

  private void write(JsonParser parser, String margin, StringBuilder out) throws IOException {
    switch (parser.currentToken()) {
      case START_ARRAY -> {
        String separator = "";
        out.append('[');
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          write(parser, margin + " ", out.append(separator).append(margin).append(' '));
          separator = ",";
        }
        out.append(separator.isEmpty() ? "" : margin).append(']');
      }
      case START_OBJECT -> writeObject(parser, margin, out);
      case VALUE_STRING -> out.append(quoted(parser.getText()));
      case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> {
        BigDecimal number = new BigDecimal(parser.getText()).stripTrailingZeros();
        boolean isInteger = parser.currentToken() == JsonToken.VALUE_NUMBER_INT;
        boolean isPlain =
            number.scale() <= 0 && (number.scale() > -30 || (keepsFractions && isInteger));
        out.append(isPlain ? number.toPlainString() : number.toString());
        out.append(keepsFractions && isPlain && !isInteger ? ".0" : "");
      }
      default -> out.append(parser.getText());
    }
  }

  private void writeObject(JsonParser parser, String margin, StringBuilder out) throws IOException {
    List<Map.Entry<String, StringBuilder>> members = new ArrayList<>();
    while (parser.nextToken() != JsonToken.END_OBJECT) {
      members.add(Map.entry(quoted(parser.currentName()), new StringBuilder()));
      parser.nextToken();
      write(parser, margin + " ", members.get(members.size() - 1).getValue());
    }
    members.sort(Map.Entry.comparingByKey());
    out.append(
        members.isEmpty()
            ? "{}"
            : members.stream()
                .map(member -> margin + " " + member.getKey() + ": " + member.getValue())
                .collect(joining(",", "{", margin + "}")));
  }

  /**
   * A line for each path at which two texts have different values, as in {@code .a[2]: got 1, want
   * 2}.
   */
  public static List<String> differences(String got, String want) {
    try {
      Map<String, String> ours = byPath(got);
      Map<String, String> theirs = byPath(want);
      return Stream.concat(theirs.keySet().stream(), ours.keySet().stream())
          .distinct()
          .filter(path -> !Objects.equals(ours.get(path), theirs.get(path)))
          .map(
              path ->
                  path
                      + ": got "
                      + ours.getOrDefault(path, "nothing")
                      + ", want "
                      + theirs.getOrDefault(path, "nothing"))
          .limit(MOST_DIFFERENCES)
          .toList();
    } catch (IOException e) {
      return List.of();
    }
  }

  /** The values that hold no others. */
  private static Map<String, String> byPath(String text) throws IOException {
    Map<String, String> values = new LinkedHashMap<>();
    try (JsonParser parser = FACTORY.createParser(text)) {
      for (JsonToken token, before = null; (token = parser.nextToken()) != null; before = token) {
        if (token.isScalarValue()
            || (token.isStructEnd() && before != null && before.isStructStart())) {
          String value =
              token == JsonToken.VALUE_STRING
                  ? quoted(parser.getText())
                  : token == JsonToken.END_ARRAY
                      ? "[]"
                      : token == JsonToken.END_OBJECT ? "{}" : parser.getText();
          values.merge(
              pathOf(parser.getParsingContext()), value, (first, next) -> first + " and " + next);
        }
      }
    }
    return values;
  }

  private static String pathOf(JsonStreamContext place) {
    String path = "";
    for (; !place.inRoot(); place = place.getParent()) {
      String key = place.getCurrentName();
      path =
          (place.inArray()
                  ? "[" + place.getCurrentIndex() + "]"
                  : "." + (key.matches("\\w+") ? key : quoted(key)))
              + path;
    }
    return (place.getCurrentIndex() > 0 ? "value " + place.getEntryCount() + ", " : "")
        + (path.startsWith(".") ? "" : ".")
        + path;
  }

  /** Half of a surrogate pair is spelt out, since it is no byte of any output. */
  private static String quoted(String text) {
    StringBuilder out = new StringBuilder("\"");
    text.codePoints()
        .forEach(
            c -> {
              if (c < ' ' || (c >= 0xd800 && c <= 0xdfff && !OsText.isRawByte(c))) {
                out.append(String.format(Locale.ROOT, "\\u%04x", c));
              } else {
                out.append(c == '"' || c == '\\' ? "\\" : "").appendCodePoint(c);
              }
            });
    return out.append('"').toString();
  }
}
