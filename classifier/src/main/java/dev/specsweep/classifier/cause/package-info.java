/** A row's cause as a value, and the one writer and one parser of its text. */
@NullMarked
package dev.specsweep.classifier.cause;

import org.jspecify.annotations.NullMarked;
