package dev.specsweep.sweep.config;

import dev.specsweep.limits.Fault;
import dev.specsweep.record.host.Caller;
import dev.specsweep.record.store.PlatformFile;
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
  private <T> Optional<T> read(Caller caller, Function<String, T> parser) {
    try {
      return Optional.ofNullable(caller.environment().get(variable()))
          .filter(text -> !text.isEmpty())
          .map(parser);
    } catch (IllegalArgumentException e) {
      throw new Fault(flag() + " or " + variable() + ": " + e.getMessage(), e);
    }
  }

  /** The platform that a caller names; empty for none. */
  public static String platformOf(Caller caller) {
    return PLATFORM.read(caller, PlatformFile::requireName).orElse("");
  }

  /** How many seconds count as one. */
  public static double timeScaleOf(Caller caller) {
    return TIME_SCALE
        .read(
            caller,
            text -> {
              if (!text.matches("\\d{1,4}(\\.\\d{1,3})?")
                  || Double.parseDouble(text) < 0.01
                  || Double.parseDouble(text) > 1000) {
                throw new IllegalArgumentException(
                    "it is out of range; give a number from 0.01 to 1000, such as 4");
              }
              return Double.valueOf(text);
            })
        .orElse(1.0);
  }
}
