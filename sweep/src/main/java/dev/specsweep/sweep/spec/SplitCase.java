package dev.specsweep.sweep.spec;

import dev.specsweep.classifier.Want;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;

/**
 * A spec that was split from a file.
 *
 * @param text what stands in the file's place
 * @param line where it begins in the file
 * @param preamble how many of the text's lines are those before the file's first case
 * @param files more texts that lie over the tree, by their paths in it
 */
public record SplitCase(
    Optional<String> text,
    int line,
    int preamble,
    Input input,
    Map<String, String> files,
    Demand demand,
    Set<String> tags,
    Optional<String> skip) {
  /** What its runs are given. No placeholder is expanded in these. */
  public record Input(Optional<String> stdin, List<String> args, Map<String, String> env) {
    public static final Input NONE = new Input(Optional.empty(), List.of(), Map.of());
  }

  /** What it says that the subject must do. */
  public record Demand(Optional<String> stdout, OptionalInt exit, Optional<Want> want) {
    public static final Demand NONE =
        new Demand(Optional.empty(), OptionalInt.empty(), Optional.empty());

    public boolean statesOutput() {
      return stdout.isPresent() || exit.isPresent();
    }
  }

  /** A case that is only a text. */
  public static SplitCase of(String text, int line, int preamble) {
    return new SplitCase(
        Optional.of(text),
        line,
        preamble,
        Input.NONE,
        Map.of(),
        Demand.NONE,
        Set.of(),
        Optional.empty());
  }

  /** The line of the file that a line of the text comes from. */
  public int lineInFile(int number) {
    return number <= preamble ? number : line + number - preamble - 1;
  }
}
