/** What people read in a terminal: progress, summaries and differences. */
@NullMarked
package dev.specsweep.sweep.report;

import org.jspecify.annotations.NullMarked;
