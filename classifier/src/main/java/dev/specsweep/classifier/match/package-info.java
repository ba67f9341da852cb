/** Holds output against wanted text under rules that are looser than equal bytes. */
@NullMarked
package dev.specsweep.classifier.match;

import org.jspecify.annotations.NullMarked;
