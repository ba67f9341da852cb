package dev.specsweep.record.log;

import dev.specsweep.limits.Ending;
import dev.specsweep.limits.Outcome;
import dev.specsweep.limits.Usage;
import dev.specsweep.record.json.OmitNull;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** How a run ended and what it used, as the log and {@code --json} give it. */
public record RunFigures(
    long cpuMs,
    long wallMs,
    long peakRssKib,
    @OmitNull @Nullable Integer exit,
    @OmitNull @Nullable String signal,
    @Nullable String bound,
    long userUs,
    long systemUs,
    long wallUs,
    long blockedMs,
    long outputBytes,
    long scratchBytes,
    @OmitNull @Nullable Integer processes) {
  public static RunFigures of(Outcome outcome) {
    Usage usage = outcome.usage();
    Ending.Status status = outcome.ending().status();
    return new RunFigures(
        usage.cpu().toMillis(),
        usage.elapsed().toMillis(),
        usage.memory().bytes() >> 10,
        status instanceof Ending.Exited exited ? exited.code() : null,
        status instanceof Ending.Signalled ? status.toString() : null,
        outcome.ending() instanceof Ending.Exceeded over ? over.bound().label() : null,
        usage.user().toNanos() / 1000,
        usage.system().toNanos() / 1000,
        usage.elapsed().toNanos() / 1000,
        usage.blocked().toMillis(),
        usage.output().bytes(),
        usage.scratch().bytes(),
        usage.processes() > 1 ? usage.processes() : null);
  }

  public Duration cpu() {
    return Duration.ofNanos(1000 * (userUs + systemUs));
  }

  public Duration elapsed() {
    return Duration.ofNanos(1000 * wallUs);
  }
}
