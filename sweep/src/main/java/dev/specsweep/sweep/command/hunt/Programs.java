package dev.specsweep.sweep.command.hunt;

import java.util.List;

/** Where a hunt's programs come from. The same seeds give the same ones. */
interface Programs extends AutoCloseable {
  /**
   * The programs of some seeds from one on. There may be fewer than were asked for, but never none.
   */
  List<String> from(long seed, int count);

  /** Tells it that the reference accepted a seed's program. They come in their order. */
  default void accepted(long seed, String program) {}

  /** Some that are like the rest. */
  List<String> samples();

  /**
   * Called when the hunt is over.
   *
   * @throws Fault if the programs proved nothing
   */
  default void requireVaried() {}

  @Override
  default void close() {}
}
