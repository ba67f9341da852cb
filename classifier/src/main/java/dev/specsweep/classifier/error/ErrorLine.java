package dev.specsweep.classifier.error;

import dev.specsweep.classifier.text.Lines;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds the line that names the error, among banners, warnings, stack traces and source excerpts.
 */
public final class ErrorLine {
  /** How many lines are read at each end of a long stream, and how much of each is searched. */
  private static final int LINES = 200;

  private static final int WIDTH = 600;
  private static final int SHORTEST_TAIL = 16;

  public static final String TRACEBACK = "Traceback (most recent call last):";
  private static final Pattern CARETS = Pattern.compile("[\\s|]*+[~-]*+\\^[\\^~-]*+\\s*+");

  private static final Pattern NAMES_AN_ERROR =
      Pattern.compile(
          "(?:Error|Exception)\\b|(?i:\\b(?:error(?:\\[\\w+])?:|(?:syntax|parse|runtime|internal|type) error|fatal|panic|assertion|uncaught|unhandled|undefined reference))");

  private static final Pattern NAMES_NO_ERROR =
      Pattern.compile(
          String.join(
              "|",
              // Rules, source excerpts, and lines that only say where.
              "^[^\\p{L}\\p{N}]*+$",
              "^>? *+\\d++ +\\|",
              "^> *+\\d++ ",
              "^\\S++(?<=\\d)(?<=:\\d{1,9})$",
              "^File \".*, line \\d",
              ": --> ",
              "^#\\d++ ",
              "(?i:\\bin (?:function|file included from|member function|instantiation of)\\b.*[:,]$)",
              "^In \\S+:$",
              ": line \\d++: `.*'$",
              // The titles of traces.
              "(?i:^(?:stack |back)?trace(?:back)?(?: \\(most recent call last\\))?:?$)",
              // Warnings and remarks.
              "(?i:(?:^|: |\\) |^\\[|^PHP )(?:\\w*warning|warn|note|notice|info|debug|hint|deprecated)(?::|]| ?\\[))",
              "^\\(Use `node ",
              "\\) malloc: (?:nano zone abandoned|\\*{3} set a breakpoint)|\\) MallocStackLogging: ",
              "^objc\\[\\d++]: Class \\S++ is implemented in both ",
              // Banners.
              "^(?:Welcome|Copyright|Picked up|==\\d++==)",
              "^[^:]{1,40} v?\\d++\\.\\d++[\\w.+-]*+(?: +(?:[(\\[]|Copyright|--).*)?$"));

  private final String spec;
  private final IntUnaryOperator lineInFile;

  /** A place in the spec, as in "x.rb:3:in 'f': ", " at x.pl line 3." and "x.sh: 3: ". */
  private final Pattern place;

  /**
   * A finder for the runs of a spec, which their output calls by this path. The spec may be only
   * part of its file.
   */
  public ErrorLine(String spec, IntUnaryOperator lineInFile) {
    this.spec = spec;
    this.lineInFile = lineInFile;
    this.place =
        Pattern.compile(
            "(?: (?:at|in) )?"
                + Pattern.quote(spec)
                + "(?::|: |:? line | on line |\",? line )(\\d{1,9})(?::\\d++)?(?::in .*?(?=: ))?(?:: *+|\\.$)?");
  }

  /** The error line of stderr, less the spec's own path; empty if there is none. */
  public String in(String stderr) {
    List<String> lines = withoutSurvived(ends(stderr)).stream().map(this::withWholePath).toList();
    int traceback = lines.lastIndexOf(TRACEBACK);
    Optional<String> line =
        traceback >= 0
            ? lines.stream().skip(traceback + 1L).filter(it -> it.matches("(?s)\\S.*")).findFirst()
            : choose(candidates(lines));
    return line.or(() -> indented(lines)).map(it -> tidy(it, lines, traceback >= 0)).orElse("");
  }

  /**
   * The line of the spec that some output names: the innermost of a traceback, and else the first.
   */
  public Optional<Integer> lineIn(String output) {
    List<String> lines = ends(output);
    return numberIn(lines, lines.contains(TRACEBACK))
        .map(Integer::parseInt)
        .map(lineInFile::applyAsInt);
  }

  private Optional<String> numberIn(List<String> lines, boolean innermostLast) {
    Stream<String> numbers =
        lines.stream().map(place::matcher).filter(Matcher::find).map(match -> match.group(1));
    return innermostLast ? numbers.reduce((first, second) -> second) : numbers.findFirst();
  }

  /** Lua keeps only the end of a long path. */
  private String withWholePath(String line) {
    int dots = line.indexOf("...");
    int colon = dots < 0 ? -1 : line.indexOf(':', dots);
    return colon > dots + SHORTEST_TAIL && spec.endsWith(line.substring(dots + 3, colon))
        ? line.substring(0, dots) + spec + line.substring(colon)
        : line;
  }

