/** Where a run takes place, in a private view or in a shared tree, and what it is started with. */
@NullMarked
package dev.specsweep.sweep.testbed.sandbox;

import org.jspecify.annotations.NullMarked;
