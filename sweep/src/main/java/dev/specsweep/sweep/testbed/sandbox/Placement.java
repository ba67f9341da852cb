package dev.specsweep.sweep.testbed.sandbox;

/** Which tree a job's runs see. Jobs of two placements never run at once. */
public enum Placement {
  /** A private view, in which writes vanish with the run. */
  PRIVATE_VIEW,
  /** The fixture tree itself, with the other workers. */
  SHARED_TREE,
  /** The worker's own copy: where there are no views, for a job that brings files of its own. */
  OWN_COPY
}
