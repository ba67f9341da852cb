/**
 * What the JDK hides of the operating system: names that are not UTF-8, system calls, and facts
 * about the host.
 */
@NullMarked
package dev.specsweep.limits.os;

import org.jspecify.annotations.NullMarked;
