/** What the gates and commands ask of git. */
@NullMarked
package dev.specsweep.gates.git;

import org.jspecify.annotations.NullMarked;
