/** {@code init}: a commented config for each kind of suite. */
@NullMarked
package dev.specsweep.sweep.command.init;

import org.jspecify.annotations.NullMarked;
