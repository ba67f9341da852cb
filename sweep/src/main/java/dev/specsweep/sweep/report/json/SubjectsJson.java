package dev.specsweep.sweep.report.json;

import static java.util.Objects.requireNonNull;

import dev.specsweep.record.json.OmitNull;
import dev.specsweep.sweep.project.BySubject;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The result of a command under a config that names its subjects.
 *
 * @param ok whether all passed, for a command that can find something
 */
public record SubjectsJson(@OmitNull @Nullable Boolean ok, Map<String, Object> subjects) {
  /** This, or under a plain {@code [subject]} just that one's result. */
  public static <T> Object of(
      Map<String, T> results, Function<T, Object> json, @Nullable Boolean ok) {
    return BySubject.isNamed(results)
        ? new SubjectsJson(ok, BySubject.map(results, json))
        : json.apply(requireNonNull(results.get("")));
  }
}
