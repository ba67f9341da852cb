package dev.specsweep.record.json;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.exc.UnrecognizedPropertyException;
import com.fasterxml.jackson.databind.introspect.Annotated;
import com.fasterxml.jackson.databind.introspect.AnnotatedMember;
import com.fasterxml.jackson.databind.introspect.AnnotatedParameter;
import com.fasterxml.jackson.databind.introspect.JacksonAnnotationIntrospector;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import dev.specsweep.classifier.text.Escapes;
import java.io.IOException;
import java.lang.reflect.RecordComponent;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Reads what {@link Json} writes. Each component must be there unless it is {@link OmitNull}, and
 * may be null only if it is {@link Nullable}.
 */
public final class JsonReader {
  private static final ObjectMapper MAPPER =
      JsonMapper.builder()
          .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
          .annotationIntrospector(new Components())
          .addModule(
              new SimpleModule()
                  .addDeserializer(Double.class, new Real())
                  .addDeserializer(double.class, new Real()))
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
          .disable(MapperFeature.ALLOW_COERCION_OF_SCALARS)
          .build();

  private JsonReader() {}

  /** Any JSON value; empty when the text is not one. */
  public static Optional<JsonNode> tree(String text) {
    try {
      return Optional.of(MAPPER.readTree(text));
    } catch (JsonProcessingException e) {
      return Optional.empty();
    }
  }

  /** A record, less the fields that it does not know; empty when the text is not one. */
  public static <T> Optional<T> read(String text, Class<T> type) {
    try {
      return Optional.ofNullable(MAPPER.readValue(text, type));
    } catch (JsonProcessingException e) {
      return Optional.empty();
    }
  }

  /** The same for a file, which may also be missing. */
  public static <T> Optional<T> read(Path file, Class<T> type) {
    try {
      return read(Files.readString(file), type);
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  /**
   * A record that has no other fields than its own.
   *
   * @throws IllegalArgumentException naming the field that is wrong
   */
  public static <T> T readExactly(JsonNode object, Class<T> type) {
    try {
      return MAPPER
          .readerFor(type)
          .with(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          .readValue(object);
    } catch (UnrecognizedPropertyException e) {
      throw new IllegalArgumentException(
          "it has the unknown field \"" + Escapes.clip(e.getPropertyName(), 60) + "\"", e);
    } catch (IOException e) {
      String field =
          e instanceof JsonMappingException wrong
              ? wrong.getPath().stream()
                  .map(JsonMappingException.Reference::getFieldName)
                  .filter(Objects::nonNull)
                  .collect(joining("."))
              : "";
      throw new IllegalArgumentException(
          "the field \"" + field + "\" is missing, or has the wrong type", e);
    }
  }

  /** What is not a number reads as NaN, which no comparison passes. */
  private static final class Real extends JsonDeserializer<Double> {
    @Override
    public Double deserialize(JsonParser parser, DeserializationContext context)
        throws IOException {
      return parser.skipChildren().currentToken().isNumeric()
          ? parser.getDoubleValue()
          : Double.NaN;
    }
  }

  /** Tells Jackson what a component's annotations mean. */
  private static final class Components extends JacksonAnnotationIntrospector {
    private static final long serialVersionUID = 1;

    private static Optional<RecordComponent> component(Annotated member) {
      return member instanceof AnnotatedParameter parameter
              && parameter.getDeclaringClass().isRecord()
              && !member.hasAnnotation(JsonUnwrapped.class)
          ? Optional.of(parameter.getDeclaringClass().getRecordComponents()[parameter.getIndex()])
          : Optional.empty();
    }

    @Override
    public @Nullable Boolean hasRequiredMarker(AnnotatedMember member) {
      return component(member).map(it -> !it.isAnnotationPresent(OmitNull.class)).orElse(null);
    }

    @Override
    public JsonSetter.Value findSetterInfo(Annotated member) {
      return component(member)
              .filter(it -> !it.getAnnotatedType().isAnnotationPresent(Nullable.class))
              .isPresent()
          ? JsonSetter.Value.forValueNulls(Nulls.FAIL, Nulls.FAIL)
          : JsonSetter.Value.empty();
    }
  }
}
