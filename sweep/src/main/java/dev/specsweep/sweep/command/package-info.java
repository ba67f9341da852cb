/** What each command does, apart from its flags and its output. */
@NullMarked
package dev.specsweep.sweep.command;

import org.jspecify.annotations.NullMarked;
