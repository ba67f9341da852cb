/** The copy of the suite that runs see: how it is built, and how writes to it are undone. */
@NullMarked
package dev.specsweep.sweep.testbed.tree;

import org.jspecify.annotations.NullMarked;
