/** A config together with its format: the specs that it selects, and the header of its record. */
@NullMarked
package dev.specsweep.sweep.project;

import org.jspecify.annotations.NullMarked;
