/** Digests, checksums and locks of files. */
@NullMarked
package dev.specsweep.record.files;

import org.jspecify.annotations.NullMarked;
