/** The committed evidence that a comparison was made for some code, and the gate that checks it. */
@NullMarked
package dev.specsweep.gates.perf.receipt;

import org.jspecify.annotations.NullMarked;
