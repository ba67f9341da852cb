/** The commit at which a row moved. */
@NullMarked
package dev.specsweep.sweep.command.bisect;

import org.jspecify.annotations.NullMarked;
