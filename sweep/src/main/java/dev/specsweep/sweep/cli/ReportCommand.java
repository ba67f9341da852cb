package dev.specsweep.sweep.cli;

import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.limits.Fault;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.host.Caller;
import dev.specsweep.record.report.Badge;
import dev.specsweep.record.store.RecordFolder;
import dev.specsweep.record.store.StatusPage;
import dev.specsweep.record.text.TextFiles;
import dev.specsweep.sweep.command.ledger.LastSweep;
import dev.specsweep.sweep.command.ledger.RecordSource;
import dev.specsweep.sweep.config.ConfigFile;
import dev.specsweep.sweep.context.Context;
import dev.specsweep.sweep.report.Terminal;
import dev.specsweep.sweep.report.html.HtmlReport;
import dev.specsweep.sweep.report.json.RecordJson;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    footer = "specsweep report --html report.html --against main",
    description = "Write what is derived from the record: a page, a badge, or STATUS.md.")
final class ReportCommand implements Action {
  private static final String SUBJECT = "{subject}";

  @Mixin SubjectOptions subjects;
  @Mixin JsonOption json;

  @Option(
      names = "--html",
      paramLabel = "FILE",
      description = "One self-contained page, with diffs from the log and history from git.")
  @Nullable String html;

  @Option(
      names = "--against",
      paramLabel = "REV",
      description = "Show on the page what moved since this revision, or this record.")
  @Nullable String against;

  @Option(
      names = "--last",
      description = "Read the last sweep, also a check's, and not the record.")
  boolean last;

  @Option(names = "--no-source", description = "Leave the specs' source off the page.")
  boolean noSource;

  @Option(
      names = "--badge",
      paramLabel = "FILE",
      description =
          "An SVG with the share that matches. In FILE, {subject} stands for each subject's name.")
  @Nullable String badge;

  @Option(names = "--status", description = "Rewrite STATUS.md, as after a merge.")
  boolean status;

  @Override
  public int run(Context context, Terminal terminal) {
    if (html == null && badge == null && !status) {
      throw new Fault("report has nothing to write; give --html FILE, --badge FILE or --status");
    }
    if (html == null && (against != null || noSource)) {
      throw new Fault(
          "--against and --no-source are for the page; add --html FILE, or leave them out");
    }
    if (last && status) {
      throw new Fault("STATUS.md is derived from the record alone; leave --last or --status out");
    }
    Caller caller = context.caller();
    List<ConfigFile> configs = subjects.filesIfAny(context);
    Optional<ConfigFile> config = configs.stream().findFirst();
    Map<String, RecordSource.Found> records =
        last
            ? LastSweep.records(subjects.files(context), context)
            : RecordSource.read(Optional.empty(), caller, () -> configs);
    if (badge != null && records.size() > 1 && !badge.contains(SUBJECT)) {
      throw new Fault(
          "--badge: a badge is of one subject; put "
              + SUBJECT
              + " in the file's name, or give --subject");
    }
    Map<Path, String> files = new LinkedHashMap<>();
    Map<Path, String> pages = new LinkedHashMap<>();
    records.forEach(
        (subject, found) -> {
          OutputFile.named(
                  "--badge", badge == null ? null : badge.replace(SUBJECT, subject), caller, config)
              .ifPresent(
                  path -> files.put(path.normalize(), Badge.render(found.record(), subject)));
          if (status) {
            RecordFolder folder = RecordSource.folder(caller, found.config());
            if (!folder.hasStatus()) {
              throw new Fault(
                  "--status: the config has record.status = false; remove that key, or leave the flag out");
            }
            folder.requireOwnFiles();
            pages.put(
                folder.path().resolve(RecordFolder.STATUS),
                StatusPage.render(folder.on("").require()));
          }
        });
    Optional<Path> page = OutputFile.named("--html", html, caller, config);
    if (page.map(Path::normalize).filter(files::containsKey).isPresent()) {
      throw new Fault("--html and --badge name one file; give each its own");
    }
    page.ifPresent(
        path ->
            TextFiles.write(
                path,
                HtmlReport.render(
                    new HtmlReport.Request(
                        configs, records, Optional.ofNullable(against), !noSource, last),
                    context)));
    files.forEach(TextFiles::write);
    TextFiles.replace(pages);
    List<Path> written =
        Stream.of(page.stream(), files.keySet().stream(), pages.keySet().stream())
            .flatMap(paths -> paths)
            .toList();
    json.print(
        terminal,
        () -> new RecordJson.Reported(written.stream().map(OsText::of).toList()),
        () ->
            written.forEach(
                path -> terminal.say("Wrote " + Escapes.printable(caller.show(path)) + ".")));
    return Exit.DONE;
  }
}
