/** Reads {@code specsweep.toml} into plain settings. No other package knows TOML. */
@NullMarked
package dev.specsweep.sweep.config;

import org.jspecify.annotations.NullMarked;
