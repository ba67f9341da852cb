package dev.specsweep.sweep.cli;

import dev.specsweep.limits.Fault;
import dev.specsweep.record.log.FinishedLog;
import dev.specsweep.record.report.Profile;
import dev.specsweep.sweep.Context;
import dev.specsweep.sweep.report.ProfileText;
import dev.specsweep.sweep.report.Terminal;
import dev.specsweep.sweep.report.json.ProfileJson;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Say where the last sweep's time went, from its log.")
final class ProfileCommand implements Action {
  @Mixin ConfigOption config;
  @Mixin JsonOption json;

  @Option(
      names = "--top",
      paramLabel = "N",
      description = "How many specs and groups to list. Default: 10.")
  int top = 10;

  @Override
  public int run(Context context, Terminal terminal) {
    FinishedLog log =
        config
            .file(context)
            .finishedLogs()
            .findFirst()
            .orElseThrow(
                () ->
                    new Fault(
                        "there is no log of a finished sweep beside this config, or it is damaged; run `specsweep run` first"));
    Profile profile = Profile.of(log, Flags.positive("--top", top));
    json.print(terminal, () -> ProfileJson.of(profile), () -> ProfileText.print(terminal, profile));
    return Exit.DONE;
  }
}
