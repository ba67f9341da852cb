/** The engine: which jobs run side by side, and which are repeated. */
@NullMarked
package dev.specsweep.sweep.schedule;

import org.jspecify.annotations.NullMarked;
