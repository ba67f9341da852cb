package dev.specsweep.sweep.format.test262;

import dev.specsweep.classifier.Classifier;
import dev.specsweep.classifier.Transcript;
import dev.specsweep.classifier.cause.Channel;
import dev.specsweep.sweep.format.SuiteFiles;
import java.util.Optional;

/** How one side did on a test262 scenario, judged against the front matter. */
sealed interface JsResult {
  /** What the suite throws from code that must never run. */
  String NOT_TO_BE_EVALUATED = "Test262: This statement should not be evaluated.";

  /** It did what the test asks. */
  record Passed() implements JsResult {}

  /** It did not. */
  record Failed(String why) implements JsResult {}

  /** The host could not give the test what it needs, so the engine was not tested. */
  record HostLacks(String what) implements JsResult {}

  /** Judges a run that exited within its bounds. */
  static JsResult of(
      JsCase test, JsHost host, Transcript raw, SuiteFiles files, Classifier classifier) {
    JsEvents events = new JsEvents(test, host, raw, files);
    Optional<String> lacking = events.first("Lacks:");
    if (lacking.isPresent()) {
      return new HostLacks(lacking.get());
    }
    Optional<JsEvents.Thrown> thrown =
        events
            .thrown()
            .map(
                it ->
                    new JsEvents.Thrown(
                        it.phase(), it.type(), masked(it.message(), raw, classifier)));
    Transcript run = events.run();
    if (thrown.isPresent() && thrown.get().phase().equals(JsEvents.HARNESS)) {
      return new Failed("in the harness, " + thrown.get());
    }
    if (test.meta().negative().isPresent()) {
      FrontMatter.Negative wanted = test.meta().negative().get();
      return thrown.isPresent()
          ? ofError(test, wanted, thrown.get(), run)
          : new Failed(
              "want "
                  + wanted
                  + ", got "
                  + (run.succeeded() ? "no error" : run.ending() + errorLine(run, classifier)));
    }
    if (thrown.isPresent() || !run.succeeded()) {
      return new Failed(
          thrown.map(Object::toString).orElseGet(() -> run.ending() + errorLine(run, classifier)));
    }
    if (!events.has("Evaluated") && !(host == JsHost.PLAIN && test.mode() == JsCase.Mode.RAW)) {
      return new Failed("the test did not run to its end" + errorLine(run, classifier));
    }
    if (!test.isAsync()) {
      return new Passed();
    }
    return events
        .first("AsyncTestFailure:")
        .<JsResult>map(why -> new Failed("async " + masked(why, raw, classifier)))
        .orElse(
            events.has("AsyncTestComplete")
                ? new Passed()
                : new Failed("the async test never completed"));
  }

  /** A host may print a message on either stream. */
  private static String masked(String message, Transcript run, Classifier classifier) {
    Channel channel = run.stderr().contains(message) ? Channel.STDERR : Channel.STDOUT;
    return classifier.rules().mask(channel, message);
  }

  private static JsResult ofError(
      JsCase test, FrontMatter.Negative wanted, JsEvents.Thrown got, Transcript run) {
    String phase = got.phase();
    if (phase.equals(JsEvents.EARLY)) {
      phase = wanted.phase().equals("runtime") ? "runtime" : JsEvents.UNKNOWN;
    } else if (phase.equals(JsEvents.UNKNOWN) && test.mode() == JsCase.Mode.RAW) {
      phase = phaseOfRaw(test, wanted, got);
    }
    boolean unknown = phase.equals(JsEvents.UNKNOWN);
    boolean inPhase = unknown || phase.equals(wanted.phase());
    if (got.type().equals(wanted.type()) && inPhase) {
      return unknown ? new HostLacks("a way to tell the error's phase") : new Passed();
    }
    boolean evaluated = (run.stdout() + run.stderr()).contains(NOT_TO_BE_EVALUATED);
    return new Failed(
        "want "
            + wanted
            + ", got "
            + (evaluated ? "evaluation" : got + (inPhase ? "" : " (at " + phase + ")")));
  }

  /** Nothing may be added to a raw test, so only its own text can tell. */
  private static String phaseOfRaw(JsCase test, FrontMatter.Negative wanted, JsEvents.Thrown got) {
    if (got.type().equals("SyntaxError")) {
      // Had it begun to run, it would have thrown that string.
      return wanted.phase().equals("parse") && test.source().contains(NOT_TO_BE_EVALUATED)
          ? "parse"
          : JsEvents.UNKNOWN;
    }
    return test.code().matches("(?s).*\\bthrow\\s*['\"`].*") ? JsEvents.UNKNOWN : "runtime";
  }

  private static String errorLine(Transcript run, Classifier classifier) {
    String line = classifier.errorLine(run);
    return line.isEmpty() ? "" : ": " + line;
  }
}
