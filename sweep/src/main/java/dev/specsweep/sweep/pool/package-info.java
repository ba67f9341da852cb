/**
 * Runs specs on several workers, and repeats each run that something other than its interpreter may
 * have decided.
 */
@NullMarked
package dev.specsweep.sweep.pool;

import org.jspecify.annotations.NullMarked;
