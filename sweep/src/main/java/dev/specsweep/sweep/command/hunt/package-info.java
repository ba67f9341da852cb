/** {@code hunt}: new programs in, and a small one for each bug out. */
@NullMarked
package dev.specsweep.sweep.command.hunt;

import org.jspecify.annotations.NullMarked;
