package dev.specsweep.classifier.text;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import dev.specsweep.limits.os.OsText;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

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

  /** Leads a text that is not JSON, which is then compared as it stands. */
  private static final String NOT_JSON = "(not JSON) ";

  private JsonValues() {}

  /** Each member on a line of its own, and keys in order. A repeated key stays. */
  public static String canonical(String text) {
    StringBuilder out = new StringBuilder();
    try (JsonParser parser = FACTORY.createParser(text)) {
      while (parser.nextToken() != null) {
        write(parser, "\n", out);
        out.append('\n');
      }
      return out.toString();
    } catch (IOException | NumberFormatException | ArithmeticException e) {
      return NOT_JSON + text;
    }
  }

  private static void write(JsonParser parser, String margin, StringBuilder out)
      throws IOException {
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
        out.append(
            number.scale() < 0 && number.scale() > -30
                ? number.toPlainString()
                : number.toString());
      }
      default -> out.append(parser.getText());
    }
  }

  private static void writeObject(JsonParser parser, String margin, StringBuilder out)
      throws IOException {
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
