package dev.specsweep.sweep.format.test262;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import dev.specsweep.classifier.Transcript;
import dev.specsweep.classifier.text.Lines;
import dev.specsweep.limits.Ending;
import dev.specsweep.sweep.format.SuiteFiles;
import java.io.IOException;
import java.util.ArrayList;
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
  /** The phase of an error that the host could not place. */
  static final String UNKNOWN = "unknown";

  /**
   * The phase of one before the first statement, in a script that may have parsed: declarations
   * clash then.
   */
  static final String EARLY = "early";

  static final String HARNESS = "harness";

  private static final String PREFIX = "Test262:";

  private static final String IN_HARNESS = "in a harness file";
  private static final JsonFactory JSON = new JsonFactory();
  private static final String REJECTION = "Possibly unhandled promise rejection";
  private static final Pattern MARKER =
      Pattern.compile("\r?\nTest262:(?:Parsed|Began|Evaluated|Lacks:.*|Threw:[^\n]*)\r?\n");
  private static final Pattern ERROR_LINE =
      Pattern.compile("(?:^|[\\s:])([A-Za-z0-9]{0,40}Error)(?::\\s*(.*))?$");
  private static final Pattern IN_FILE =
      Pattern.compile("\\{staged}/test\\.js:(\\d{1,9})(?::\\d++)?");
  private static final Pattern IN_FILE_OR_BARE =
      Pattern.compile("(?:\\{staged}/test\\.js:|\\bline )(\\d{1,9})(?::\\d++)?");

  private final JsCase test;
  private final JsHost host;
  private final PlainScript script;
  private final List<String> events;
  private final Transcript run;

  /** An error, by the name of its constructor. */
  record Thrown(String phase, String type, String message) {
    @Override
    public String toString() {
      return type + (message.isEmpty() ? "" : ": " + message);
    }
  }

  JsEvents(JsCase test, JsHost host, Transcript raw, SuiteFiles files) {
    this.test = test;
    this.host = host;
    this.script = new PlainScript(test, files);
    this.events = eventsIn(raw.stdout());
    this.run =
        host == JsHost.QUICKJS
            ? withoutRejections(raw)
            : host == JsHost.PLAIN && !raw.succeeded() ? raw.map(this::withOwnLines) : raw;
  }

  private static List<String> eventsIn(String stdout) {
    List<String> events = new ArrayList<>(2);
    for (int at = stdout.indexOf(PREFIX); at >= 0; at = stdout.indexOf(PREFIX, at + 1)) {
      if (at == 0 || stdout.charAt(at - 1) == '\n') {
        events.add(Lines.at(stdout, at + PREFIX.length()));
      }
    }
    return events;
  }

  /**
   * qjs exits 1 for a rejection that nothing handled, once no job is left. For a test that is no
   * failure.
   */
  private static Transcript withoutRejections(Transcript raw) {
    int at = raw.stderr().indexOf(REJECTION);
    return at >= 0 && raw.ending().equals(new Ending.Exited(1))
        ? new Transcript(new Ending.Exited(0), raw.stdout(), raw.stderr().substring(0, at))
        : raw;
  }

  /** Once the file is running, a line without a file's name is one of some evaluated string. */
  private String withOwnLines(String text) {
    return (has("Parsed") ? IN_FILE : IN_FILE_OR_BARE)
        .matcher(text)
        .replaceAll(
            place -> {
              long line = Integer.parseInt(place.group(1)) - Lines.count(script.prelude());
              return line > 0 ? "line " + line : IN_HARNESS;
            });
  }

  Transcript run() {
    return run;
  }

  boolean has(String event) {
    return events.contains(event);
  }

  /** The rest of the first event that begins so. */
  Optional<String> first(String start) {
    for (String event : events) {
      if (event.startsWith(start)) {
        return Optional.of(event.substring(start.length()));
      }
    }
    return Optional.empty();
  }

  /**
   * The run without the host's lines, and with a caught error on stderr, where an engine would
   * print it.
   */
  Transcript visible() {
    return new Transcript(
        run.ending(),
        MARKER.matcher(run.stdout()).replaceAll(""),
        run.stderr() + reported().map(error -> "Uncaught " + error + "\n").orElse(""));
  }

  Optional<Thrown> thrown() {
    Optional<Thrown> thrown = reported().or(this::printed);
    return host == JsHost.PLAIN
        ? thrown.map(error -> new Thrown(phaseOnPlainHost(), error.type(), error.message()))
        : thrown;
  }

  private String phaseOnPlainHost() {
    if (has("Began")) {
      return "runtime";
    }
    if (test.mode() == JsCase.Mode.RAW || reported().isPresent()) {
      return UNKNOWN;
    }
    if (has("Parsed") || (run.stderr() + run.stdout()).contains(IN_HARNESS)) {
      return HARNESS;
    }
    // A clash of declarations comes before the first statement too, and nothing here tells the two
    // apart.
    return test.phaseToShow().equals(Optional.of("runtime")) ? UNKNOWN : "parse";
  }

  private Optional<Thrown> reported() {
    return first("Threw:")
        .map(event -> event.split(":", 3))
        .filter(parts -> parts.length == 3)
        .map(parts -> new Thrown(parts[0], parts[1], unquoted(parts[2])));
  }

  /** The streaming parser is used, since the JSON reader is slow to start. */
  private static String unquoted(String json) {
    try (JsonParser parser = JSON.createParser(json)) {
      String text = parser.nextTextValue();
      return text != null && parser.nextToken() == null ? text : json;
    } catch (IOException e) {
      return json;
    }
  }

  /** Under the plain host an uncaught error is known only by what the engine prints. */
  private Optional<Thrown> printed() {
    if (host != JsHost.PLAIN || run.succeeded()) {
      return Optional.empty();
    }
    return Stream.of(run.stderr(), run.stdout())
        .flatMap(Lines::of)
        .map(ERROR_LINE::matcher)
        .filter(Matcher::find)
        .map(
            line ->
                new Thrown(UNKNOWN, line.group(1), Objects.requireNonNullElse(line.group(2), "")))
        .findFirst();
  }
}
