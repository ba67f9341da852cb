/** From a verdict to a fix: the report, a minimal spec, and the guilty commit. */
@NullMarked
package dev.specsweep.sweep.triage;

import org.jspecify.annotations.NullMarked;
