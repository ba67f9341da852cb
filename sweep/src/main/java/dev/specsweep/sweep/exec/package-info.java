/** One attempt at one job: its runs, and the result that they give. */
@NullMarked
package dev.specsweep.sweep.exec;

import org.jspecify.annotations.NullMarked;
