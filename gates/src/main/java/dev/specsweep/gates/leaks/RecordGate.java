package dev.specsweep.gates.leaks;

import dev.specsweep.classifier.Judgement;
import dev.specsweep.classifier.RecordVersion;
import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.classifier.text.LeakRules;
import dev.specsweep.classifier.text.Lines;
import dev.specsweep.classifier.text.Redactor;
import dev.specsweep.gates.GateResult;
import dev.specsweep.gates.Input;
import dev.specsweep.gates.Violation;
import dev.specsweep.limits.Fault;
import dev.specsweep.record.store.PlatformFile;
import dev.specsweep.record.store.RecordFolder;
import dev.specsweep.record.store.RecordFormat;
import dev.specsweep.record.store.Row;
import dev.specsweep.record.store.SpecDigests;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.record.store.StatusPage;
import dev.specsweep.record.store.SweepRecord;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Refuses files that leak, and records that are not as a sweep would write them. */
public final class RecordGate {
  /** The longest line of a file that is not a record. */
  public static final int LONGEST_LINE = 1000;

  private static final int LONGEST_PATH = 4096;
  private static final String REWRITE = "run `specsweep report --status`";

  private static final Pattern ABSOLUTE = Pattern.compile("/|[A-Za-z]:[\\\\/]");

  private final LeakRules rules;
  private final Map<String, List<LeakRules.Leak>> leaksByCause = new HashMap<>();
  private final Set<Violation> violations = new LinkedHashSet<>();

  /** A gate for one check. */
  public RecordGate(LeakRules rules) {
    this.rules = rules;
  }

  /** Checks the files of a record's folder that must have a status page beside each record. */
  public GateResult checkFolder(List<Input> files) {
    for (Input file : files) {
      if (file.fileName().equals(RecordFolder.VERDICTS)
          && Files.notExists(file.sibling(RecordFolder.STATUS).path())) {
        refuse(file.sibling(RecordFolder.STATUS), 1, "status", "the page is missing; " + REWRITE);
      }
    }
    return check(files);
  }

  /** Checks files. A record's status page is held against it if either of the two is among them. */
  public GateResult check(List<Input> files) {
    for (Input file : files) {
      String text = file.read(RecordFormat.LARGEST);
      if (RecordFormat.claims(text) || file.fileName().equals(RecordFolder.VERDICTS)) {
        checkRecord(file, text);
      } else if (SpecDigests.claims(text)) {
        checkDigests(file, text);
      } else if (!file.fileName().equals(RecordFolder.STATUS) || !agreesWithItsRecord(file)) {
        checkLines(file, text);
      }
    }
    return new GateResult("record", files.size(), List.copyOf(violations));
  }

  private void checkRecord(Input file, String text) {
    int number = 0;
    SpecId previous = new SpecId("");
    RecordVersion version = RecordFormat.versionOf(text).orElse(RecordVersion.NEWEST);
    Function<String, Row> reader = Row.reader(version);
    for (String line : Lines.of(text).toList()) {
      number++;
      Optional<Row> row = row(line, reader);
      if (row.isPresent()) {
        checkRow(file, number, row.get(), previous);
        previous = row.get().spec();
      } else {
        checkLine(file, number, line);
      }
    }
    Input status = file.sibling(RecordFolder.STATUS);
    Optional<SweepRecord> record = parse(file, text);
    if (record.filter(it -> it.judgements().isEmpty() && !PlatformFile.isOne(it)).isPresent()
        && violations.isEmpty()) {
      throw new Fault(
          file.name() + " has no rows, so there is nothing to check; run `specsweep run`");
    }
    if (record.isPresent()
        && file.fileName().equals(RecordFolder.VERDICTS)
        && Files.exists(status.path())) {
      agrees(status, record.get());
    }
  }

  private void checkDigests(Input file, String text) {
    try {
      SpecDigests.parse(text, file.name());
    } catch (RecordFormat.Damaged damage) {
      refuse(file, damage.line(), "format", damage.advice());
      return;
    }
    List<String> lines = Lines.of(text).toList();
    for (int i = 0; i < lines.size(); i++) {
      if (!lines.get(i).isBlank() && !lines.get(i).startsWith("#")) {
        SpecId spec = SpecId.parse(lines.get(i).split("\t", 2)[0], RecordVersion.NEWEST);
        checkRow(file, i + 1, new Row(spec, Judgement.MATCH), spec);
      }
    }
  }

