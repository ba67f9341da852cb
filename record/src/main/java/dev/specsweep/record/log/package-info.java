/** The log of one sweep: what varies from run to run, and so is never checked in. */
@NullMarked
package dev.specsweep.record.log;

import org.jspecify.annotations.NullMarked;
