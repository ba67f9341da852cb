/** The subject's native stack, from a debugger. */
@NullMarked
package dev.specsweep.sweep.command.stack;

import org.jspecify.annotations.NullMarked;
