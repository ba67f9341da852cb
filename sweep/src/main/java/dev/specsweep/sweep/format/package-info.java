/**
 * Suite formats: how a spec file becomes scenarios, and how each is run and judged. A new format is
 * a {@link dev.specsweep.sweep.format.Format} and a line in {@link
 * dev.specsweep.sweep.format.Formats}.
 */
@NullMarked
package dev.specsweep.sweep.format;

import org.jspecify.annotations.NullMarked;
