package dev.specsweep.sweep.spec;

import java.util.List;

/**
 * Which specs a user asked for.
 *
 * @param paths paths, globs and case ids; none stands for the whole suite
 * @param tags a spec must have one of them, if there are any
 * @param failedOnly whether to leave out the specs whose rows are MATCH
 */
public record SpecFilter(List<String> paths, List<String> tags, boolean failedOnly) {
  public static SpecFilter of(List<String> paths) {
    return new SpecFilter(paths, List.of(), false);
  }
}
