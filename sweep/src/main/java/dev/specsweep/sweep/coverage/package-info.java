/** Reads the counters of an instrumented build, and keeps the map from lines to specs. */
@NullMarked
package dev.specsweep.sweep.coverage;

import org.jspecify.annotations.NullMarked;
