package dev.specsweep.sweep.cache;

import dev.specsweep.classifier.Transcript;
import dev.specsweep.limits.ByteSize;
import dev.specsweep.limits.Ending;
import dev.specsweep.limits.Outcome;
import dev.specsweep.limits.Usage;
import dev.specsweep.limits.os.OsText;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** What a reference's run gave, in a form that can be stored. */
public record CachedRun(Outcome outcome, Transcript transcript) {
  /**
   * Only what the reference itself did is an answer: a bound or a kill may not recur. Files are not
   * stored.
   */
  public boolean isStorable() {
    return transcript.files().isEmpty()
        && outcome.ending() instanceof Ending.Status status
        && !(status instanceof Ending.Signalled signal && signal.isKill());
  }

  int size() {
    return transcript.stdout().length() + transcript.stderr().length();
  }

  byte[] encode() {
    byte[] stdout = OsText.encode(transcript.stdout());
    // No step's name holds a line feed.
    byte[] stderr = OsText.encode(transcript.failedStep() + "\n" + transcript.stderr());
    ByteBuffer bytes = ByteBuffer.allocate(9 * Long.BYTES + stdout.length + stderr.length);
    Usage usage = outcome.usage();
    bytes.putLong(
        outcome.ending() instanceof Ending.Signalled signal
            ? -signal.number()
            : outcome.ending().status().shellCode());
    Stream.of(usage.user(), usage.system(), usage.elapsed(), usage.blocked())
        .forEach(time -> bytes.putLong(time.toNanos()));
    Stream.of(usage.memory(), usage.output(), usage.scratch())
        .forEach(size -> bytes.putLong(size.bytes()));
    return bytes.putLong(stdout.length).put(stdout).put(stderr).array();
  }

  static CachedRun decode(byte[] stored) {
    ByteBuffer bytes = ByteBuffer.wrap(stored);
    int status = (int) bytes.getLong();
    Ending ending = status < 0 ? new Ending.Signalled(-status) : new Ending.Exited(status);
    Supplier<Duration> time = () -> Duration.ofNanos(bytes.getLong());
    Supplier<ByteSize> size = () -> new ByteSize(bytes.getLong());
    Usage usage =
        new Usage(
            time.get(),
            time.get(),
            time.get(),
            time.get(),
            Duration.ZERO,
            size.get(),
            size.get(),
            size.get());
    byte[] stdout = new byte[(int) bytes.getLong()];
    byte[] stderr = new byte[bytes.get(stdout).remaining()];
    bytes.get(stderr);
    String[] stepAndStderr = OsText.decode(stderr).split("\n", 2);
    return new CachedRun(
        new Outcome(ending, usage),
        new Transcript(ending, OsText.decode(stdout), stepAndStderr[1], stepAndStderr[0]));
  }
}
