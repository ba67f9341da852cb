/**
 * Builds an interpreter and times its cases, each sample in a fresh, bounded process; and the
 * result's budgets.
 */
@NullMarked
package dev.specsweep.gates.perf.measure;

import org.jspecify.annotations.NullMarked;
