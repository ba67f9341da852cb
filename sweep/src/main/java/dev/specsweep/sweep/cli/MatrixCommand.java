package dev.specsweep.sweep.cli;

import dev.specsweep.limits.Fault;
import dev.specsweep.record.report.Matrix;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.sweep.command.compare.MatrixColumns;
import dev.specsweep.sweep.context.Context;
import dev.specsweep.sweep.report.MatrixText;
import dev.specsweep.sweep.report.Terminal;
import dev.specsweep.sweep.report.json.MatrixJson;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    footer = "specsweep matrix --disagree",
    description =
        "Set subjects, or any records, side by side: rates by group, tag or edition, or spec by spec.")
final class MatrixCommand implements Action {
  @Mixin SubjectOptions subjects;
  @Mixin TagOption tags;
  @Mixin PageFormatOption format;

  @Option(
      names = "--by",
      paramLabel = "WHAT",
      description = "group, tag or edition. Default: group.")
  String by = "group";

  @Option(
      names = "--depth",
      paramLabel = "N",
      description = "How many levels of groups to list. Default: as many as fit in 100 lines.")
  @Nullable Integer depth;

  @Option(names = "--specs", description = "List each spec, and not the totals.")
  boolean specs;

  @Option(names = "--disagree", description = "List only the specs on which they disagree.")
  boolean disagree;

  @Parameters(
      paramLabel = "RECORD",
      description = "A record, its folder, or a git revision. Default: the config's.")
  List<String> records = new ArrayList<>();

  @Override
  public int run(Context context, Terminal terminal) {
    PageFormatOption.Form form = format.choose();
    MatrixColumns view =
        MatrixColumns.of(
            new MatrixColumns.Request(
                records,
                tags.names,
                Flags.choice("--by", by, MatrixColumns.By.class),
                Optional.ofNullable(depth).map(levels -> Flags.positive("--depth", levels))),
            () -> subjects.filesIfAny(context),
            context);
    Matrix matrix = view.matrix();
    if (disagree && matrix.columns().size() < 2) {
      throw new Fault(
          "--disagree needs two records; name them, or give the config several [subjects.NAME]");
    }
    Optional<List<SpecId>> listed =
        specs || disagree
            ? Optional.of(
                matrix.specs().stream()
                    .filter(spec -> !disagree || matrix.isDisputed(spec))
                    .toList())
            : Optional.empty();
    switch (form) {
      case JSON -> terminal.json(MatrixJson.of(view, listed));
      case MARKDOWN ->
          terminal.emit(
              listed
                  .map(some -> MatrixText.specsInMarkdown(matrix, some))
                  .orElseGet(() -> MatrixText.totalsInMarkdown(view)));
      case TEXT ->
          listed.ifPresentOrElse(
              some -> MatrixText.printSpecs(terminal, matrix, some),
              () -> MatrixText.printTotals(terminal, view));
    }
    return Exit.DONE;
  }
}
