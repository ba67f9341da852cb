package dev.specsweep.record.store;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.specsweep.classifier.Judgement;
import dev.specsweep.classifier.cause.Verdict;
import dev.specsweep.limits.ByteSize;
import dev.specsweep.limits.Fault;
import dev.specsweep.limits.Folders;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.text.TextFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RecordFormatTest {
  private static final String HEAD =
      "# specsweep record 1\n# reference: 5\n# limits: cpu=25s\n# rules: 5f1c09ab\n";
  private static final String TEXT =
      HEAD
          + "\\x23top.sh\tSKIP\t\\x3dwhy\narith/power.sh\tDIFF\tstdout, 1 line: got \"\", want \"8\"\narith/sum.sh\tMATCH\na|b/<i>.sh\tMATCH\n";
  private static final SweepRecord RECORD = RecordFormat.parse(TEXT, "r");

  @Test
  void aRecordIsWrittenAsItWasRead() {
    assertThat(RECORD.judgements())
        .containsEntry(new SpecId("#top.sh"), Judgement.parse(Verdict.SKIP, "=why"))
        .hasSize(4);
    assertThat(RecordFormat.write(RECORD)).isEqualTo(TEXT);
  }

  @Test
  void theStatusPageHasARowForEachGroup() {
    assertThat(StatusPage.render(RECORD))
        .isEqualTo(
            """
            # Conformance status

            specsweep derives this page from `verdicts.tsv`, which gives each spec's cause.

            | group | specs | MATCH | DIFF | CRASH | SLOW | STOPPED | SKIP |
            |:--|--:|--:|--:|--:|--:|--:|--:|
            | . | 1 | 0 | 0 | 0 | 0 | 0 | 1 |
            | arith | 2 | 1 | 1 | 0 | 0 | 0 | 0 |
            | a\\|b | 1 | 1 | 0 | 0 | 0 | 0 | 0 |
            | **total** | 4 | 2 | 1 | 0 | 0 | 0 | 1 |
            """);
  }

  @Test
  void aRecordReadsTheSameHoweverAnEditorSavedIt() {
    List<byte[]> saved =
        List.of(
            TEXT.replace("\n", "\r\n").getBytes(UTF_8),
            ("\ufeff" + TEXT).getBytes(UTF_8),
            ("\ufeff" + TEXT).getBytes(UTF_16LE),
            ("\ufeff" + TEXT).getBytes(UTF_16BE),
            TEXT.strip().getBytes(UTF_8),
            TEXT.replace("\n", "\t \n\n").getBytes(UTF_8));
    assertThat(saved)
        .allSatisfy(
            bytes ->
                assertThat(RecordFormat.parse(TextFiles.decode(bytes), "r")).isEqualTo(RECORD));
  }

  @Test
  void utf16WithoutAMarkIsRefusedByName() {
    for (byte[] bytes : List.of(TEXT.getBytes(UTF_16LE), TEXT.getBytes(UTF_16BE))) {
      assertThatThrownBy(() -> RecordFormat.parse(TextFiles.decode(bytes), "r"))
          .hasMessageContaining("UTF-16 needs a byte-order mark");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "<<<<<<< HEAD|conflict markers",
        "=======|conflict markers",
        "a.sh MATCH|tabs between",
        "a.sh\tPASS|the verdict is not one of",
        "a.sh\tDIFF|lacks its cause",
        "a\\q.sh\tMATCH|begins no escape",
        "arith/sum.sh\tMATCH|repeated",
        "a.sh\tDIFF\t\"x\"\"\"|spreadsheet",
        "# late: x|above the rows",
        "a\033b.sh\tMATCH|control character",
        "\udcff\tMATCH|not UTF-8"
      })
  void damageIsNamedWithItsLine(String line, String problem) {
    assertThatThrownBy(() -> RecordFormat.parse(TEXT + line + "\n", "r"))
        .hasMessageStartingWith("r:9: ")
        .hasMessageContainingAll(problem, "; ");
  }

  @Test
  void aNewerFormatAnEmptyFileAndHalfAHeaderAreRefused() {
    assertThatThrownBy(() -> RecordFormat.parse(TEXT.replace("record 1", "record 4"), "r"))
        .hasMessageContaining("upgrade specsweep");
    assertThatThrownBy(() -> RecordFormat.parse(TEXT.replace('\n', '\r'), "r"))
        .hasMessageContaining("CR alone");
    assertThatThrownBy(() -> RecordFormat.parse("", "r")).hasMessageStartingWith("r:1: damaged");
    assertThatThrownBy(() -> RecordFormat.parse("# specsweep record 1\n# limits: x\n", "r"))
        .hasMessageContaining("# rules:");
  }

  @Provide
  Arbitrary<String> names() {
    return Arbitraries.of(
            "#",
            "=",
            "-",
            "\"",
            " ",
            "\t",
            "\n",
            "\r",
            "\\",
            "é",
            "\udcff",
            "😀",
            "\uffee",
            "/",
            "a",
            "<<<<<<< ",
            "\ufeff",
            "\u2028")
        .list()
        .ofMinSize(1)
        .ofMaxSize(5)
        .map(pieces -> String.join("", pieces));
  }

  @Property(seed = "7")
  void anyRowsRoundTripInByteOrder(
      @ForAll @Size(max = 12) List<@net.jqwik.api.From("names") String> names,
      @ForAll Verdict verdict) {
    SortedMap<SpecId, Judgement> rows = new TreeMap<>();
    names.forEach(
        name ->
            rows.put(
                new SpecId(name),
                verdict == Verdict.MATCH ? Judgement.MATCH : Judgement.parse(verdict, name + "x")));
    SweepRecord record = new SweepRecord(RECORD.header(), rows);
    String text = RecordFormat.write(record);
    assertThat(RecordFormat.parse(TextFiles.decode(text.getBytes(UTF_8)), "r")).isEqualTo(record);
    assertThat(record.rows().stream().map(row -> OsText.encode(row.spec().file())).toList())
        .isSortedAccordingTo(Arrays::compareUnsigned);
    assertThat(StatusPage.render(record).lines().skip(4))
        .allMatch(line -> line.replaceAll("\\\\.", "").split("\\|", -1).length == 10);
  }

  @Test
  void aFileOverTheLimitIsRefusedUnread(@TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("big"), "x".repeat(2000));
    assertThatThrownBy(() -> TextFiles.read(file, "big", new ByteSize(1024)))
        .hasMessageContaining("over the limit of 1KiB");
  }

  @Test
  void whenOneOfSeveralFilesCannotBeWrittenNoneChanges(@TempDir Path folder) throws IOException {
    Path first = Files.writeString(folder.resolve("first"), "old");
    Map<Path, String> files = new LinkedHashMap<>();
    files.put(first, "new");
    files.put(folder.resolve("missing/second"), "new");
    assertThatThrownBy(() -> TextFiles.replace(files)).isInstanceOf(Fault.class);
    assertThat(first).hasContent("old");
    assertThat(Folders.list(folder)).containsExactly(first);
  }

  @Test
  void formatTwoHasPlacesAndEscapesTwoColons() {
    String text =
        HEAD.replace("record 1", "record 2") + "a:\\x3a\\x3ab.sh\tDIFF\tno\tstdout 2,5-6; exit\n";
    SweepRecord record = RecordFormat.parse(text, "r");
    assertThat(record.judgements().get(new SpecId("a:::b.sh")).inFull())
        .isEqualTo("DIFF no [stdout 2,5-6; exit]");
    assertThat(RecordFormat.write(record)).isEqualTo(text);
    assertThatThrownBy(() -> RecordFormat.parse(text.replace("record 2", "record 1"), "r"))
        .hasMessageContaining("at most three fields");
    assertThatThrownBy(() -> RecordFormat.parse(text + "c\tDIFF\tno\n", "r"))
        .hasMessageContaining("lacks its places");
    assertThatThrownBy(() -> RecordFormat.parse(text + "c\tDIFF\tno\t/home/me\n", "r"))
        .hasMessageContaining("not a list of places");
  }
}
