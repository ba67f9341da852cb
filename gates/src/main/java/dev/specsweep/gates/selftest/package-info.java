/** The proof that each gate can fail. */
@NullMarked
package dev.specsweep.gates.selftest;

import org.jspecify.annotations.NullMarked;
