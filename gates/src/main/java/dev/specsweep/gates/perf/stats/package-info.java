/** The statistics of the performance gates. */
@NullMarked
package dev.specsweep.gates.perf.stats;

import org.jspecify.annotations.NullMarked;
