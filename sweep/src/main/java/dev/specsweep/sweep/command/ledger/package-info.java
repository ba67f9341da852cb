/** The one way to compare with a record or to write it, and where records are found. */
@NullMarked
package dev.specsweep.sweep.command.ledger;

import org.jspecify.annotations.NullMarked;
