/** Finds the files of a suite, and the specs among them that a command is about. */
@NullMarked
package dev.specsweep.sweep.spec;

import org.jspecify.annotations.NullMarked;
