package dev.specsweep.sweep.cli;

import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.report.Json;
import dev.specsweep.record.report.StatusPage;
import dev.specsweep.record.store.RecordFolder;
import dev.specsweep.record.store.TextFiles;
import dev.specsweep.sweep.engine.Context;
import dev.specsweep.sweep.engine.RecordSource;
import dev.specsweep.sweep.view.Terminal;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Write what is derived from the record.")
final class ReportCommand implements Action {
  @Mixin ConfigOption config;
  @Mixin JsonOption json;

  @Option(names = "--status", required = true, description = "Rewrite STATUS.md, as after a merge.")
  boolean status;

  @Override
  public int run(Context context, Terminal terminal) {
    RecordFolder record = RecordSource.folder(context.caller(), config.fileIfAny(context.caller()));
    Path page = record.path().resolve(RecordFolder.STATUS);
    TextFiles.replace(page, StatusPage.render(record.require()));
    json.print(
        terminal,
        () -> Json.object("written", List.of(OsText.of(page))),
        () -> terminal.say("Wrote " + Escapes.printable(context.caller().show(page)) + "."));
    return Exit.DONE;
  }
}
