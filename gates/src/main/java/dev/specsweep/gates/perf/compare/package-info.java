/** Compares two builds, case by case. */
@NullMarked
package dev.specsweep.gates.perf.compare;

import org.jspecify.annotations.NullMarked;