  /** The lines less the errors that the run is known to have survived. */
  private static List<String> withoutSurvived(List<String> lines) {
    List<String> kept = new ArrayList<>();
    boolean endedByNode = !lines.isEmpty() && lines.get(lines.size() - 1).startsWith("Node.js v");
    for (int i = 0; i < lines.size(); i++) {
      String line = lines.get(i);
      if (line.startsWith("Exception ignored ")
          && i + 1 < lines.size()
          && lines.get(i + 1).equals(TRACEBACK)) {
        i += 2;
        while (i < lines.size() && lines.get(i).startsWith(" ")) {
          i++;
        }
      } else if (line.endsWith("(report_on_exception is true):") && i + 2 < lines.size()) {
        i++;
      } else if (line.endsWith("+ Exception Group " + TRACEBACK)) {
        kept.add(TRACEBACK);
        while (i + 1 < lines.size() && lines.get(i + 1).startsWith("  | ")) {
          kept.add(lines.get(++i).substring(4));
        }
      } else {
        // Node points at the source of the error that ends it, and of no other.
        if (endedByNode && CARETS.matcher(line).matches()) {
          kept.subList(0, Math.max(0, kept.size() - 2)).clear();
        }
        kept.add(line);
      }
    }
    return kept.isEmpty() ? lines : kept;
  }

  /**
   * For an interpreter that prints its errors on stdout: the last line that plainly is one, and was
   * not wanted.
   */
  public String inOutput(String stdout, String wanted) {
    return candidates(ends(stdout)).stream()
        .filter(line -> found(NAMES_AN_ERROR, line) && !wanted.contains(line))
        .reduce((first, second) -> second)
        .map(line -> tidy(line, List.of(), false))
        .orElse("");
  }

  private static List<String> ends(String text) {
    long count = Lines.count(text);
    if (count <= 2 * LINES) {
      return Lines.of(text).toList();
    }
    return Stream.concat(Lines.of(text).limit(LINES), Lines.of(text).skip(count - LINES)).toList();
  }

  private static boolean found(Pattern pattern, String line) {
    return pattern.matcher(line).region(0, Math.min(WIDTH, line.length())).find();
  }

  /** Indented lines are frames or excerpts, and so is a line that carets point into. */
  private static List<String> candidates(List<String> lines) {
    List<String> candidates = new ArrayList<>();
    for (int i = 0; i < lines.size(); i++) {
      String line = Colours.without(lines.get(i));
      boolean pointedAt = i + 1 < lines.size() && CARETS.matcher(lines.get(i + 1)).matches();
      if (!line.isEmpty()
          && !Character.isWhitespace(line.charAt(0))
          && !pointedAt
          && !found(NAMES_NO_ERROR, line)) {
        candidates.add(line);
      }
    }
    return candidates;
  }

  /**
   * Of several messages about the spec that do not call themselves errors, the last is what ended
   * it.
   */
  private Optional<String> choose(List<String> candidates) {
    List<String> placed = candidates.stream().filter(line -> found(place, line)).toList();
    List<String> best = placed.isEmpty() ? candidates : placed;
    return best.stream()
        .filter(line -> found(NAMES_AN_ERROR, line.replace(spec, "")))
        .findFirst()
        .or(
            () ->
                placed.isEmpty()
                    ? best.stream().findFirst()
                    : Optional.of(best.get(best.size() - 1)));
  }

  /** Some interpreters indent all that they say. */
  private Optional<String> indented(List<String> lines) {
    return choose(candidates(lines.stream().map(String::strip).toList()));
  }

  /**
   * The spec's path goes. Its line, unless it is the first, goes to the end, so that an earlier
   * death is another row.
   */
  private String tidy(String line, List<String> all, boolean innermostLast) {
    Matcher own = place.matcher(line);
    String text = line;
    Optional<String> number = numberIn(all, innermostLast);
    if (own.find()) {
      String before = line.substring(0, own.start());
      boolean programName = before.matches("\\S+: ") && !found(NAMES_AN_ERROR, before);
      text = (programName ? "" : before) + line.substring(own.end()).replaceFirst("^\\^ ", "");
      number = Optional.of(own.group(1));
    }
    // A guess at what was meant depends on the spec, and would split one bug into many causes.
    return (MacWording.errorLine(text).replaceFirst("(?i)[.;] did you mean\\b.*", "").strip()
            + number
                .map(it -> lineInFile.applyAsInt(Integer.parseInt(it)))
                .filter(it -> it != 1)
                .map(it -> " (line " + it + ")")
                .filter(suffix -> !line.endsWith(suffix))
                .orElse(""))
        .strip();
  }
}
