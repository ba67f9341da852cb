/**
 * Turns the evidence for an optimisation into a decision, or into a list of what is missing for
 * one.
 */
@NullMarked
package dev.specsweep.gates.perf.assess;

import org.jspecify.annotations.NullMarked;
