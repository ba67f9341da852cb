/** {@code run}: a sweep in, and a record out. */
@NullMarked
package dev.specsweep.sweep.command.run;

import org.jspecify.annotations.NullMarked;
