package dev.specsweep.sweep.spec;

import dev.specsweep.record.store.SpecId;
import java.util.AbstractMap;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The cases of the whole suite. The files that no argument names are split only if they are asked
 * for.
 */
public final class SplitCases extends AbstractMap<SpecId, SplitCase> {
  static final SplitCases NONE = new SplitCases(Map.of());

  private final Set<String> named;
  private final Map<SpecId, SplitCase> ofNamed;
  private final Supplier<Map<SpecId, SplitCase>> splitAll;
  private @Nullable Map<SpecId, SplitCase> all;

  SplitCases(Map<SpecId, SplitCase> all) {
    this(Set.of(), all, () -> all);
  }

  SplitCases(
      Set<String> named,
      Map<SpecId, SplitCase> ofNamed,
      Supplier<Map<SpecId, SplitCase>> splitAll) {
    this.named = named;
    this.ofNamed = ofNamed;
    this.splitAll = splitAll;
  }

  public boolean isWhole() {
    return named.isEmpty();
  }

  /** Those of the files that the arguments name; all if there are no arguments. */
  public Map<SpecId, SplitCase> ofNamed() {
    return ofNamed;
  }

  SplitCases with(UnaryOperator<SplitCase> change) {
    UnaryOperator<Map<SpecId, SplitCase>> each =
        cases -> {
          Map<SpecId, SplitCase> changed = new HashMap<>(cases);
          changed.replaceAll((spec, one) -> change.apply(one));
          return changed;
        };
    return isWhole()
        ? new SplitCases(each.apply(ofNamed))
        : new SplitCases(named, each.apply(ofNamed), () -> each.apply(all()));
  }

  private synchronized Map<SpecId, SplitCase> all() {
    if (all == null) {
      all = splitAll.get();
    }
    return all;
  }

  @Override
  public @Nullable SplitCase get(Object key) {
    return (isWhole() || (key instanceof SpecId spec && named.contains(spec.file()))
            ? ofNamed
            : all())
        .get(key);
  }

  @Override
  public boolean containsKey(Object key) {
    return get(key) != null;
  }

  @Override
  public boolean isEmpty() {
    return ofNamed.isEmpty() && all().isEmpty();
  }

  @Override
  public Set<Map.Entry<SpecId, SplitCase>> entrySet() {
    return all().entrySet();
  }
}
