package dev.specsweep.gates.perf.compare;

import static java.util.stream.Collectors.joining;

import dev.specsweep.gates.perf.measure.PerfJson;
import dev.specsweep.gates.perf.measure.Protocol;
import dev.specsweep.gates.perf.stats.Figures;
import dev.specsweep.limits.ByteSize;
import dev.specsweep.record.host.HostFacts;
import dev.specsweep.record.json.HostJson;
import dev.specsweep.record.text.Markdown;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Two builds, compared.
 *
 * @param cases the flagged ones first
 * @param size the verdict on the binary's size
 * @param sameProgram whether the measured sources differ, and both builds gave the same bytes
 */
public record Comparison(
    PerfJson.Binary base,
    PerfJson.Binary head,
    HostFacts host,
    Protocol protocol,
    List<CaseComparison> cases,
    Grade size,
    String thresholds,
    boolean sameProgram) {

  public static final String VERDICT = "VERDICT: ";

  public static final String SIZE = "(binary size)";
  private static final List<String> TITLES =
      List.of("verdict", "case", "base", "head", "change", "95% interval", "n", "note");

  private Stream<Grade> grades() {
    return Stream.concat(
        cases.stream().map(CaseComparison::grade),
        Stream.of(size).filter(grade -> grade != Grade.SAME));
  }

  public Grade worst() {
    return grades().min(Comparator.naturalOrder()).orElseThrow();
  }

  private boolean comparedACase() {
    return cases.stream().anyMatch(one -> one.base().isPresent() && one.head().isPresent());
  }

  /** New cases alone say nothing of a change, and neither does one program timed twice. */
  public Grade.Colour colour() {
    return worst().colour() == Grade.Colour.GREEN && (!comparedACase() || sameProgram)
        ? Grade.Colour.YELLOW
        : worst().colour();
  }

  /** The closing line. */
  public String verdictLine() {
    Map<Grade, Integer> counts = new EnumMap<>(Grade.class);
    grades().forEach(grade -> counts.merge(grade, 1, Integer::sum));
    return VERDICT
        + colour().label()
        + counts.entrySet().stream()
            .map(count -> count.getValue() + " " + count.getKey().label())
            .collect(joining(", ", " (", ")"))
        + (comparedACase() ? "" : ", no case was compared")
        + (sameProgram
            ? ", the sources differ and the builds do not: check that perf.build shares no cache"
            : "")
        + (protocol.smoke() ? ", a smoke run: no time was judged" : "")
        + protocol
            .slowdown()
            .map(factor -> ", with an injected slowdown of " + Figures.number(factor))
            .orElse("");
  }

  /** The titles, and a row for each case and for the binary's size. */
  public List<List<String>> table() {
    List<List<String>> rows = new ArrayList<>(cases.stream().map(CaseComparison::cells).toList());
    if (!protocol.smoke()) {
      rows.add(
          (int) cases.stream().filter(one -> one.grade().compareTo(size) <= 0).count(),
          List.of(
              size.label(),
              SIZE,
              new ByteSize(base.size()).rounded(),
              new ByteSize(head.size()).rounded(),
              Figures.change(head.size() / (double) base.size()),
              "-",
              "-",
              ""));
    }
    rows.add(0, TITLES);
    return rows;
  }

  /** What was compared, and where, as labelled lines. */
  public Map<String, String> facts() {
    Function<PerfJson.Binary, String> name =
        build ->
            build.name()
                + (build.revision() == null || build.revision().equals(build.name())
                    ? ""
                    : " (" + build.revision() + ")");
    Map<String, String> facts = new LinkedHashMap<>();
    facts.put("Base", name.apply(base));
    facts.put("Head", name.apply(head));
    facts.put("Machine", host.toString());
    facts.put(
        "Metric",
        "median "
            + protocol.metric().label()
            + " time"
            + protocol.core().map(core -> ", on core " + core).orElse(""));
    facts.put("Rules", thresholds);
    return facts;
  }

  /** The facts and the table, as Markdown. */
  public String markdown() {
    StringBuilder page = new StringBuilder();
    facts()
        .forEach(
            (label, text) ->
                page.append("- ")
                    .append(label)
                    .append(": ")
                    .append(Markdown.text(text))
                    .append('\n'));
    page.append('\n').append(Markdown.row(TITLES)).append("|:--|:--|--:|--:|--:|--:|--:|:--|\n");
    table().stream()
        .skip(1)
        .forEach(row -> page.append(Markdown.row(row.stream().map(Markdown::text).toList())));
    return page.toString();
  }

  public ComparisonJson json() {
    return new ComparisonJson(
        ComparisonJson.SCHEMA,
        colour().label(),
        base,
        head,
        size.label(),
        HostJson.of(host),
        protocol.json(),
        cases.stream().map(CaseComparison::json).toList());
  }

  public boolean passed() {
    return colour() != Grade.Colour.RED;
  }
}
