package dev.specsweep.sweep.project;

import dev.specsweep.sweep.spec.Selection;

/** One subject's project, and the specs that a command is about for it. */
public record Target(Project project, Selection selection) {}
