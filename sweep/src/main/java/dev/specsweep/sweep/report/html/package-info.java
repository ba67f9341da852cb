/** The HTML report. */
@NullMarked
package dev.specsweep.sweep.report.html;

import org.jspecify.annotations.NullMarked;
