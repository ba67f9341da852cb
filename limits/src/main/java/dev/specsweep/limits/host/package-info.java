/** Facts about the machine: its cores, its load and its free memory. */
@NullMarked
package dev.specsweep.limits.host;

import org.jspecify.annotations.NullMarked;
