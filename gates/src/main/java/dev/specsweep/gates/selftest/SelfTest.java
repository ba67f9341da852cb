package dev.specsweep.gates.selftest;

import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.classifier.text.LeakRules;
import dev.specsweep.classifier.text.Lines;
import dev.specsweep.gates.Input;
import dev.specsweep.gates.Violation;
import dev.specsweep.gates.docs.DocsGate;
import dev.specsweep.gates.leaks.RecordGate;
import dev.specsweep.limits.Fault;
import dev.specsweep.limits.Folders;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.store.RecordFolder;
import dev.specsweep.record.store.RecordFormat;
import dev.specsweep.record.store.StatusPage;
import dev.specsweep.record.text.TextFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** Shows that the gates can fail: it poisons copies of real inputs, one poison at a time. */
public final class SelfTest implements AutoCloseable {
  /** One poison, and whether its gate refused it. */
  public record Trial(String gate, String poison, String file, boolean fired) {}

  private final Path folder;
  private int copies;

  /** Makes the folder for the copies, which goes when this is closed. */
  public SelfTest() {
    try {
      folder = Files.createTempDirectory("gate-selftest");
    } catch (IOException e) {
      throw Fault.io("make a folder in", Path.of(System.getProperty("java.io.tmpdir")), e);
    }
  }

  /** Doubles a section of a document. */
  public Trial docs(DocsGate.Document real) {
    String poisoned =
        "# A planted section\n\nA *planted*  SECTION\n===\n\n" + real.file().read(DocsGate.LARGEST);
    Input copy = copy(real.file(), poisoned);
    List<Violation> found =
        DocsGate.check(List.of(new DocsGate.Document(copy, real.scope()))).violations();
    return new Trial(
        "docs",
        "a doubled section",
        real.file().name(),
        found.stream().anyMatch(violation -> violation.line() == 3));
  }

  /** Plants each kind of leak in a file and, if it is a record, each kind of disorder. */
  public List<Trial> record(Input real, LeakRules rules) {
    String text = real.read(RecordFormat.LARGEST);
    boolean isRecord = RecordFormat.claims(text);
    // The last code point sorts after any real spec, so that a row is refused only for its poison.
    String last = Character.toString(Character.MAX_CODE_POINT);
    String before = text.endsWith("\n") ? text : text + "\n";
    UnaryOperator<String> plant =
        leak -> before + (isRecord ? last + "\tCRASH\t" : "") + leak + "\n";
    List<Poison> poisons =
        new ArrayList<>(
            List.of(
                new Poison("a home folder", "path", plant.apply("in /home/planted/file")),
                new Poison(
                    "a Windows temp folder",
                    "path",
                    plant.apply(Escapes.escape("in C:\\Windows\\Temp\\planted"))),
                new Poison(
                    "an environment dump",
                    "environment",
                    plant.apply("USER=planted SHELL=sh TERM=dumb")),
                new Poison("a token", "token", plant.apply("ghp_" + "0".repeat(36))),
                new Poison(
                    "an over-long row",
                    "length",
                    plant.apply("x".repeat(RecordGate.LONGEST_LINE + 1)))));
    rules.folders().keySet().stream()
        .findFirst()
        .ifPresent(
            own ->
                poisons.add(
                    new Poison(
                        "this checkout's path",
                        "path",
                        plant.apply(Escapes.escape("in " + own + "/planted")))));
    if (isRecord) {
      poisons.add(new Poison("an unsorted row", "order", plant.apply("x") + "!\tMATCH\n"));
      poisons.add(new Poison("a repeated row", "format", plant.apply("x") + last + "\tMATCH\n"));
      poisons.add(new Poison("a stale " + RecordFolder.STATUS, "status", plant.apply("x")));
    }
    return poisons.stream().map(poison -> trial(real, text, poison, rules)).toList();
  }

  private record Poison(String name, String rule, String text) {}

  private Trial trial(Input real, String clean, Poison poison, LeakRules rules) {
    Input copy = copy(real, poison.text());
    if (poison.rule().equals("status")) {
      TextFiles.replace(
          copy.sibling(RecordFolder.STATUS).path(),
          StatusPage.render(RecordFormat.parse(clean, real.name())));
    }
    long firstPlanted = Lines.of(clean).count() + 1;
    boolean fired =
        new RecordGate(rules)
            .check(List.of(copy)).violations().stream()
                .anyMatch(
                    found ->
                        found.rule().equals(poison.rule())
                            && (found.line() >= firstPlanted || !found.file().equals(copy)));
    return new Trial("record", poison.name(), real.name(), fired);
  }

  private Input copy(Input real, String text) {
    Path path =
        OsText.resolve(Folders.create(folder.resolve(Integer.toString(copies++))), real.fileName());
    TextFiles.replace(path, text);
    return new Input(path, real.name());
  }

  @Override
  public void close() {
    Folders.delete(folder);
  }
}
