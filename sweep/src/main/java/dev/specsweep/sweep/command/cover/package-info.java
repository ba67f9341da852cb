/** {@code cover}, and what the other commands ask of its map. */
@NullMarked
package dev.specsweep.sweep.command.cover;

import org.jspecify.annotations.NullMarked;
