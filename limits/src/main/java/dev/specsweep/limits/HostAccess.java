package dev.specsweep.limits;

import java.nio.file.Path;
import java.util.List;

/**
 * What runs may do to the host.
 *
 * @param readOnly whether they can write only to their own folders and to {@code writable}, and
 *     signal only their own processes
 */
public record HostAccess(boolean readOnly, List<Path> writable) {
  public static final HostAccess FULL = new HostAccess(false, List.of());
  public static final HostAccess READ_ONLY = new HostAccess(true, List.of());
}
