/** What is prepared once for any number of sweeps: the suite, the sandboxes and the inputs. */
@NullMarked
package dev.specsweep.sweep.testbed;

import org.jspecify.annotations.NullMarked;
