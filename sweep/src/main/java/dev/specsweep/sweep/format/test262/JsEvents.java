package dev.specsweep.sweep.format.test262;

import com.fasterxml.jackson.databind.JsonNode;
import dev.specsweep.classifier.Classifier;
import dev.specsweep.classifier.Transcript;
import dev.specsweep.classifier.text.Lines;
import dev.specsweep.record.json.JsonReader;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What a host's lines say of a run. The exit status alone would not do: a failed async test exits
 * 0.
 */
final class JsEvents {
  private static final String PREFIX = "Test262:";
  private static final String UNKNOWN = "unknown";
  private static final Pattern ERROR_LINE =
      Pattern.compile("(?:^|[\\s:])([A-Za-z0-9]{0,40}Error)(?::\\s*(.*))?$");

  private final JsCase test;
  private final JsHost host;
  private final Transcript run;
  private final List<String> events;

  private record Thrown(String phase, String type, String message) {
    @Override
    public String toString() {
      return type + (message.isEmpty() ? "" : ": " + message);
    }
  }

  JsEvents(JsCase test, JsHost host, Transcript run) {
    this.test = test;
    this.host = host;
    this.run = run;
    this.events =
        Lines.of(run.stdout())
            .filter(line -> line.startsWith(PREFIX))
            .map(line -> line.substring(PREFIX.length()))
            .toList();
  }

  /** The rest of the first event that begins so. */
  Optional<String> first(String start) {
    return events.stream()
        .filter(event -> event.startsWith(start))
        .map(event -> event.substring(start.length()))
        .findFirst();
  }

  /** Why the test failed, if it did. */
  Optional<String> failure(Classifier classifier) {
    Optional<Thrown> thrown =
        reported()
            .or(this::printed)
            .map(it -> new Thrown(it.phase(), it.type(), classifier.rules().mask(it.message())));
    if (thrown.isPresent() && thrown.get().phase().equals("harness")) {
      return Optional.of("in the harness, " + thrown.get());
    }
    String ending = run.ending() + errorLine(classifier);
    if (test.meta().negative().isPresent()) {
      FrontMatter.Negative wanted = test.meta().negative().get();
      if (thrown.isEmpty()) {
        return Optional.of("want " + wanted + ", got " + (run.succeeded() ? "no error" : ending));
      }
      Thrown got = thrown.get();
      boolean inPhase = got.phase().equals(UNKNOWN) || got.phase().equals(wanted.phase());
      return got.type().equals(wanted.type()) && inPhase
          ? Optional.empty()
          : Optional.of(
              "want "
                  + wanted
                  + ", got "
                  + (wasEvaluated()
                      ? "evaluation"
                      : got + (inPhase ? "" : " (at " + got.phase() + ")")));
    }
    if (thrown.isPresent() || !run.succeeded()) {
      return Optional.of(thrown.map(Thrown::toString).orElse(ending));
    }
    if (!events.contains("Evaluated")
        && !(host == JsHost.PLAIN && test.mode() == JsCase.Mode.RAW)) {
      return Optional.of("the test did not run to its end" + errorLine(classifier));
    }
    if (!test.isAsync()) {
      return Optional.empty();
    }
    return first("AsyncTestFailure:")
        .map(why -> "async " + classifier.rules().mask(why))
        .or(
            () ->
                events.contains("AsyncTestComplete")
                    ? Optional.empty()
                    : Optional.of("the async test never completed"));
  }

  /** Whether code ran that the suite marks as never to be reached. */
  private boolean wasEvaluated() {
    return (run.stdout() + run.stderr())
        .contains("Test262: This statement should not be evaluated.");
  }

  private Optional<Thrown> reported() {
    return first("Threw:")
        .map(event -> event.split(":", 3))
        .filter(parts -> parts.length == 3)
        .map(
            parts ->
                new Thrown(
                    parts[0],
                    parts[1],
                    JsonReader.tree(parts[2]).map(JsonNode::asText).orElse(parts[2])));
  }

  /** Under the plain host an uncaught error is known only by what the engine prints. */
  private Optional<Thrown> printed() {
    if (host != JsHost.PLAIN || run.succeeded()) {
      return Optional.empty();
    }
    // An error before the first statement may be of either phase: declarations clash at runtime.
    String phase = events.contains("Parsed") ? "runtime" : UNKNOWN;
    return Stream.of(run.stderr(), run.stdout())
        .flatMap(Lines::of)
        .map(ERROR_LINE::matcher)
        .filter(Matcher::find)
        .map(
            line -> new Thrown(phase, line.group(1), Objects.requireNonNullElse(line.group(2), "")))
        .findFirst();
  }

  private String errorLine(Classifier classifier) {
    String line = classifier.errorLine(run);
    return line.isEmpty() ? "" : ": " + line;
  }
}
