package dev.specsweep.sweep.pool;

import dev.specsweep.classifier.Side;
import dev.specsweep.classifier.Transcript;
import dev.specsweep.limits.Outcome;
import dev.specsweep.sweep.format.Launch;
import java.time.Duration;

/** One run of one side. Its transcript has the run's own paths replaced by their names. */
public record Run(
    Side side,
    String scenario,
    Launch launch,
    Outcome outcome,
    Transcript transcript,
    Duration start,
    boolean cached) {}
