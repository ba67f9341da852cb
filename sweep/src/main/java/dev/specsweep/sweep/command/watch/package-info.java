/** The {@code watch} command. */
@NullMarked
package dev.specsweep.sweep.command.watch;

import org.jspecify.annotations.NullMarked;
