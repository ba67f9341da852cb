package dev.specsweep.sweep.testbed.inputs;

import dev.specsweep.sweep.config.Interpreter;
import java.util.stream.Stream;

/** A kind of input. If several have changed, a refusal names the first. */
public enum InputKind {
  CONFIG("config", Reach.ANY_MACHINE),
  OVERLAY("overlay", Reach.ANY_MACHINE),
  LINKS("target of a link in the suite", Reach.ANY_MACHINE),

  /** The specs and the suite's other files. */
  SUITE("suite", Reach.ANY_MACHINE),
  CASES("cases that the files were split into", Reach.ANY_MACHINE),
  STDIN("file that suite.stdin names", Reach.ANY_MACHINE),
  REFERENCE(Interpreter.REFERENCE, Reach.ANY_MACHINE),
  SUBJECT(Interpreter.SUBJECT, Reach.ANY_MACHINE),
  SOURCES("sources", Reach.ANY_MACHINE),

  /** The record's header. Under one config, only this can change in it. */
  VERSION("reference's version", Reach.ANY_MACHINE),
  FOLDERS("content of a folder that an interpreter reads", Reach.ANY_MACHINE),

  JUDGE("judge's command", Reach.ANY_MACHINE),
  /** Its command's files, and what those name. */
  SETUP("setup", Reach.ANY_MACHINE),
  ENVIRONMENT("PATH or a passed variable", Reach.THIS_MACHINE),

  /** What lies outside the project, or is too large to read for each sweep. */
  MACHINE("content of a program or folder that the config leads to", Reach.THIS_MACHINE),
  ISOLATION("isolation", Reach.THIS_MACHINE),

  /**
   * Files that are named like logs, and the config's own folder. They change for other reasons too.
   */
  UNCERTAIN("", Reach.CACHES);

  /** Where a part must be the same. */
  enum Reach {
    ANY_MACHINE,
    THIS_MACHINE,

    /** A change refuses nothing, but no cached answer outlives it. */
    CACHES
  }

  /**
   * What messages call it. Logs and shards keep its digest under this name, so it never changes.
   */
  private final String noun;

  final Reach reach;

  InputKind(String noun, Reach reach) {
    this.noun = noun;
    this.reach = reach;
  }

  public String noun() {
    return noun;
  }

  /** The same for one subject, whose own part goes by its name unless another part does. */
  String noun(String subject) {
    return this == SUBJECT && Stream.of(values()).noneMatch(part -> part.noun.equals(subject))
        ? subject
        : noun;
  }
}
