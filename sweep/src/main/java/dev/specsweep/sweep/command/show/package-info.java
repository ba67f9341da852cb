/** {@code show}: one spec, explained or under a debugger. */
@NullMarked
package dev.specsweep.sweep.command.show;

import org.jspecify.annotations.NullMarked;
