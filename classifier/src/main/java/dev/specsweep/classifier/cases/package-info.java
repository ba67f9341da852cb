/** One run that reports many cases: how its report is read, and the row that each case gets. */
@NullMarked
package dev.specsweep.classifier.cases;

import org.jspecify.annotations.NullMarked;
