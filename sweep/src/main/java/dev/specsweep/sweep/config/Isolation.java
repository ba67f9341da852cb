package dev.specsweep.sweep.config;

/** How runs are kept from each other. */
public enum Isolation {
  /** Private where this host allows it, else shared. */
  AUTO,
  /** Each run has its own view of the tree and of {@code /tmp}. */
  PRIVATE,
  /** All runs use the one tree, and writes to it are undone. */
  SHARED
}
