/** {@code diff} and {@code matrix}: stored records beside each other. */
@NullMarked
package dev.specsweep.sweep.command.compare;

import org.jspecify.annotations.NullMarked;
