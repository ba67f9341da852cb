/** Suites that carry their own answers, and the sidecars that {@code bless} writes. */
@NullMarked
package dev.specsweep.sweep.format.expect;

import org.jspecify.annotations.NullMarked;
