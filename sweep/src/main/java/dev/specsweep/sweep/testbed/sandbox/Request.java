package dev.specsweep.sweep.testbed.sandbox;

import dev.specsweep.classifier.cause.Channel;
import dev.specsweep.limits.Bounds;
import dev.specsweep.limits.Invocation;
import dev.specsweep.sweep.config.Interpreter;
import java.util.List;
import java.util.Map;

/**
 * One run of an interpreter, as a sandbox is asked for it.
 *
 * @param steps a command for each of the interpreter's
 * @param staged what to put in the run's staging folder, by name
 * @param files contents that lie over the tree, by their paths in it
 * @param stopsAtReport whether a sanitizer's report ends the run, though its step succeeded
 * @param keptStep the one whose output is kept though another follows it; empty for none
 * @param written the files to read when it ends
 */
public record Request(
    Interpreter by,
    List<Invocation> steps,
    Bounds bounds,
    Map<String, byte[]> staged,
    Map<String, byte[]> files,
    boolean stopsAtReport,
    String keptStep,
    List<Channel> written) {}
