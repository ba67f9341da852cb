/** What every stage of a command shares: the caller, the clock and the request to stop. */
@NullMarked
package dev.specsweep.sweep.context;

import org.jspecify.annotations.NullMarked;
