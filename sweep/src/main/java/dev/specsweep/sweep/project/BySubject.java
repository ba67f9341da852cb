package dev.specsweep.sweep.project;

import dev.specsweep.limits.Fault;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Commands give their results in a map by the subject's name, in the config's order. A plain {@code
 * [subject]} has the empty name.
 */
public final class BySubject {
  private BySubject() {}

  public static boolean isNamed(Map<String, ?> results) {
    return !results.containsKey("");
  }

  public static <A, B> Map<String, B> map(Map<String, A> results, Function<A, B> change) {
    Map<String, B> changed = new LinkedHashMap<>();
    results.forEach((name, result) -> changed.put(name, change.apply(result)));
    return changed;
  }

  public static <T> Map<String, T> index(List<T> items, Function<T, String> name) {
    Map<String, T> named = new LinkedHashMap<>();
    items.forEach(item -> named.put(name.apply(item), item));
    return named;
  }

  /** A text that is about one subject. */
  public static String label(String subject, String text) {
    return subject.isEmpty() ? text : subject + ": " + text;
  }

  /** Takes a step for one subject, whose name leads the message of any fault. */
  public static void about(String subject, Runnable step) {
    try {
      step.run();
    } catch (Fault e) {
      throw subject.isEmpty() ? e : new Fault(label(subject, String.valueOf(e.getMessage())), e);
    }
  }
}
