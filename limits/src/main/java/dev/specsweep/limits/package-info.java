/**
 * Runs one command under bounds and says exactly how it ended. {@link dev.specsweep.limits.Runner}
 * is the way in. Nothing here knows of specs or verdicts.
 */
@NullMarked
package dev.specsweep.limits;

import org.jspecify.annotations.NullMarked;
