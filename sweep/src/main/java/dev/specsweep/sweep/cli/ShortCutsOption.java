package dev.specsweep.sweep.cli;

import picocli.CommandLine.Option;

/** The choice to run each spec alone, on both sides. */
final class ShortCutsOption {
  @Option(
      names = "--no-cache",
      description = "Take no short cut: neither the reference's cached answers nor batches.")
  boolean none;
}
