package dev.specsweep.sweep.cli;

import picocli.CommandLine.Command;

/** The parent of the performance gates, which only names them. */
@Command(
    footer = "specsweep perf compare main",
    description =
        "Did a change make the interpreter slower? Budgets, comparisons, receipts and assessments.",
    synopsisSubcommandLabel = "COMMAND",
    subcommands = {
      PerfRunCommand.class,
      PerfBudgetCommand.class,
      PerfCompareCommand.class,
      PerfSelftestCommand.class,
      PerfAssessCommand.class
    })
final class PerfCommand {}
