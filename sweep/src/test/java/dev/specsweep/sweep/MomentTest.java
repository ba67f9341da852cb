package dev.specsweep.sweep;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/**
 * Real interpreters' errors hold paths, pids and temp names, and none of that may reach a record.
 */
@Tag("slow")
class MomentTest {
  private static final Map<String, List<String>> SPECS =
      Map.of(
          "lua5.4",
              List.of(
                  "error('boom')",
                  "local n = os.tmpname() os.remove(n) assert(io.open(n))",
                  "dofile(os.getenv('TMPDIR') .. ('/x'):rep(20))"),
          "luajit",
              List.of(
                  "local t = nil; print(t.x)",
                  "local f = os.getenv('TMPDIR') .. '/' .. ('x'):rep(45) local o = io.open(f, 'w') o:write('error(1 .. 2)') o:close() dofile(f)"),
          "python3",
              List.of(
                  "import warnings; warnings.warn('old'); 1 / 0",
                  "import tempfile; open(tempfile.mkdtemp() + '/x')",
                  "import os; os.abort()"),
          "ruby",
              List.of(
                  "warn 'old'; 1.zork",
                  "require 'tmpdir'; File.read(Dir.mktmpdir + '/x')",
                  "system 'exit 3'; abort $?.inspect"),
          "perl",
              List.of(
                  "use Carp; sub f { confess 'boom' } f($0)",
                  "use File::Temp 'tempdir'; die 'cannot open ' . tempdir()",
                  "die \"pid $$ gave up\""),
          "node",
              List.of(
                  "process.emitWarning('old')",
                  "const fs = require('fs'); fs.readFileSync(fs.mkdtempSync(require('os').tmpdir() + '/t-') + '/x')"),
          "bash",
              List.of(
                  "sh -c 'kill -SEGV $$'; exit 1",
                  "cat $(mktemp -d)/x",
                  "sleep 0 & wait; kill $!"));

  /**
   * Two runs of these differ in a name or a number of no known shape, so only their causes can be
   * masked.
   */
  private static final Pattern UNKNOWN_SHAPE = Pattern.compile("File::Temp|mkdtempSync|gave up");

  /** These print a random name, and a mask must fit each that they may draw. */
  private static final Pattern RANDOM = Pattern.compile("(?i)tmpname|tmpdir|tempdir|mkd?temp");

  @RegisterExtension final Workspace ws = new Workspace();

  @BeforeEach
  void aSuite() {
    Needs.programs(SPECS.keySet().toArray(String[]::new));
    SPECS.forEach(
        (program, scripts) -> {
          for (int length = 1;
              length < 64;
              length += program.startsWith("lua") || program.equals("perl") ? 2 : 70) {
            ws.spec("alone/" + "d".repeat(length) + "/0@" + program, scripts.get(0));
          }
          for (int i = 0; i < scripts.size(); i++) {
            String name = (RANDOM.matcher(scripts.get(i)).find() ? "r" : "") + i + "@" + program;
            ws.spec("alone/" + name, scripts.get(i));
            if (!UNKNOWN_SHAPE.matcher(scripts.get(i)).find()) {
              ws.spec("both/" + "d".repeat(25) + "/" + name, scripts.get(i));
            }
          }
        });
  }

  private void config(String isolation, String more) {
    Needs.isolation(isolation);
    ws.write(
        "specsweep.toml",
        """
    suite = { root = "specs", include = "**" }
    subject.command = ["sh", "-c", 'exec "${0##*@}" "$0"', "{spec}"]
    reference.command = ["sh", "-c", 'case $0 in */both/*) exec "${0##*@}" "$0"; esac', "{spec}"]
    compare.streams = ["stdout", "stderr"]
    sandbox.isolation = "%s"
    """
                .formatted(isolation)
            + more);
  }

  @Test
  @Tag("volume")
  void tenSweepsInEachModeGiveOneRecord() {
    config("private", "");
    ws.run("run").exits(0);
    assertThat(ws.record())
        .doesNotContain("views", "specsweep-", "uite/", "not found")
        .contains("\texit, got 1, want 0: boom\t", "(node:{pid})");
    assertThat(ws.rows())
        .filteredOn(row -> row.startsWith("both/"))
        .filteredOn(row -> !row.endsWith("\tMATCH") && !row.contains("both failed: cannot load"))
        .singleElement()
        .asString()
        .endsWith("reference SIGABRT");
    for (String isolation : List.of("private", "shared")) {
      config(isolation, "");
      ws.run("check", "-j", "1").exits(0);
      ws.run("check", "-j", "10").exits(0);
      for (int workers = 2; workers < 10; workers++) {
        ws.run("check", "**/r?@*", "-j", Integer.toString(workers)).exits(0);
      }
    }
  }

  @Test
  void nothingThatVariesIsBlessed() {
    ws.config("shared", "");
    ws.shell("rm -r specs");
    ws.spec("known.sh", "mktemp; echo \"...${0#/tmp/specsweep-?}\"");
    ws.spec("unknown.sh", "basename $(mktemp -t XXXXXXX)");
    ws.set("suite", "format = 'expect'");
    ws.write("specs/known.out", "old\n");
    assertThat(ws.run("bless").exits(1).out())
        .contains("replaced     known.out", "unknown.sh  its answer varies");
    assertThat(ws.read("specs/known.out")).isEqualTo("{tmp}/tmp.{random}\n{suite}/known.sh\n");
    assertThat(ws.path("specs/unknown.out")).doesNotExist();
  }

  @Test
  void aMaskHidesNoRealDifference() {
    ws.config("");
    ws.shell("rm -r specs");
    ws.spec("literal.sh", "echo $TMPDIR/tmp$(echo $1$1 | cut -c-8)");
    ws.spec("mixed.sh", "mktemp; echo $TMPDIR/tmp$(echo $1$1 | cut -c-8)");
    ws.spec("random.sh", "mktemp");
    ws.spec("words.sh", "echo activate-views", "act-private-views");
    ws.spec("slash.sh", "[ $1 = subject ] && echo ${PWD#/}/a || echo $PWD/a");
    ws.run("run").exits(0);
    assertThat(ws.rows())
        .map(row -> row.split("\t", -1)[1])
        .containsExactly("DIFF", "DIFF", "MATCH", "DIFF", "DIFF");
    assertThat(ws.rows().get(3)).doesNotContain("views");
    assertThat(ws.rows().get(4)).contains("got \"activate-views\"");
  }

  @Test
  void aNameThatASpecSpellsOutIsNotRandom() {
    ws.write(
        "specsweep.toml",
        "suite = { root = 'specs', include = '*.sh', format = 'expect' }\nsubject.command = ['sh', '{spec}']");
    ws.shell("rm -r specs");
    for (String name : List.of("file_one", "file_two")) {
      ws.spec(name + ".sh", "echo $TMPDIR/tmp" + name);
      ws.write("specs/" + name + ".out", "{tmp}/tmpfile_one\n");
    }
    ws.run("run").exits(0);
    assertThat(ws.rows()).map(row -> row.split("\t", -1)[1]).containsExactly("MATCH", "DIFF");
  }
}
