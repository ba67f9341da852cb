/** What is prepared once for any number of sweeps: the tree, the sandboxes and the interpreters. */
@NullMarked
package dev.specsweep.sweep.testbed;

import org.jspecify.annotations.NullMarked;
