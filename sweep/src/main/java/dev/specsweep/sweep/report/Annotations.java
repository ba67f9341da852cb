package dev.specsweep.sweep.report;

import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.limits.Fault;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.programs.Git;
import dev.specsweep.record.host.Caller;
import dev.specsweep.record.text.Markdown;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * Annotations for GitHub Actions. Their text is escaped, so it can neither end one nor begin
 * another.
 */
public final class Annotations {
  /** A step's summary may have 1 MiB, and a character up to four bytes. */
  private static final int LONGEST_SUMMARY = 200_000;

  private final Terminal terminal;
  private final Path workspace;
  private final Optional<Path> summary;
  private final List<List<String>> findings = new ArrayList<>();

  public Annotations(Terminal terminal, Caller caller) {
    this.terminal = terminal;
    this.summary =
        Optional.ofNullable(caller.environment().get("GITHUB_STEP_SUMMARY"))
            .filter(name -> !name.isEmpty())
            .map(caller::resolve);
    this.workspace =
        Optional.ofNullable(caller.environment().get("GITHUB_WORKSPACE"))
            .map(caller::resolve)
            .or(() -> Git.checkoutAround(caller.folder()))
            .orElse(caller.folder());
  }

  /** Prints one. Its level is error, warning or notice. */
  public void print(String level, Path file, int line, String title, String message) {
    String name =
        OsText.of(file.startsWith(workspace) ? workspace.relativize(file.normalize()) : file);
    terminal.emit(
        "::"
            + level
            + " file="
            + property(name)
            + ",line="
            + line
            + ",title="
            + property(title)
            + "::"
            + data(message)
            + "\n");
    findings.add(List.of(level, name + ":" + line, message));
  }

  /** Adds the findings to the job's summary, since GitHub shows only ten annotations of a level. */
  public void summarise(String title) {
    StringBuilder page = new StringBuilder();
    page.append(
        findings.isEmpty()
            ? ""
            : Markdown.row(List.of("level", "file", "finding")) + "|:--|:--|:--|\n");
    findings.sort(Comparator.comparing(finding -> finding.get(0)));
    int shown = 0;
    for (; shown < findings.size() && page.length() < LONGEST_SUMMARY; shown++) {
      page.append(Markdown.row(findings.get(shown).stream().map(Markdown::text).toList()));
    }
    page.append(
        shown < findings.size()
            ? "\nThe step's log has " + (findings.size() - shown) + " more.\n\n"
            : "\n");
    summarise(title, page.toString());
  }

  /** Adds a title and some Markdown to the job's summary. */
  void summarise(String title, String body) {
    if (summary.isEmpty()) {
      return;
    }
    try {
      Files.write(
          summary.get(),
          OsText.encode("### specsweep " + title + "\n\n" + body),
          StandardOpenOption.CREATE,
          StandardOpenOption.APPEND);
    } catch (IOException e) {
      terminal.warn(String.valueOf(Fault.io("write", summary.get(), e).getMessage()));
    }
  }

  private static String data(String text) {
    return Escapes.printable(text).replace("%", "%25").replace("##[", "##\\x5b");
  }

  private static String property(String text) {
    return data(text).replace(":", "%3A").replace(",", "%2C");
  }
}
