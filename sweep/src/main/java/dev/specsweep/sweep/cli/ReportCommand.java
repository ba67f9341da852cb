package dev.specsweep.sweep.cli;

import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.limits.Fault;
import dev.specsweep.limits.os.Caller;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.report.Badge;
import dev.specsweep.record.store.RecordFolder;
import dev.specsweep.record.store.StatusPage;
import dev.specsweep.record.store.SweepRecord;
import dev.specsweep.record.text.TextFiles;
import dev.specsweep.sweep.Context;
import dev.specsweep.sweep.command.RecordSource;
import dev.specsweep.sweep.config.ConfigFile;
import dev.specsweep.sweep.report.Terminal;
import dev.specsweep.sweep.report.html.HtmlReport;
import dev.specsweep.sweep.report.json.RecordJson;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Write what is derived from the record: a page, a badge, or STATUS.md.")
final class ReportCommand implements Action {
  @Mixin ConfigOption config;
  @Mixin JsonOption json;

  @Option(
      names = "--html",
      paramLabel = "FILE",
      description = "One self-contained page, with diffs from the log and history from git.")
  @Nullable String html;

  @Option(
      names = "--badge",
      paramLabel = "FILE",
      description = "An SVG with the share that matches.")
  @Nullable String badge;

  @Option(names = "--status", description = "Rewrite STATUS.md, as after a merge.")
  boolean status;

  @Override
  public int run(Context context, Terminal terminal) {
    if (html == null && badge == null && !status) {
      throw new Fault("report has nothing to write; give --html FILE, --badge FILE or --status");
    }
    Caller caller = context.caller();
    if (html != null
        && badge != null
        && caller.resolve(html).normalize().equals(caller.resolve(badge).normalize())) {
      throw new Fault("--html and --badge name one file; give each its own");
    }
    Optional<ConfigFile> file = config.fileIfAny(context);
    RecordFolder folder = RecordSource.folder(caller, file);
    SweepRecord record = folder.require();
    if (status) {
      folder.requireOwnStatus();
    }
    Map<Path, String> files = new LinkedHashMap<>();
    OutputFile.named("--html", html, caller, file)
        .ifPresent(path -> files.put(path, HtmlReport.render(caller, file, record)));
    OutputFile.named("--badge", badge, caller, file)
        .ifPresent(path -> files.put(path, Badge.render(record)));
    files.forEach(TextFiles::write);
    List<Path> written = new ArrayList<>(files.keySet());
    if (status) {
      written.add(folder.path().resolve(RecordFolder.STATUS));
      TextFiles.replace(written.get(written.size() - 1), StatusPage.render(record));
    }
    json.print(
        terminal,
        () -> new RecordJson.Reported(written.stream().map(OsText::of).toList()),
        () ->
            written.forEach(
                path -> terminal.say("Wrote " + Escapes.printable(caller.show(path)) + ".")));
    return Exit.DONE;
  }
}
