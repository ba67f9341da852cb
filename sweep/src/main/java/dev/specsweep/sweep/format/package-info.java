/** Suite formats: how a spec file becomes scenarios, and how each is launched and judged. */
@NullMarked
package dev.specsweep.sweep.format;

import org.jspecify.annotations.NullMarked;
