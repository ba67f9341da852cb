package dev.specsweep.record.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.SerializedString;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.RecordComponent;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Writes records, maps, lists, strings, numbers, booleans and null. A record's components keep
 * their order, and get names in snake case. {@link JsonProperty} renames one, {@link JsonUnwrapped}
 * puts its own fields in its place, and {@link OmitNull} leaves it out.
 *
 * <p>Every sweep writes JSON, and starting Jackson's ObjectMapper would add a fifth to the time of
 * a small one. So this walks the records itself, and only {@link JsonReader} uses the mapper.
 */
public final class Json {
  private static final JsonFactory FACTORY = new JsonFactory();

  private static final LoadingCache<Class<?>, List<Property>> PROPERTIES =
      Caffeine.newBuilder()
          .build(type -> Stream.of(type.getRecordComponents()).map(Property::of).toList());

  private record Property(Field field, SerializedString name, boolean unwrapped, boolean omitNull) {
    static Property of(RecordComponent component) {
      try {
        Field field = component.getDeclaringRecord().getDeclaredField(component.getName());
        field.setAccessible(true);
        JsonProperty renamed = field.getAnnotation(JsonProperty.class);
        return new Property(
            field,
            new SerializedString(renamed == null ? snakeCase(field.getName()) : renamed.value()),
            field.isAnnotationPresent(JsonUnwrapped.class),
            field.isAnnotationPresent(OmitNull.class));
      } catch (NoSuchFieldException e) {
        throw new IllegalStateException("a record has a field for each component", e);
      }
    }
  }

  private Json() {}

  private static String snakeCase(String name) {
    StringBuilder out = new StringBuilder();
    for (int i = 0; i < name.length(); i++) {
      char c = name.charAt(i);
      out.append(Character.isUpperCase(c) ? "_" : "").append(Character.toLowerCase(c));
    }
    return out.toString();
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
    } catch (IOException | IllegalAccessException e) {
      throw new IllegalStateException("cannot write " + value.getClass(), e);
    }
    return bytes.toString(UTF_8) + "\n";
  }

  private static void write(@Nullable Object value, JsonGenerator out)
      throws IOException, IllegalAccessException {
    if (value instanceof Long number) {
      out.writeNumber(number);
    } else if (value instanceof Record object) {
      out.writeStartObject();
      writeFields(object, out);
      out.writeEndObject();
    } else if (value instanceof Map<?, ?> object) {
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

  private static void writeFields(Record object, JsonGenerator out)
      throws IOException, IllegalAccessException {
    for (Property property : PROPERTIES.get(object.getClass())) {
      Object value = property.field().get(object);
      if (property.unwrapped() && value instanceof Record inner) {
        writeFields(inner, out);
      } else if (value != null || !property.omitNull()) {
        out.writeFieldName(property.name());
        write(value, out);
      }
    }
  }
}
