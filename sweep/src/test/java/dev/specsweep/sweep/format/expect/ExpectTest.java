package dev.specsweep.sweep.format.expect;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.specsweep.sweep.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExpectTest {
  private static final String SILENT_SUBJECT =
      """
      suite = { root = "specs", include = ["*.sh"], format = "expect" }
      subject.command = ["true", "{spec}"]
      expect.comment = [{ pattern = '# expect: (.*)', stdout = "$1" }]
      """;

  @RegisterExtension final Workspace ws = new Workspace();

  private void init(String subject, String... more) {
    ws.run(
            Stream.concat(
                    Stream.of(
                        "init", "--preset", "expect", "--suite", "specs", "--subject", subject),
                    Stream.of(more))
                .toArray(String[]::new))
        .exits(0);
  }

  private void specsThatPass() {
    ws.spec(
        "comments.sh",
        "echo 3 # expect: 3\r\necho # expect:\necho '$1 {line}' # expect: $1 {line}");
    ws.spec("error.sh", "echo 'Undefined.' >&2; exit 70 # expect runtime error: Undefined.");
    ws.spec("line.sh", "\necho '[line 2] Error at end: no.' >&2; exit 65 # // Error at end: no.");
    ws.spec("sidecar.sh", "printf 'a\\377'; echo 'at 0x1f' >&2; exit 3");
    ws.write("specs/sidecar.out", "a\udcff");
    ws.write("specs/sidecar.err", "\ufeff^at 0x[0-9a-f]+$\r\n");
    ws.write("specs/sidecar.exit", "3\r\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"})
  void aWideEncodingIsReadByItsMarkAndRefusedWithoutOne(String charset) throws IOException {
    String spec = "print 1 # expect: 1\r\n";
    Files.write(
        Files.createDirectories(ws.path("specs")).resolve("a.sh"),
        ("\ufeff" + spec).getBytes(charset));
    ws.write("specsweep.toml", SILENT_SUBJECT);
    ws.run("run").exits(0);
    assertThat(ws.rows()).singleElement().asString().contains("DIFF", "\"1\"");

    Files.write(ws.path("specs/a.sh"), spec.getBytes(charset));
    assertThat(ws.run("run").exits(2).err())
        .contains("a.sh: the byte-order mark is missing", charset);

    ws.write("specs/a.sh", spec);
    for (String name : List.of("specs/a.err", "specsweep.toml")) {
      Files.write(ws.path(name), SILENT_SUBJECT.getBytes(charset));
      assertThat(ws.run("run").exits(2).err())
          .contains(name.replace("specs/", "") + ": the file holds zero bytes");
    }
  }

  private void save(String name, String text, String charset) throws IOException {
    Files.write(ws.path(name), text.getBytes(charset));
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"})
  void aWideSidecarIsReadOrItsEncodingIsNamed(String charset) throws IOException {
    ws.write("specsweep.toml", SILENT_SUBJECT.replace("true", "sh"));
    ws.spec("ends.sh", "echo No. >&2; exit 3");
    save("specs/ends.err", "\ufeff^No\r\n", charset);
    save("specs/ends.exit", "\ufeff3\r\n", charset);
    ws.spec("marked.sh", "echo é");
    save("specs/marked.out", "\ufeffé\n", charset);
    ws.spec("same.sh", "cat marked.out");
    save("specs/same.out", "\ufeffé\n", charset);
    ws.spec("unmarked.sh", "true");
    save("specs/unmarked.out", "é\n", charset);
    ws.run("run").exits(0);
    String named = "\tDIFF\tits sidecar is in " + charset + ", and stdout is not\t";
    assertThat(ws.rows()).hasSize(4).contains("ends.sh\tMATCH", "same.sh\tMATCH");
    assertThat(ws.record()).contains("\nmarked.sh" + named, "unmarked.sh" + named);
    save("specs/ends.exit", "3\n", charset);
    ws.run("run").refuses("ends.exit", charset.substring(0, 6));
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"})
  void aWideFileIsSplitByItsMarkAndRefusedWithoutOne(String charset) throws IOException {
    ws.write(
        "specsweep.toml",
        SILENT_SUBJECT.replace("true", "sh") + "split.at = '^=(.*)'\ncompare.streams = 'stdout'\n");
    String text = "=a\n=b\necho é # expect: é\n";
    ws.spec("a.sh", "");
    save("specs/a.sh", "\ufeff" + text, charset);
    ws.run("run").exits(0);
    assertThat(ws.rows()).hasSize(2).contains("a.sh::b\tMATCH");
    save("specs/a.sh", text, charset);
    ws.run("run").refuses("a.sh", "hides the cases in " + charset);
  }

  @Test
  void aSidecarThatContradictsCommentsIsNamed() {
    String error = "echo No. >&2; exit 70 # expect runtime error: No.";
    ws.spec("agrees.sh", "echo 1 # expect: 1\n" + error);
    ws.write("specs/agrees.out", "1\n");
    ws.write("specs/agrees.err", "^No\\.$\n");
    ws.write("specs/agrees.exit", "70\n");
    ws.spec("adds.sh", "echo 1; exit 3 # expect: 1");
    ws.write("specs/adds.exit", "3\n");
    ws.spec("old.sh", "echo 2; echo Old >&2; exit 1 # expect: 3\n" + error);
    ws.write("specs/old.out", "2\n");
    ws.write("specs/old.err", "Old\n");
    ws.write("specs/old.exit", "1\n");
    init("sh", "--include", "*.sh");
    for (String sidecar : List.of("old.out", "old.err", "old.exit")) {
      assertThat(ws.sweptRow("old.sh"))
          .isEqualTo("SKIP\t" + sidecar + " contradicts what the spec states");
      ws.shell("rm specs/" + sidecar);
    }
    assertThat(ws.sweptRow("old.sh")).startsWith("DIFF");
    assertThat(ws.rows()).contains("adds.sh\tMATCH", "agrees.sh\tMATCH");
  }

  @Test
  void aSidecarThatContradictsASplitCommandIsNoAnswer() {
    ws.write(
        "specsweep.toml",
        SILENT_SUBJECT.replace("true", "sh") + "split.command = ['cat', '{spec}']\n");
    String stating = "{\"name\": \"n\", \"text\": \"echo 2\", \"stdout\": \"%s\\n\"}";
    ws.write("specs/a.cases/n.out", "2\n");
    ws.spec("a.sh", stating.formatted(2));
    ws.spec("b.sh", stating.formatted(2));
    ws.allMatch(2);
    ws.spec("a.sh", stating.formatted(3));
    assertThat(ws.sweptRow("a.sh::n")).startsWith("SKIP\ta.cases/n.out contradicts");
  }

  @Test
  void anOverlayThatReplacesASpecOrASidecarIsNamed() {
    ws.write(
        "specsweep.toml", SILENT_SUBJECT.replace("\"*.sh\"],", "\"**/*.sh\"], overlay = 'over',"));
    for (String name : List.of("a.sh", "b.out", "helper", "linked/c.sh")) {
      ws.write("specs/" + name, "# expect: 1\n");
      ws.write("over/" + name, "");
    }
    ws.write("specs/b.sh", "same\n");
    ws.write("over/b.sh", "same\n");
    ws.shell("mv over/linked over/real; ln -s real over/linked");
    for (String command : List.of("run", "check")) {
      assertThat(ws.run(command).exits(0).err())
          .contains("the overlay replaces", "seen:\n  a.sh\n  b.out\n  linked/c.sh\n");
    }
  }

  @Test
  void aSpecMayHoldZeroBytesButAFalseMarkMayNotHideItsComments() {
    ws.write("specsweep.toml", SILENT_SUBJECT);
    ws.write("specs/a.sh", "a\0b\0 # expect: 1\n");
    ws.write("specs/b.sh", "a\0b\0\n");
    ws.run("run").exits(0);
    assertThat(ws.rows()).hasSize(2).contains("b.sh\tMATCH").doesNotContain("a.sh\tMATCH");

    ws.write("specs/b.sh", "\udcff\udcfe # expect: 1\n");
    assertThat(ws.run("run").exits(2).err())
        .contains("b.sh: the byte-order mark is missing or wrong");
  }

  @Test
  void aReducedSpecIsJudgedByTheCommentsThatItStillHas() {
    ws.spec("a.sh", "echo 1 # expect: 1\necho 54 # expect: 42");
    init("sh");
    JsonNode reduced = ws.run("reduce", "a.sh", "--keep", "54", "--json").exits(0).json();
    ws.write("specs/a.sh", reduced.get("text").asText());
    assertThat(ws.run("show", "a.sh", "--json").json().get("cause"))
        .isEqualTo(reduced.get("row").get("cause"));
  }

  @Test
  void answersComeFromCommentsAndSidecars() {
    specsThatPass();
    init("sh", "--include", "*");
    ws.allMatch(4);
  }

  @Test
  void trueMatchesNoSpecThatExpectsOutputOrAnError() {
    specsThatPass();
    init("true");
    ws.run("run").exits(0);
    assertThat(ws.rows()).hasSize(4).allMatch(row -> row.contains("\tDIFF\t"));
  }

  @Test
  void eachPartOfAnExpectationIsHeldTo() {
    ws.spec("a.sh", "echo 4 # expect: 3");
    ws.spec("b.sh", "echo 'No.' >&2; exit 1 # expect runtime error: No.");
    ws.spec("c.sh", "echo 'at 12' >&2 # at-line");
    ws.spec(
        "d.sh", "echo 'No.' >&2 # expect runtime error: No.\nexit 70 # expect runtime error: No.");
    ws.spec("e.sh", "kill -SEGV $$ # expect runtime error: No.");
    init("sh");
    ws.write(
        "specsweep.toml",
        ws.read("specsweep.toml")
            + "[[expect.comment]]\npattern = 'at-line'\nstderr = 'at {line}'\n");
    ws.run("run").exits(0);
    assertThat(ws.rows())
        .containsExactly(
            "a.sh\tDIFF\tstdout, 1 line: got \"4\", want \"3\"\tstdout 1",
            "b.sh\tDIFF\texit, got 1, want 70: No.\texit",
            "c.sh\tDIFF\tstderr, 1 line: got \"at 12\", want \"at 1\"\tstderr 1",
            "d.sh\tDIFF\tstderr, 1 line: got nothing, want \"No.\"\tstderr 2",
            "e.sh\tCRASH\tSIGSEGV");
    assertThat(ws.run("show", "a.sh").exits(1).out())
        .contains("--- expected stdout", "-3\n+4\n", "a.sh:1: echo 4 # expect: 3");
  }

  @Test
  void blessedSidecarsStandInForTheReference() {
    ws.config("[compare]\nstreams = ['stdout', 'stderr']\nmasks = [{ pattern = '\\A.*\\n' }]\n");
    ws.spec(
        "a.sh",
        "echo banner $1; echo $0; echo more; printf 'x\\n[a.*\\t\\377\\n[a.*\\t\\377\\n' >&2; exit 3");
    ws.spec("c.sh", "kill -SEGV $$");
    ws.spec("b.sh", "echo; echo $1; exit 9");
    ws.run("bless", "b.sh").exits(0);
    ws.spec("b.sh", "echo; echo $1");
    assertThat(ws.run("bless").exits(1).out())
        .contains("not blessed  c.sh  reference SIGSEGV", "Blessed 2 specs: 5 sidecars changed");
    assertThat(ws.path("specs/b.exit")).doesNotExist();
    assertThat(ws.read("specs/a.out")).isEqualTo("{suite}/a.sh\nmore\n");
    assertThat(ws.run("bless", "a.sh", "b.sh").exits(0).out()).contains("0 sidecars changed");

    ws.set("suite", "format = 'expect'");
    ws.write(
        "specsweep.toml",
        ws.read("specsweep.toml")
            .replace("\"sh\", \"{spec}\", \"reference\"", "\"not-installed\""));
    ws.run("run").exits(0);
    assertThat(ws.rows())
        .containsExactly(
            "a.sh\tMATCH",
            "b.sh\tDIFF\tstdout, 1 line: got \"subject\", want \"reference\"\tstdout 1",
            "c.sh\tSKIP\tno .out file says what to expect");
  }

  @Test
  void aBrokenReferenceBlessesNothing() {
    ws.config("");
    List.of("a.sh", "b.sh", "c.sh").forEach(name -> ws.spec(name, "echo cannot start; exit 1"));
    ws.run("bless").refuses("same output");
    assertThat(ws.path("specs/a.out")).doesNotExist();
  }

  @Test
  void norDoesOneWhoseFailuresDifferOnlyInWhatIsNotStored() {
    ws.config("");
    List.of("a", "b", "c")
        .forEach(name -> ws.spec(name + ".sh", "echo near " + name + " >&2; exit 1"));
    ws.write("specs/a.out", "good\n");
    ws.run("bless").refuses("nothing is blessed");
    assertThat(ws.read("specs/a.out")).isEqualTo("good\n");
  }

  @Test
  void aSuiteInWhichNoSpecExpectsAnythingGivesNoRecord() {
    ws.spec("a.sh", "echo a # EXPECTED a");
    init("true");
    ws.run("run").refuses("nothing would be compared");
  }

  @Test
  void aBadSidecarOrCommentIsNamedWithItsLine() {
    ws.spec("a.sh", "echo");
    init("sh");
    ws.write("specs/a.err", "fine\n(\n");
    ws.run("run").refuses("a.err:2: bad pattern");
    ws.write(
        "specsweep.toml",
        ws.read("specsweep.toml") + "[[expect.comment]]\npattern = 'x'\nstdout = '$1'\n");
    ws.run("run").refuses("names a group that the pattern lacks");
  }

  @Test
  void thePresetRefusesASpuriousErrorAndAGarbledMessageButNotAStackTrace() {
    String compileError = "echo '[line 1] Error at x: No.' >&2 # // Error at x: No.\n";
    ws.spec("garbled.sh", "echo 'Not: Bad. GARBAGE' >&2; exit 70 # expect runtime error: Bad.");
    ws.spec("right.sh", compileError + "exit 65");
    ws.spec("spurious.sh", compileError + "echo '[line 2] Error at y: More.' >&2; exit 65");
    ws.spec(
        "trace.sh",
        "printf 'Bad.\\n[line 1] in script\\n' >&2; exit 70 # expect runtime error: Bad.");
    init("sh");
    ws.run("run").exits(0);
    assertThat(ws.rows())
        .containsExactly(
            "garbled.sh\tDIFF\tstderr, 1 line: got \"Not: Bad. GARBAGE\", want \"Bad.\"\tstderr 1",
            "right.sh\tMATCH",
            "spurious.sh\tDIFF\tstderr, 1 line: got \"[line 2] Error at y: More.\", want nothing\tstderr 1+1",
            "trace.sh\tMATCH");
  }

  @Test
  void theSummaryNamesLostExpectations() {
    List<String> slips =
        List.of(
            "expect runtime error Undefined.",
            "expect 3",
            "Expect: 3",
            "expected: 3",
            "expct: 3",
            "  expect: 3",
            "expect : 3");
    ws.spec("slips.sh", slips.stream().map(slip -> "true # " + slip).collect(joining("\n")));
    ws.spec(
        "fine.sh", "echo 1 # expect: 1\n# We expect that this is prose.\ntrue; expect() { :; }");
    ws.write("specs/old-name.out", "one\n");
    ws.write("specs/data.txt", "");
    ws.write("specs/data.out", "");
    init("sh", "--include", "*.sh");
    String out = ws.run("run").exits(0).out();
    assertThat(out.lines().filter(line -> line.startsWith("  slips.sh:"))).hasSameSizeAs(slips);
    assertThat(out)
        .contains("have no spec, so nothing reads them:\n  old-name.out\n\n")
        .doesNotContain("fine.sh");
    assertThat(ws.run("check", "fine.sh", "--json").exits(0).json().has("warnings")).isFalse();
  }
}
