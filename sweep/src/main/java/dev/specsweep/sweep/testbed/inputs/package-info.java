/** All that a result depends on, and whether it is still as it was. */
@NullMarked
package dev.specsweep.sweep.testbed.inputs;

import org.jspecify.annotations.NullMarked;
