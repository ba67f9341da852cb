package dev.specsweep.sweep.config;

import static java.util.stream.Collectors.joining;

import dev.specsweep.limits.Limit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** What has been said of how a spec is run: a value for some {@link Directive}s. */
public record Directives(Map<Directive<?>, Object> values) {
  public static final Directives NONE = new Directives(Map.of());

  /** Reads those of a table's keys that are directives. */
  public static Directives read(Table table) {
    Map<Directive<?>, Object> values = new HashMap<>();
    for (Directive<?> directive : Directive.ALL) {
      if (directive.keys.stream().anyMatch(table::has)) {
        directive.reader.apply(table).ifPresent(value -> values.put(directive, value));
      }
    }
    return values.isEmpty() ? NONE : new Directives(Map.copyOf(values));
  }

  @SuppressWarnings("unchecked") // Each value is of its directive's type.
  public <T> Optional<T> get(Directive<T> directive) {
    return Optional.ofNullable((T) values.get(directive));
  }

  public <T> List<T> list(Directive<List<T>> directive) {
    return get(directive).orElse(List.of());
  }

  /** A reason, unless it was taken back. */
  public Optional<String> reason(Directive<String> directive) {
    return get(directive).filter(why -> !why.isEmpty());
  }

  public boolean has(Directive<?> directive) {
    return values.containsKey(directive);
  }

  /** These, and then one more. */
  public <T> Directives then(Directive<T> directive, T value) {
    Map<Directive<?>, Object> all = new HashMap<>(values);
    all.put(
        directive,
        get(directive).map(earlier -> directive.merge.apply(earlier, value)).orElse(value));
    return new Directives(all);
  }

  public Directives then(Directives later) {
    if (values.isEmpty()) {
      return later;
    }
    Directives all = this;
    for (Directive<?> directive : later.values.keySet()) {
      all = all.thenAsIn(later, directive);
    }
    return all;
  }

  private <T> Directives thenAsIn(Directives later, Directive<T> directive) {
    return then(directive, later.get(directive).orElseThrow());
  }

  /** The keys that stated these. */
  public List<String> keys() {
    return Directive.ALL.stream()
        .filter(one -> has(one) && !"".equals(values.get(one)))
        .flatMap(
            one ->
                one == Directive.LIMITS
                    ? get(Directive.LIMITS).orElseThrow().keySet().stream().map(Limit::key)
                    : one.keys.stream().limit(1))
        .toList();
  }

  public Directives without(Directive<?>... some) {
    Map<Directive<?>, Object> rest = new HashMap<>(values);
    Stream.of(some).forEach(rest::remove);
    return rest.size() == values.size() ? this : new Directives(rest);
  }

  /** Stored digests hold this spelling of a case's directives. */
  @Override
  public String toString() {
    return Directive.ALL.stream()
        .filter(this::has)
        .map(one -> one.keys + "=" + values.get(one))
        .collect(joining());
  }
}
