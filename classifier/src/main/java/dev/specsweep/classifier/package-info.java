/**
 * Endings and output in, a verdict and a cause out. Nothing here touches a file, a clock or a
 * process.
 */
@NullMarked
package dev.specsweep.classifier;

import org.jspecify.annotations.NullMarked;
