/** What a run says went wrong: its error line, or the summary of a fatal report. */
@NullMarked
package dev.specsweep.classifier.error;

import org.jspecify.annotations.NullMarked;
