package dev.specsweep.sweep.spec;

import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.limits.Fault;
import dev.specsweep.record.store.SpecId;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * Which specs a user asked for.
 *
 * @param paths paths, globs and case ids; none stands for the whole suite
 * @param tags a spec must have one of them, if there are any
 * @param text a spec's name must hold it, in any case
 * @param cause a spec's recorded cause, or its shape, must hold it
 * @param failedOnly whether to leave out the specs whose rows are MATCH
 */
public record SpecFilter(
    List<String> paths,
    List<String> tags,
    Optional<String> text,
    Optional<String> cause,
    boolean failedOnly) {
  public static SpecFilter of(List<String> paths) {
    return new SpecFilter(paths, List.of(), Optional.empty(), Optional.empty(), false);
  }

  /** Whether a spec's name holds the text, if there is one. */
  public boolean names(SpecId spec) {
    return text.isEmpty()
        || spec.name().toLowerCase(Locale.ROOT).contains(text.get().toLowerCase(Locale.ROOT));
  }

  public Fault noneNamed() {
    return new Fault(
        "-k: no selected spec has \""
            + Escapes.escape(text.orElseThrow())
            + "\" in its name; `specsweep run --list` has the names");
  }
}
