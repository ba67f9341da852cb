package dev.specsweep.sweep.spec;

import java.util.List;
import java.util.Optional;

/**
 * Which specs a user asked for.
 *
 * @param paths paths, globs and case ids; none stands for the whole suite
 * @param tags a spec must have one of them, if there are any
 * @param text a spec's name must hold it, in any case
 * @param failedOnly whether to leave out the specs whose rows are MATCH
 */
public record SpecFilter(
    List<String> paths, List<String> tags, Optional<String> text, boolean failedOnly) {
  public static SpecFilter of(List<String> paths) {
    return new SpecFilter(paths, List.of(), Optional.empty(), false);
  }
}
