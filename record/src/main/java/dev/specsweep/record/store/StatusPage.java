package dev.specsweep.record.store;

import dev.specsweep.classifier.cause.Verdict;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.text.Markdown;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** {@code STATUS.md}: a table of the record's groups, derived from the record alone. */
public final class StatusPage {
  public static final String TITLE = "# Conformance status";

  static final String MARK = "specsweep derives this page from `verdicts.tsv`";

  private StatusPage() {}

  public static String render(SweepRecord record) {
    StringBuilder page =
        new StringBuilder(TITLE + "\n\n" + MARK + ", which gives each spec's cause.\n");
    boolean hasCases = record.hasCases();
    if (!hasCases || Tally.of(record.judgements(), false).total() > 0) {
      table(page, record, false, hasCases ? "files" : "specs");
    }
    if (hasCases) {
      table(page, record, true, "cases");
    }
    return page.toString();
  }

  private static void table(StringBuilder page, SweepRecord record, boolean ofCases, String noun) {
    SortedMap<String, Tally> groups = new TreeMap<>(OsText.BYTE_ORDER);
    record
        .judgements()
        .forEach(
            (spec, row) -> {
              if (spec.isCase() == ofCases) {
                groups.computeIfAbsent(spec.group(), group -> new Tally()).add(row.verdict());
              }
            });
    List<String> titles = new ArrayList<>(List.of("group", noun));
    Arrays.stream(Verdict.values()).forEach(verdict -> titles.add(verdict.name()));
    page.append('\n').append(Markdown.row(titles));
    page.append("|:--").append("|--:".repeat(titles.size() - 1)).append("|\n");
    groups.forEach((group, tally) -> page.append(line(Markdown.text(group), tally)));
    page.append(line("**total**", Tally.of(record.judgements(), ofCases)));
  }

  private static String line(String title, Tally tally) {
    List<String> cells = new ArrayList<>(List.of(title, Integer.toString(tally.total())));
    for (Verdict verdict : Verdict.values()) {
      cells.add(Integer.toString(tally.count(verdict)));
    }
    return Markdown.row(cells);
  }
}
