/** {@code gate}: which gates run, and on what. */
@NullMarked
package dev.specsweep.sweep.command.gate;

import org.jspecify.annotations.NullMarked;
