package dev.specsweep.sweep.engine;

import dev.specsweep.classifier.Excerpt;
import dev.specsweep.classifier.Judgement;
import dev.specsweep.classifier.Side;
import dev.specsweep.classifier.Transcript;
import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.limits.Ending;
import dev.specsweep.limits.Fault;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.sweep.config.Placeholders;
import dev.specsweep.sweep.pool.Result;
import dev.specsweep.sweep.pool.Run;
import java.util.Collection;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Notices a sweep that proves nothing: two sides that both fail to load their harness agree
 * perfectly.
 */
final class ReferenceHealth {
  /** So many equal failures, and no other ending, are no accident. */
  private static final int SEVERAL = 3;

  private final Runnable onProof;
  private boolean proven;
  private int equalFailures;
  private @Nullable Transcript failure;
  private @Nullable Result example;

  ReferenceHealth(boolean trustsReference, boolean provenBefore, Runnable onProof) {
    this.onProof = onProof;
    this.proven = !trustsReference || provenBefore;
  }

  boolean wasProven() {
    return proven;
  }

  void note(Result result) {
    Optional<Transcript> reference = result.last(Side.REFERENCE).map(Run::transcript);
    if (reference.isEmpty()) {
      return;
    }
    if (example == null || OsText.BYTE_ORDER.compare(result.spec(), example.spec()) < 0) {
      example = result;
    }
    if (proven || reference.get().ending() instanceof Ending.Exceeded) {
      return;
    }
    // An interpreter that cannot load a file says which, and that makes no difference.
    Transcript anonymous =
        reference
            .get()
            .map(text -> text.replace(Placeholders.SUITE + "/" + result.spec(), Placeholders.SPEC));
    if (anonymous.succeeded() || (failure != null && !failure.equals(anonymous))) {
      proven = true;
      onProof.run();
    }
    failure = anonymous;
    equalFailures++;
  }

  /** Refuses a sweep of a whole suite that would make a false record. */
  void requireSomethingCompared(Collection<Judgement> rows) {
    if (!proven && equalFailures >= SEVERAL) {
      throw fault(
          "the reference failed on each of " + equalFailures + " specs with the same output");
    }
    if (rows.stream().noneMatch(Judgement::compared)) {
      throw fault("every spec was skipped, or its reference stopped");
    }
  }

  private Fault fault(String why) {
    if (example == null) {
      return new Fault(
          "nothing was compared: " + why + "; check what the config selects and skips");
    }
    Transcript reference = example.last(Side.REFERENCE).orElseThrow().transcript();
    return new Fault(
        "nothing was compared: "
            + why
            + "; check the reference's command and version, and the [compare] patterns\n"
            + ("On "
                + Escapes.escape(example.spec())
                + " ("
                + example.judgement()
                + ") the reference ended with: "
                + reference.ending())
            + Excerpt.first(reference));
  }
}
