/** The host's own programs, which are not under test: git, builds and the user's commands. */
@NullMarked
package dev.specsweep.programs;

import org.jspecify.annotations.NullMarked;
