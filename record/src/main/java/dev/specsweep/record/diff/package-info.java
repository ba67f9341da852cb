/** What moved between two records. */
@NullMarked
package dev.specsweep.record.diff;

import org.jspecify.annotations.NullMarked;
