/** {@code causes --deep}: the causes that lie behind a spec's first error. */
@NullMarked
package dev.specsweep.sweep.command.deep;

import org.jspecify.annotations.NullMarked;
