/** The command line. A command parses its arguments, calls one function and prints. */
@NullMarked
package dev.specsweep.sweep.cli;

import org.jspecify.annotations.NullMarked;
