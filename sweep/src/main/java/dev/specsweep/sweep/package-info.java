/**
 * From a config to a record, and the command line over everything. {@code engine} ties the other
 * packages together.
 */
@NullMarked
package dev.specsweep.sweep;

import org.jspecify.annotations.NullMarked;
