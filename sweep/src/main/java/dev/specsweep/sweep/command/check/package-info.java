/** {@code check} and {@code accept}: what has moved, and taking that into the record. */
@NullMarked
package dev.specsweep.sweep.command.check;

import org.jspecify.annotations.NullMarked;
