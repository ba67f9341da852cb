/** The record that users check in: its rows, its format, and how it is replaced on disk. */
@NullMarked
package dev.specsweep.record.store;

import org.jspecify.annotations.NullMarked;
