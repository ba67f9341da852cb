package dev.specsweep.sweep.format;

import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * How a scenario departs from the config's command.
 *
 * @param files what to put in {@link Placeholders#STAGED}, by name
 * @param arguments makes the command's arguments from the config's, placeholders and all
 */
public record Launch(Map<String, byte[]> files, UnaryOperator<List<String>> arguments) {
  public static final Launch AS_CONFIGURED = new Launch(Map.of(), UnaryOperator.identity());
}
