/** What commands print: progress, summaries and differences. */
@NullMarked
package dev.specsweep.sweep.report;

import org.jspecify.annotations.NullMarked;
