/** What has changed since the map of coverage was made, and which specs that concerns. */
@NullMarked
package dev.specsweep.sweep.command.changes;

import org.jspecify.annotations.NullMarked;
