/** Text files, and text that must stay text in Markdown. */
@NullMarked
package dev.specsweep.record.text;

import org.jspecify.annotations.NullMarked;
