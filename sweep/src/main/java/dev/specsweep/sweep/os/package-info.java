/** What a sweep asks of the operating system, and the JDK does not offer. */
@NullMarked
package dev.specsweep.sweep.os;

import org.jspecify.annotations.NullMarked;
