/**
 * The reference's answers from earlier sweeps. They save time, and never decide a row that moves.
 */
@NullMarked
package dev.specsweep.sweep.cache;

import org.jspecify.annotations.NullMarked;
