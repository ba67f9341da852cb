package dev.specsweep.sweep.testbed.tree;

import dev.specsweep.record.files.Checksum;
import dev.specsweep.sweep.spec.Listing;
import java.nio.ByteBuffer;

/**
 * Tells a suite by its names and stamps, with no file read. Any edit of a settled suite changes the
 * result, but so does a file that is saved as it was.
 */
public final class SuiteStamps {
  private static final String MARK = "stamps:";

  private SuiteStamps() {}

  public static String of(Listing suite) {
    ByteBuffer all =
        ByteBuffer.allocate(suite.entries().size() * (Integer.BYTES + TreeIndex.STAMP_BYTES));
    suite.entries().forEach((name, stamp) -> TreeIndex.put(stamp, all.putInt(name.hashCode())));
    return MARK + Long.toHexString(Checksum.of(all.array()));
  }

  /** Whether a text came from here, and is no digest of contents. */
  public static boolean gave(String text) {
    return text.startsWith(MARK);
  }
}
