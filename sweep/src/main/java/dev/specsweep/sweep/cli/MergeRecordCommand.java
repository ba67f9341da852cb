package dev.specsweep.sweep.cli;

import static java.util.stream.Collectors.joining;

import dev.specsweep.record.diff.RecordMerge;
import dev.specsweep.record.store.RecordFolder;
import dev.specsweep.record.store.RecordFormat;
import dev.specsweep.record.store.SpecDigests;
import dev.specsweep.record.store.StatusPage;
import dev.specsweep.record.text.TextFiles;
import dev.specsweep.sweep.context.Context;
import dev.specsweep.sweep.report.Terminal;
import dev.specsweep.sweep.report.json.RecordJson;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    footer = "specsweep merge-record base.tsv ours.tsv theirs.tsv",
    description =
        "A git merge driver: merge two records row by row, into OURS. Exits 1 on a conflict.")
final class MergeRecordCommand implements Action {
  private static final int CONFLICTS_NAMED = 10;

  @Mixin JsonOption json;

  @Parameters(index = "0", paramLabel = "BASE", description = "The common ancestor, git's %%O.")
  String base = "";

  @Parameters(index = "1", paramLabel = "OURS", description = "This branch's record, git's %%A.")
  String ours = "";

  @Parameters(index = "2", paramLabel = "THEIRS", description = "The other branch's, git's %%B.")
  String theirs = "";

  @Override
  public int run(Context context, Terminal terminal) {
    Function<String, String> read =
        name -> TextFiles.read(context.caller().resolve(name), name, RecordFormat.LARGEST);
    String ourText = read.apply(ours);
    if (ourText.startsWith(StatusPage.TITLE)) {
      // The page is derived, and git gives a driver no sight of the merged record.
      terminal.tell(
          "specsweep: kept this branch's "
              + RecordFolder.STATUS
              + "; after the merge, run `specsweep report --status`");
      json.print(terminal, () -> new RecordJson.Merged(true, List.of()), () -> {});
      return Exit.DONE;
    }
    String baseText = read.apply(base);
    if (SpecDigests.claims(ourText)) {
      SpecDigests merged =
          SpecDigests.merge(
              baseText.isEmpty() ? SpecDigests.NONE : SpecDigests.parse(baseText, base),
              SpecDigests.parse(ourText, ours),
              SpecDigests.parse(read.apply(theirs), theirs));
      TextFiles.replace(context.caller().resolve(ours), merged.text());
      json.print(terminal, () -> new RecordJson.Merged(true, List.of()), () -> {});
      return Exit.DONE;
    }

    RecordMerge merge =
        RecordMerge.of(
            baseText.isEmpty() ? Optional.empty() : Optional.of(RecordFormat.parse(baseText, base)),
            RecordFormat.parse(ourText, ours),
            RecordFormat.parse(read.apply(theirs), theirs));
    TextFiles.replace(context.caller().resolve(ours), merge.text());
    List<String> conflicts = merge.conflicts();
    json.print(
        terminal,
        () -> new RecordJson.Merged(conflicts.isEmpty(), conflicts),
        () -> {
          if (!conflicts.isEmpty()) {
            terminal.say(
                "The branches disagree on "
                    + conflicts.stream().limit(CONFLICTS_NAMED).collect(joining(", "))
                    + (conflicts.size() > CONFLICTS_NAMED ? " and more" : "")
                    + "; take either record, and run `specsweep run` on the merged code.");
          }
        });
    return Exit.of(conflicts.isEmpty());
  }
}
