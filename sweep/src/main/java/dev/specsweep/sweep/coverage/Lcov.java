package dev.specsweep.sweep.coverage;

import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.limits.Fault;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.text.TextFiles;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** LCOV's text format, as far as lines and functions go. */
public final class Lcov {
  private Lcov() {}

  /**
   * Adds what a text says.
   *
   * @param folder the one from which relative paths start
   * @throws Fault if it is no LCOV, or is cut short
   */
  static void read(byte[] text, Path folder, long built, Counts into) {
    Counts.InFile file = null;
    boolean any = false;
    Map<String, Integer> starts = new HashMap<>();
    for (Iterator<String> lines = TextFiles.decode(text).lines().iterator(); lines.hasNext(); ) {
      String line = lines.next().strip();
      try {
        if (line.startsWith("SF:") && file == null) {
          file = into.of(OsText.resolve(folder, line.substring(3)), built);
          any = true;
        } else if (line.equals("end_of_record")) {
          file = null;
        } else if (line.startsWith("SF:") || (file == null && line.matches("(DA|FN[LA]?):.*"))) {
          throw bad(line);
        } else if (file != null && line.startsWith("DA:")) {
          String[] fields = line.substring(3).split(",", 3);
          file.note(Integer.parseInt(fields[0]), Double.parseDouble(fields[1]) != 0);
        } else if (file != null && line.startsWith("FN:")) {
          String[] fields = line.substring(3).split(",", 2);
          file.functions()
              .putIfAbsent(Integer.valueOf(fields[0]), fields[1].replaceFirst("^\\d+,", ""));
        } else if (file != null && line.startsWith("FNL:")) {
          String[] fields = line.substring(4).split(",", 3);
          starts.put(fields[0], Integer.valueOf(fields[1]));
        } else if (file != null && line.startsWith("FNA:")) {
          String[] fields = line.substring(4).split(",", 3);
          file.functions()
              .putIfAbsent(
                  Optional.ofNullable(starts.get(fields[0])).orElseThrow(() -> bad(line)),
                  fields[2]);
        } else if (file != null && !line.isEmpty() && !line.matches("(?s)#.*|[A-Z]+:.*")) {
          throw bad(line);
        }
      } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
        throw bad(line);
      }
    }
    if (!any || file != null) {
      throw new Fault(
          "the tool printed "
              + (any
                  ? "LCOV without its last end_of_record"
                  : "no LCOV, which begins with a line SF:FILE"));
    }
  }

  private static Fault bad(String line) {
    return new Fault(
        "the tool's LCOV has a line that is damaged or out of place: "
            + Escapes.escape(Escapes.clip(line, 100)));
  }

  /** A map's coverage, in which a line's count is the number of specs that reach it. */
  public static String write(CoverageMap map, Path folder) {
    StringBuilder text = new StringBuilder();
    map.sources()
        .forEach(
            (name, source) -> {
              if (source.reach().isEmpty()) {
                return;
              }
              text.append(
                  "SF:" + oneLine(OsText.of(OsText.resolve(folder, name).normalize())) + "\n");
              List<Source.Function> functions = source.functions();
              functions.forEach(
                  one -> text.append("FN:" + one.first() + "," + oneLine(one.name()) + "\n"));
              functions.forEach(
                  one ->
                      text.append(
                          "FNDA:"
                              + source.callers(one).getCardinality()
                              + ","
                              + oneLine(one.name())
                              + "\n"));
              text.append(
                  "FNF:"
                      + functions.size()
                      + "\nFNH:"
                      + (functions.size() - source.unreached().size())
                      + "\n");
              source
                  .reach()
                  .forEach(
                      (line, specs) ->
                          text.append("DA:" + line + "," + specs.getCardinality() + "\n"));
              text.append(
                  "LF:"
                      + source.reach().size()
                      + "\nLH:"
                      + source.linesReached()
                      + "\nend_of_record\n");
            });
    return text.toString();
  }

  private static String oneLine(String name) {
    return name.replaceAll("[\r\n]", " ");
  }
}
