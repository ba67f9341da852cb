/**
 * Makes a spec's output fit to check in: free of machine paths and secrets, printable, and short.
 */
@NullMarked
package dev.specsweep.classifier.text;

import org.jspecify.annotations.NullMarked;
