/** The machine and the caller: cores, load, free memory, the folder and the environment. */
@NullMarked
package dev.specsweep.record.host;

import org.jspecify.annotations.NullMarked;
