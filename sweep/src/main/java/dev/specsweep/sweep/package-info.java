/** What every stage of a sweep shares: the caller, the clock and the request to stop. */
@NullMarked
package dev.specsweep.sweep;

import org.jspecify.annotations.NullMarked;
