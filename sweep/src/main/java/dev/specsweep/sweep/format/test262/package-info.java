/** test262, whose files are judged against their front matter. */
@NullMarked
package dev.specsweep.sweep.format.test262;

import org.jspecify.annotations.NullMarked;
