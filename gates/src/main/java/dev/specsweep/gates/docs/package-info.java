/** The gate against two sections with one title. */
@NullMarked
package dev.specsweep.gates.docs;

import org.jspecify.annotations.NullMarked;
