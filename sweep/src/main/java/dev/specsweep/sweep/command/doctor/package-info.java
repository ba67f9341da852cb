/** Proves on this machine, with real misbehaving children, that the harness keeps its promises. */
@NullMarked
package dev.specsweep.sweep.command.doctor;

import org.jspecify.annotations.NullMarked;
