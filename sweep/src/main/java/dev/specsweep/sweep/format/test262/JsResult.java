package dev.specsweep.sweep.format.test262;

import dev.specsweep.classifier.Classifier;
import dev.specsweep.classifier.Transcript;
import java.util.Optional;

/** How one side did on a test262 scenario, judged against the front matter. */
sealed interface JsResult {
  /** It did what the test asks. */
  record Passed() implements JsResult {}

  /** It did not. */
  record Failed(String why) implements JsResult {}

  /** The host could not give the test what it needs, so the engine was not tested. */
  record HostLacks(String what) implements JsResult {}

  /** Judges a run that exited within its bounds. */
  static JsResult of(JsCase test, JsHost host, Transcript run, Classifier classifier) {
    JsEvents events = new JsEvents(test, host, run);
    Optional<String> lacking = events.first("Lacks:");
    if (lacking.isPresent()) {
      return new HostLacks(lacking.get());
    }
    return events.failure(classifier).<JsResult>map(Failed::new).orElseGet(Passed::new);
  }
}
