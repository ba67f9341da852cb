package dev.specsweep.sweep.cli;

import dev.specsweep.sweep.context.Context;
import dev.specsweep.sweep.report.Terminal;

/** A command whose options have been parsed. */
interface Action {
  /** Does the command's work, and gives its exit code. */
  int run(Context context, Terminal terminal);
}
