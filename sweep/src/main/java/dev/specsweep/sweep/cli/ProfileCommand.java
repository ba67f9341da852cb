package dev.specsweep.sweep.cli;

import dev.specsweep.record.report.Profile;
import dev.specsweep.record.store.SweepRecord;
import dev.specsweep.record.store.Tally;
import dev.specsweep.sweep.command.ledger.LastSweep;
import dev.specsweep.sweep.config.ConfigFile;
import dev.specsweep.sweep.context.Context;
import dev.specsweep.sweep.project.BySubject;
import dev.specsweep.sweep.report.ProfileText;
import dev.specsweep.sweep.report.Terminal;
import dev.specsweep.sweep.report.json.ProfileJson;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    footer = "specsweep profile --top 5",
    description = "Say where the last sweep's time went, from its log.")
final class ProfileCommand implements Action {
  @Mixin SubjectOptions subjects;
  @Mixin JsonOption json;

  @Option(
      names = "--top",
      paramLabel = "N",
      description = "How many specs and groups to list. Default: 10.")
  int top = 10;

  @Override
  public int run(Context context, Terminal terminal) {
    List<ConfigFile> files = subjects.files(context);
    Profile profile =
        Profile.of(
            LastSweep.logs(files, ""),
            BySubject.index(files, ConfigFile::subject).keySet(),
            Flags.positive("--top", top));
    Map<String, String> proposal = profile.limits().proposal();
    Map<String, String> limits =
        proposal.isEmpty() || isOfTheWholeSuite(profile, files) ? proposal : Map.of();
    json.print(
        terminal,
        () -> ProfileJson.of(profile, limits),
        () -> ProfileText.print(terminal, profile, limits));
    return Exit.DONE;
  }

  /** Part of the suite cannot tell what limits the rest needs. */
  private static boolean isOfTheWholeSuite(Profile profile, List<ConfigFile> files) {
    return files.size() == files.get(0).subjects().size()
        && files.stream()
            .allMatch(
                file ->
                    Tally.of(SweepRecord.rowsOf(file.record().read()), false).total()
                        <= profile.files());
  }
}
