/** What people read in a terminal: progress, summaries and differences. */
@NullMarked
package dev.specsweep.sweep.view;

import org.jspecify.annotations.NullMarked;
