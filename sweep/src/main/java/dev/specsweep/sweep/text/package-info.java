/** Counts, lists and shell words, and the texts that the jar carries. */
@NullMarked
package dev.specsweep.sweep.text;

import org.jspecify.annotations.NullMarked;
