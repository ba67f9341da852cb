/** A row's WHERE field: the places at which the subject is wrong, with none of its text. */
@NullMarked
package dev.specsweep.classifier.where;

import org.jspecify.annotations.NullMarked;
