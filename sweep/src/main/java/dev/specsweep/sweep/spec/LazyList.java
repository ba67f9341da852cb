package dev.specsweep.sweep.spec;

import java.util.AbstractList;
import java.util.List;
import java.util.RandomAccess;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A list that is made when it is first read. */
final class LazyList<T> extends AbstractList<T> implements RandomAccess {
  private final Supplier<List<T>> make;
  private @Nullable List<T> made;

  LazyList(Supplier<List<T>> make) {
    this.make = make;
  }

  private synchronized List<T> made() {
    if (made == null) {
      made = make.get();
    }
    return made;
  }

  @Override
  public T get(int index) {
    return made().get(index);
  }

  @Override
  public int size() {
    return made().size();
  }
}
