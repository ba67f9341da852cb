/** The shape of each command's JSON. */
@NullMarked
package dev.specsweep.sweep.report.json;

import org.jspecify.annotations.NullMarked;
