/** Pages and documents that are derived from a record. */
@NullMarked
package dev.specsweep.record.report;

import org.jspecify.annotations.NullMarked;
