/** A logged sweep, from its results to its rows and its summary. */
@NullMarked
package dev.specsweep.sweep.results;

import org.jspecify.annotations.NullMarked;