  private static Optional<Row> row(String line, Function<String, Row> reader) {
    try {
      return line.startsWith("#")
          ? Optional.empty()
          : Optional.of(reader.apply(line.stripTrailing()));
    } catch (IllegalArgumentException e) {
      return Optional.empty();
    }
  }

  private Optional<SweepRecord> parse(Input file, String text) {
    try {
      return Optional.of(RecordFormat.parse(text, file.name()));
    } catch (RecordFormat.Damaged damage) {
      refuse(file, damage.line(), "format", damage.advice());
      return Optional.empty();
    }
  }

  private void checkRow(Input file, int number, Row row, SpecId previous) {
    if (row.spec().compareTo(previous) < 0) {
      refuse(file, number, "order", "the row is out of order; `specsweep run` sorts the rows");
    }
    String cause = row.judgement().cause().text();
    if (Escapes.width(cause) > Redactor.LONGEST_CAUSE
        || row.spec().file().length() > LONGEST_PATH) {
      refuse(
          file,
          number,
          "length",
          "the row is too long, as a cause has at most "
              + Redactor.LONGEST_CAUSE
              + " characters; sweep again");
    }
    // A relative name is the suite's own, whatever its folders are called and whatever it spells.
    report(
        file,
        number,
        rules.find(row.spec().file()).stream()
            .filter(
                leak ->
                    ABSOLUTE.matcher(row.spec().file()).lookingAt()
                        || leak.kind() == LeakRules.Kind.DENIED
                        || isBareToken(leak, row.spec().file()))
            .toList());
    report(file, number, leaksByCause.computeIfAbsent(cause, rules::find));
    report(file, number, rules.find(row.spec().caseName()));
  }

  private static boolean isBareToken(LeakRules.Leak leak, String text) {
    return leak.kind() == LeakRules.Kind.TOKEN
        && text.substring(leak.start(), leak.end()).matches("[\\w.-]+");
  }

  private boolean agreesWithItsRecord(Input status) {
    Input verdicts = status.sibling(RecordFolder.VERDICTS);
    return Files.exists(verdicts.path())
        && parse(verdicts, verdicts.read(RecordFormat.LARGEST))
            .filter(record -> agrees(status, record))
            .isPresent();
  }

  private boolean agrees(Input status, SweepRecord record) {
    String[] wanted = Lines.of(StatusPage.render(record)).toArray(String[]::new);
    String[] found =
        Lines.of(status.read(RecordFormat.LARGEST).stripTrailing()).toArray(String[]::new);
    int line = Arrays.mismatch(wanted, found);
    if (line >= 0) {
      refuse(
          status,
          line + 1,
          "status",
          "the page disagrees with " + RecordFolder.VERDICTS + "; " + REWRITE);
    }
    return line < 0;
  }

  private void checkLines(Input file, String text) {
    Set<String> variables = new HashSet<>();
    int dumpStart = 0;
    int number = 0;
    for (String line : Lines.of(text).toList()) {
      checkLine(file, ++number, line);
      Optional<String> variable = LeakRules.variableSetBy(line).filter(name -> !rules.allows(line));
      if (variable.isPresent()) {
        dumpStart = variables.isEmpty() ? number : dumpStart;
        variables.add(variable.get());
        if (LeakRules.isDump(variables)) {
          report(file, dumpStart, LeakRules.Kind.ENVIRONMENT);
        }
      } else if (!line.matches("[\\w\"' ]{1,80}+[=:].*")) { // A dump has names in lower case too.
        variables.clear();
      }
    }
  }

  private void checkLine(Input file, int number, String line) {
    if (line.codePointCount(0, line.length()) > LONGEST_LINE) {
      refuse(
          file,
          number,
          "length",
          "the line is over "
              + LONGEST_LINE
              + " characters; keep output out of the record's folder");
    }
    report(file, number, rules.find(line));
  }

  private void report(Input file, int number, List<LeakRules.Leak> leaks) {
    leaks.forEach(leak -> report(file, number, leak.kind()));
  }

  private void report(Input file, int number, LeakRules.Kind kind) {
    String remedy =
        switch (kind) {
          case TOKEN -> "remove and revoke it, or if it is none add it to gate.record.allow";
          case DENIED -> "remove it; in a cause, a new sweep masks it";
          case PATH, ENVIRONMENT -> "remove it, or if it is harmless add it to gate.record.allow";
        };
    refuse(
        file,
        number,
        kind.name().toLowerCase(Locale.ROOT),
        "the line holds " + kind.description() + "; " + remedy);
  }

  private void refuse(Input file, int line, String rule, String message) {
    violations.add(new Violation(file, line, rule, message));
  }
}
