/** A small spec that fails as a large one does. */
@NullMarked
package dev.specsweep.sweep.command.reduce;

import org.jspecify.annotations.NullMarked;
