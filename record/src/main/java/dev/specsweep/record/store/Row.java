package dev.specsweep.record.store;

import dev.specsweep.classifier.Judgement;
import dev.specsweep.classifier.RecordVersion;
import dev.specsweep.classifier.cause.Verdict;
import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.classifier.where.Where;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;

/** One spec's line of the record. */
public record Row(SpecId spec, Judgement judgement) {

  public Verdict verdict() {
    return judgement.verdict();
  }

  /** The row as a record spells it, without the line feed. */
  public String line(RecordVersion version) {
    return spec.field(version)
        + "\t"
        + judgement.verdict()
        + (judgement.isMatch() ? "" : "\t" + Escapes.field(judgement.cause().text()))
        + (judgement.where().isEmpty() ? "" : "\t" + judgement.where());
  }

  /** Whether it is a file whose run crashed, was stopped, or failed in a step before its last. */
  public boolean isUnfinishedFile() {
    return !spec.isCase()
        && judgement.compared()
        && !judgement.isMatch()
        && (judgement.verdict() != Verdict.DIFF || judgement.where().has(Where.Aspect.STEP));
  }

  /**
   * Reads a line of a record.
   *
   * @throws IllegalArgumentException saying what is wrong, without quoting the line
   */
  public static Row parse(String line, RecordVersion version) {
    String[] fields = line.split("\t", 0);
    if (fields.length < 2 || fields.length > 4 || fields[0].isEmpty()) {
      throw new IllegalArgumentException(
          "a row is a spec, a verdict, a cause and its places, with tabs between them");
    }
    String cause = fields.length >= 3 ? fields[2].stripTrailing() : "";
    if (fields[0].startsWith("\"") || cause.startsWith("\"")) {
      throw new IllegalArgumentException("a field is in quotes, as a spreadsheet saves it");
    }
    Verdict verdict = parseVerdict(fields[1].strip());
    if ((verdict == Verdict.MATCH) != cause.isEmpty()) {
      throw new IllegalArgumentException(
          cause.isEmpty() ? "a " + verdict + " row lacks its cause" : "a MATCH row has a cause");
    }
    Where where = Where.parse(fields.length == 4 ? fields[3].strip() : "");
    if (verdict == Verdict.MATCH && !where.isEmpty()) {
      throw new IllegalArgumentException("a MATCH row has places that are wrong");
    }
    return new Row(
        SpecId.parse(fields[0], version),
        Judgement.parse(verdict, Escapes.unescape(cause)).at(where));
  }

  /** Reads the lines of one record, of which thousands may differ only in their specs. */
  public static Function<String, Row> reader(RecordVersion version) {
    Map<String, Judgement> byRest = new HashMap<>();
    return line -> {
      int tab = line.indexOf('\t');
      String rest = line.substring(tab + 1);
      Judgement known = tab > 0 && line.charAt(0) != '"' ? byRest.get(rest) : null;
      if (known != null) {
        return new Row(SpecId.parse(line.substring(0, tab), version), known);
      }
      Row row = parse(line, version);
      byRest.put(rest, row.judgement);
      return row;
    };
  }

  private static Verdict parseVerdict(String name) {
    try {
      return Verdict.valueOf(name);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          "the verdict is not one of " + Arrays.toString(Verdict.values()), e);
    }
  }
}
