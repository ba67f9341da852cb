package dev.specsweep.sweep.cli;

import dev.specsweep.limits.Fault;
import dev.specsweep.sweep.config.Spelling;
import java.util.function.Function;

/** Reads the values of flags, with faults that name the flag. */
final class Flags {
  private Flags() {}

  /** Applies a parser that throws IllegalArgumentException. */
  static <T> T parse(String flag, String text, Function<String, T> parser) {
    try {
      return parser.apply(text);
    } catch (IllegalArgumentException e) {
      throw new Fault(flag + ": " + e.getMessage(), e);
    }
  }

  static int positive(String flag, int number) {
    if (number < 1) {
      throw new Fault(flag + ": " + number + " is out of range; give a number from 1");
    }
    return number;
  }

  static <E extends Enum<E>> E choice(String flag, String text, Class<E> type) {
    return parse(flag, text, name -> Spelling.choose(name, type));
  }
}
