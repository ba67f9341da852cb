/**
 * Groups the rows that are not MATCH by the shape of their causes, as many rows come down to few
 * bugs.
 */
@NullMarked
package dev.specsweep.record.causes;

import org.jspecify.annotations.NullMarked;
