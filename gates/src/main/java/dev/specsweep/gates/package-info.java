/**
 * The checks that CI runs on what a project checks in. A gate fails closed: what it cannot read is
 * a fault, not a pass.
 */
@NullMarked
package dev.specsweep.gates;

import org.jspecify.annotations.NullMarked;
