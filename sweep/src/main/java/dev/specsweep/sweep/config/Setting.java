package dev.specsweep.sweep.config;

import dev.specsweep.limits.Fault;
import dev.specsweep.record.host.Caller;
import java.util.Optional;
import java.util.function.Function;

/**
 * What a caller sets for one machine or build, and not in the config. A flag sets the variable, so
 * that the jobs which a command starts have it too.
 */
public enum Setting {
  PLATFORM,
  TIME_SCALE;

  public String flag() {
    return "--" + Spelling.of(this);
  }

  public String variable() {
    return "SPECSWEEP_" + name();
  }

  /** Its value, unless that is empty, by a parser that throws IllegalArgumentException. */
  <T> Optional<T> read(Caller caller, Function<String, T> parser) {
    try {
      return Optional.ofNullable(caller.environment().get(variable()))
          .filter(text -> !text.isEmpty())
          .map(parser);
    } catch (IllegalArgumentException e) {
      throw new Fault(flag() + " or " + variable() + ": " + e.getMessage(), e);
    }
  }
}
