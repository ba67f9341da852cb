package dev.specsweep.sweep.pool;

import dev.specsweep.limits.os.OsText;
import java.io.ByteArrayOutputStream;

/** Collects one stream of a run. */
public final class Capture extends ByteArrayOutputStream {
  /** The first bytes, as {@link OsText}, decoded without a copy. */
  public synchronized String text(int most) {
    return OsText.decode(buf, Math.min(count, most));
  }

  public String text() {
    return text(Integer.MAX_VALUE);
  }
}
