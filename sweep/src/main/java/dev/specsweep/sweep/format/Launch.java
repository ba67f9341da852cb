package dev.specsweep.sweep.format;

import dev.specsweep.limits.Invocation;
import dev.specsweep.sweep.config.Placeholders;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * How a scenario departs from the config's command.
 *
 * @param files what to put in {@link Placeholders#STAGED}, by name
 * @param arguments makes the command's arguments from the config's, placeholders and all
 * @param inBatch the word that stands for it in a batch, if it can be in one
 * @param steps changes the commands, once they are ready to start
 */
public record Launch(
    Map<String, byte[]> files,
    UnaryOperator<List<String>> arguments,
    Optional<String> inBatch,
    UnaryOperator<List<Invocation>> steps) {
  public Launch(
      Map<String, byte[]> files, UnaryOperator<List<String>> arguments, Optional<String> inBatch) {
    this(files, arguments, inBatch, UnaryOperator.identity());
  }

  public static final Launch AS_CONFIGURED =
      new Launch(Map.of(), UnaryOperator.identity(), Optional.of(Placeholders.SPEC));
}
