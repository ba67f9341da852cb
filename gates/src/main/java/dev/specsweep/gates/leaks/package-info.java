/** The gate against a record that leaks, or that is not as a sweep would write it. */
@NullMarked
package dev.specsweep.gates.leaks;

import org.jspecify.annotations.NullMarked;
