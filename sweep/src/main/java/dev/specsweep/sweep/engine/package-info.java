/**
 * Whole sweeps, from a config to a record or a finding. Each command has one class here, which
 * prints nothing.
 */
@NullMarked
package dev.specsweep.sweep.engine;

import org.jspecify.annotations.NullMarked;
