/** JSON, written from records and read into them. */
@NullMarked
package dev.specsweep.record.json;

import org.jspecify.annotations.NullMarked;
