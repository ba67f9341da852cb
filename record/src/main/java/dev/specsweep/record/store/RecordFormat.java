package dev.specsweep.record.store;

import dev.specsweep.classifier.Judgement;
import dev.specsweep.classifier.RecordVersion;
import dev.specsweep.classifier.cause.Verdict;
import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.classifier.text.Lines;
import dev.specsweep.limits.ByteSize;
import dev.specsweep.limits.Fault;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.text.TextFiles;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads and writes {@code verdicts.tsv}. */
public final class RecordFormat {

  public static final ByteSize LARGEST = ByteSize.mebibytes(256);

  private static final Pattern FIRST = Pattern.compile(Header.MAGIC + "(\\d{1,9})");
  private static final Pattern ENTRY = Pattern.compile("# ([a-z][\\w.-]*): ?(.*)", Pattern.DOTALL);
  private static final Pattern CONFLICT = Pattern.compile("(<{7}|={7}|>{7}|\\|{7})( [^\t]*)?");

  /** A record that cannot be read. */
  public static final class Damaged extends Fault {
    private static final long serialVersionUID = 1;

    private final int line;
    private final String advice;

    Damaged(String name, int line, String problem, String remedy) {
      super(name + ":" + line + ": " + problem + "; " + remedy);
      this.line = line;
      this.advice = problem + "; " + remedy;
    }

    public int line() {
      return line;
    }

    /** What is wrong, and the remedy. */
    public String advice() {
      return advice;
    }
  }

  private RecordFormat() {}

  public static String write(SweepRecord record) {
    StringBuilder out = new StringBuilder(record.header().lines());
    record.rows().forEach(row -> out.append(row.line(record.header().version())).append('\n'));
    return out.toString();
  }

  /** Whether a text sets out to be a record, of whatever version. */
  public static boolean claims(String text) {
    return text.startsWith(Header.MAGIC);
  }

  /**
   * Reads a record. Blank lines, trailing blanks and rows out of order are forgiven.
   *
   * @param name what messages call it
   * @throws Fault when the format is newer, or as {@link Damaged} when the text is not a whole
   *     record
   */
  public static SweepRecord parse(String text, String name) {
    List<String> lines = Lines.of(text).map(String::stripTrailing).toList();
    for (int i = 0; i < lines.size(); i++) {
      if (!lines.get(i).isEmpty()
          && "<=>|".indexOf(lines.get(i).charAt(0)) >= 0
          && CONFLICT.matcher(lines.get(i)).matches()) {
        throw new Damaged(
            name,
            i + 1,
            "the record holds conflict markers",
            "resolve the merge, or delete the file and sweep again");
      }
    }
    RecordVersion version = version(lines.isEmpty() ? "" : lines.get(0), name);
    List<Header.Entry> header = new ArrayList<>();
    SortedMap<SpecId, Judgement> rows = new TreeMap<>();
    Function<String, Row> reader = Row.reader(version);
    for (int i = 1; i < lines.size(); i++) {
      try {
        read(lines.get(i), version, reader, header, rows);
      } catch (IllegalArgumentException e) {
        throw damaged(name, i + 1, String.valueOf(e.getMessage()));
      }
    }
    for (String key :
        version == RecordVersion.V3 ? List.of(Header.LIMITS) : List.of(Header.LIMITS, "rules")) {
      if (header.stream()
          .noneMatch(entry -> entry.key().equals(key) || entry.key().equals(PlatformFile.KEY))) {
        throw damaged(name, header.size() + 1, "the header lacks its \"# " + key + ":\" line");
      }
    }
    return new SweepRecord(new Header(version, header), rows);
  }

  /** The format that a text's first line names, if this release knows it. */
  public static Optional<RecordVersion> versionOf(String text) {
    try {
      return Optional.of(version(Lines.at(text, 0).stripTrailing(), ""));
    } catch (Fault unknown) {
      return Optional.empty();
    }
  }

  private static RecordVersion version(String line, String name) {
    Matcher first = FIRST.matcher(line);
    int version = first.matches() ? Integer.parseInt(first.group(1)) : 0;
    if (line.contains("\0")) {
      throw new Damaged(name, 1, "the line holds zero bytes", TextFiles.UNMARKED);
    }
    if (line.contains("\r")) {
      throw new Damaged(name, 1, "the lines end in CR alone", "save the file with LF line ends");
    }
    if (version == 0) {
      throw damaged(
          name,
          1,
          "a record begins with the line \"" + Header.MAGIC + RecordVersion.NEWEST.number() + "\"");
    }
    if (version > RecordVersion.NEWEST.number()) {
      throw new Fault(
          name
              + ":1: the record has format "
              + version
              + ", newer than this release's "
              + RecordVersion.NEWEST.number()
              + "; upgrade specsweep");
    }
    return RecordVersion.of(version);
  }

  private static void read(
      String line,
      RecordVersion version,
      Function<String, Row> reader,
      List<Header.Entry> header,
      Map<SpecId, Judgement> rows) {
    for (int i = 0; i < line.length(); i++) {
      char c = line.charAt(i);
      if (c >= 0x80 && OsText.isRawByte(line.codePointBefore(i + 1))) {
        throw new IllegalArgumentException("the line is not UTF-8");
      }
      if (c < ' ' && c != '\t') {
        throw new IllegalArgumentException(
            "the line holds a control character that is not escaped");
      }
    }
    if (line.startsWith("#")) {
      Matcher entry = ENTRY.matcher(line);
      if (!entry.matches() || !rows.isEmpty()) {
        throw new IllegalArgumentException("a header line is \"# key: value\", above the rows");
      }
      header.add(new Header.Entry(entry.group(1), Escapes.unescape(entry.group(2))));
    } else if (!line.isEmpty()) {
      Row row = reader.apply(line);
      boolean hasPlaces = !row.judgement().where().isEmpty();
      if (version == RecordVersion.V1
          ? hasPlaces
          : !hasPlaces && row.judgement().verdict() == Verdict.DIFF) {
        throw new IllegalArgumentException(
            hasPlaces
                ? "a row of format 1 has at most three fields"
                : "a DIFF row lacks its places");
      }
      if (rows.put(row.spec(), row.judgement()) != null) {
        throw new IllegalArgumentException("the row is repeated: this spec has one above");
      }
    }
  }

  private static Damaged damaged(String name, int line, String problem) {
    return new Damaged(
        name,
        line,
        "damaged record: " + problem,
        "restore the file from version control, or delete it and sweep again");
  }
}
