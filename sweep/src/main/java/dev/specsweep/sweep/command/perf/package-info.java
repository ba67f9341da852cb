/** The performance gates, from a request to a result. */
@NullMarked
package dev.specsweep.sweep.command.perf;

import org.jspecify.annotations.NullMarked;
