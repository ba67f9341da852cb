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
    SortedMap<String, Tally> groups = new TreeMap<>(OsText.BYTE_ORDER);
    for (Row row : record.rows()) {
      groups
          .computeIfAbsent(row.spec().group(), group -> new Tally())
          .add(row.judgement().verdict());
    }
    StringBuilder page = new StringBuilder(TITLE + "\n\n");
    page.append(MARK + ", which gives each spec's cause.\n\n");
    List<String> titles = new ArrayList<>(List.of("group", "specs"));
    Arrays.stream(Verdict.values()).forEach(verdict -> titles.add(verdict.name()));
    page.append(Markdown.row(titles));
    page.append("|:--").append("|--:".repeat(titles.size() - 1)).append("|\n");
    groups.forEach((group, tally) -> page.append(line(Markdown.text(group), tally)));
    return page.append(line("**total**", Tally.of(record.judgements().values()))).toString();
  }

  private static String line(String title, Tally tally) {
    List<String> cells = new ArrayList<>(List.of(title, Integer.toString(tally.total())));
    for (Verdict verdict : Verdict.values()) {
      cells.add(Integer.toString(tally.count(verdict)));
    }
    return Markdown.row(cells);
  }
}
