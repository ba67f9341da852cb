package dev.specsweep.record.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.specsweep.classifier.Judgement;
import dev.specsweep.classifier.Verdict;
import dev.specsweep.limits.CpuTime;
import dev.specsweep.limits.os.HostFacts;
import dev.specsweep.record.store.Tally;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * JSON text from maps, lists, strings, numbers, booleans and null, with keys in the maps' order.
 */
public final class Json {
  private static final JsonFactory FACTORY = new JsonFactory();

  private Json() {}

  /** An object from keys and values in turn. It keeps their order, and can be added to. */
  public static Map<String, @Nullable Object> object(@Nullable Object... keysAndValues) {
    Map<String, @Nullable Object> object = new LinkedHashMap<>();
    for (int i = 0; i < keysAndValues.length; i += 2) {
      object.put((String) requireNonNull(keysAndValues[i]), keysAndValues[i + 1]);
    }
    return object;
  }

  /** One line, with its line feed. */
  public static String line(Object value) {
    return write(value, false);
  }

  /** An indented document. */
  public static String document(Object value) {
    return write(value, true);
  }

  /** Jackson's byte generator escapes surrogates, which keeps the bytes that are not UTF-8. */
  private static String write(Object value, boolean indented) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (JsonGenerator out = FACTORY.createGenerator(bytes)) {
      write(value, indented ? out.useDefaultPrettyPrinter() : out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toString(UTF_8) + "\n";
  }

  /** Streaming, since making an ObjectMapper takes longer than a small sweep. */
  private static void write(@Nullable Object value, JsonGenerator out) throws IOException {
    if (value instanceof Map<?, ?> object) {
      out.writeStartObject();
      for (Map.Entry<?, ?> field : object.entrySet()) {
        out.writeFieldName(String.valueOf(field.getKey()));
        write(field.getValue(), out);
      }
      out.writeEndObject();
    } else if (value instanceof Collection<?> array) {
      out.writeStartArray();
      for (Object element : array) {
        write(element, out);
      }
      out.writeEndArray();
    } else {
      out.writeObject(value);
    }
  }

  /** Reads a value; empty when the text is not JSON. */
  public static Optional<JsonNode> parse(String text) {
    try {
      return Optional.of(Reading.MAPPER.readTree(text));
    } catch (JsonProcessingException e) {
      return Optional.empty();
    }
  }

  private static final class Reading {
    static final ObjectMapper MAPPER =
        new ObjectMapper()
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS.mappedFeature());
  }

  /** A judgement as its two fields, or null for none. */
  public static @Nullable Map<String, @Nullable Object> of(Optional<Judgement> judgement) {
    return judgement
        .map(it -> object("verdict", it.verdict().name(), "cause", it.cause()))
        .orElse(null);
  }

  public static Map<String, @Nullable Object> of(HostFacts host) {
    return object(
        "system",
        host.system(),
        "architecture",
        host.architecture(),
        "java",
        host.java(),
        "cores",
        host.cores(),
        "memory_kib",
        host.memory().bytes() >> 10,
        "load",
        host.load());
  }

  /** Named times, in milliseconds. */
  public static Map<String, @Nullable Object> millis(Map<String, Duration> times) {
    Map<String, @Nullable Object> object = object();
    times.forEach((name, time) -> object.put(name, time.toMillis()));
    return object;
  }

  /** Named CPU times. */
  public static Map<String, @Nullable Object> cpu(Map<String, CpuTime> times) {
    Map<String, @Nullable Object> object = object();
    times.forEach(
        (name, time) ->
            object.put(
                name,
                object("user_ms", time.user().toMillis(), "system_ms", time.system().toMillis())));
    return object;
  }

  /** The count of each verdict. */
  public static Map<String, @Nullable Object> of(Tally tally) {
    Map<String, @Nullable Object> counts = object();
    for (Verdict verdict : Verdict.values()) {
      counts.put(verdict.name(), tally.count(verdict));
    }
    return counts;
  }
}
