package dev.specsweep.sweep.pool;

import dev.specsweep.classifier.Classifier;
import dev.specsweep.sweep.config.SweepConfig;
import dev.specsweep.sweep.fixture.FixtureTree;
import dev.specsweep.sweep.format.Format;
import java.util.function.BooleanSupplier;

/** All that workers share: the settings, and what was built from them once for the sweep. */
public record Rig(
    SweepConfig config,
    Format format,
    Classifier classifier,
    Commands commands,
    Interpreters interpreters,
    FixtureTree tree,
    Sandboxes sandboxes,
    BooleanSupplier interrupted) {}
