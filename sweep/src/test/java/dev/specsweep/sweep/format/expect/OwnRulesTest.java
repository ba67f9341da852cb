package dev.specsweep.sweep.format.expect;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.specsweep.sweep.Needs;
import dev.specsweep.sweep.Workspace;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A suite's own rule for passing, from the config to the row and to what is shown of it. */
class OwnRulesTest {
  private static final String EXPECT =
      "suite = { root = 'specs', include = '**/*.sh', format = 'expect' }\n";
  private static final String SH = "subject.command = ['sh', '{spec}']\n";
  private static final String WILDCARDS = "expect.wildcards = { '%d' = '\\d+', '%a' = '(?s).+' }\n";
  private static final String SECTIONS =
      """
      [expect.sections]
      at = '^--([A-Z]+)--$'
      parts = { FILE = 'program', IN = 'stdin', ARGS = 'args', ENV = 'env', OUT = 'stdout', EXACT = 'stdout-exact', RE = 'stdout-pattern', ERR = 'stderr', EXIT = 'exit', TEST = 'ignore' }
      """;
  private static final String DIAGNOSTICS =
      """
      [expect.diagnostics]
      pattern = '^(?P<file>[^:]+):(?P<line>\\d+): error: (?P<message>.*)'
      %s
      [[expect.comment]]
      pattern = 'ERROR(\\S*) "([^"]*)"'
      diagnostic = '$2'
      line = '{line}$1'
      exit = 1
      [[expect.comment]]
      pattern = 'WARNS'
      diagnostic = ''
      """;

  @RegisterExtension final Workspace ws = new Workspace();

  private void config(String text) {
    ws.write("specsweep.toml", text);
  }

  /** Each row, less its cause. */
  private List<String> sweep() {
    ws.run("run").exits(0);
    return ws.rows().stream()
        .map(row -> row.replaceFirst("^([^\t]*\t[^\t]*)\t[^\t]*", "$1").replace('\t', ' '))
        .toList();
  }

  private String shown(String spec) {
    return ws.run("show", spec).out();
  }

  @Test
  void thePartsOfASpecsPathExpand() {
    config(
        EXPECT
            + "subject.command = ['echo', '{spec.relative}', '{spec.dir}', '{spec.name}', '{spec.stem}']\n");
    ws.spec("sql/a.b.sh", "");
    ws.write("specs/sql/a.b.out", "sql/a.b.sh sql a.b.sh a.b\n");
    ws.spec("top.sh", "");
    ws.write("specs/top.out", "top.sh . top.sh top\n");
    assertThat(ws.run("run").exits(0).err()).doesNotContain("does not mention");
    ws.allMatch(2);
  }

  @Test
  void anyAnswerInAnotherFolderPassesAndBlessWritesTheFirst() {
    config(
        EXPECT
            + SH
            + "expect.stdout-file = ['{spec.dir}/../expected/{spec.stem}.out', 'expected/{spec.stem}_[0-9].out']\n");
    Map.of("a[1]", "echo other", "b", "echo 1; echo 2; echo X", "c", "echo other")
        .forEach((name, text) -> ws.spec("sql/" + name + ".sh", text));
    Map.of(
            "a[1]",
            "first\n",
            "a[1]_1",
            "other\n",
            "b",
            "far\n",
            "b_2",
            "1\n2\n3\n",
            "c",
            "first\n",
            "cc_1",
            "other\n")
        .forEach((name, text) -> ws.write("specs/expected/" + name + ".out", text));

    assertThat(sweep())
        .containsExactly("sql/a[1].sh MATCH", "sql/b.sh DIFF stdout 3", "sql/c.sh DIFF stdout 1");
    ws.run("bless", "--from", "subject").exits(0);
    assertThat(List.of("a[1]", "b", "b_2"))
        .map(name -> ws.read("specs/expected/" + name + ".out"))
        .containsExactly("first\n", "1\n2\nX\n", "1\n2\n3\n");
    ws.allMatch(3);
  }

  @Test
  void aLineThatAWildcardAcceptsIsNoDifference() {
    config(EXPECT + SH + WILDCARDS);
    ws.write("specs/a.out", "pid %d\n%a\nend\ntook %d ms\n");
    ws.spec("a.sh", "echo pid $$; seq 3; echo END; echo took 12 ms");
    ws.write("specs/spelt.out", "%d\n");
    ws.spec("spelt.sh", "echo %d");

    assertThat(sweep()).containsExactly("a.sh DIFF stdout 3", "spelt.sh DIFF stdout 1");
    assertThat(shown("a.sh").lines().filter(line -> line.matches("[-+]\\w.*")))
        .containsExactly("-end", "+END");
    ws.spec("a.sh", "echo pid $$; seq 9; echo END; echo took 1 ms");
    ws.run("check").exits(0);
    ws.spec("a.sh", "echo pid $$; seq 3; echo END; echo took long");
    ws.run("check", "--allow-improved").exits(1);
    assertThat(ws.run("bless", "--from", "subject", "spelt.sh").exits(1).out())
        .contains("expect.wildcards");
  }

  @ParameterizedTest
  @ValueSource(strings = {"private", "shared"})
  void sectionsGiveTheProgramItsInputAndItsAnswers(String isolation) {
    Needs.isolation(isolation);
    config(
        EXPECT
            + SH
            + WILDCARDS
            + "compare.trim = true\nsandbox.isolation = '"
            + isolation
            + "'\n"
            + SECTIONS);
    ws.spec(
        "all.sh",
        "--TEST--\nit's prose\n--FILE--\ncat; echo $2 $V $$; echo no >&2; exit 3\n--IN--\nin\n--ARGS--\na 'b c'\n--ENV--\nV=v\n--OUT--\n\nin\nb c v %d\n\n--ERR--\nno\n--EXIT--\n3");
    ws.write("specs/crlf.sh", "\ufeff--FILE--\r\nseq 2\r\n--OUT--\r\n1\r\n2\r\n");
    ws.spec("exact.sh", "--FILE--\necho 1\n--EXACT-- \n%d");
    ws.spec("outside.sh", "echo 12; echo 3\n--RE--\n\\d{2}.3|none");
    ws.spec("part.sh", "echo 123\n--RE--\n\\d{2}");
    ws.spec("stderr.sh", "echo yes >&2\n--ERR--\nno");
    ws.spec("unknown.sh", "--SKIPIF--\n--FILE--\necho\n--OUT--");

    assertThat(sweep())
        .containsExactly(
            "all.sh MATCH",
            "crlf.sh MATCH",
            "exact.sh DIFF stdout 1",
            "outside.sh MATCH",
            "part.sh DIFF stdout 1",
            "stderr.sh DIFF stderr 1",
            "unknown.sh SKIP");
    assertThat(ws.record()).contains("SKIPIF");
    assertThat(shown("stderr.sh")).contains("-no\n+yes");
    assertThat(ws.run("bless", "--from", "subject", "all.sh", "exact.sh").exits(1).out())
        .contains("exact.sh", "its sections")
        .doesNotContain("all.sh");
    assertThat(ws.path("specs/exact.out")).doesNotExist();
  }

  @Test
  void theSectionsOfACaseMayHaveOtherAnswersForSomeSubjects() {
    config(
        EXPECT
            + """
        split.at = '^#### (.*)'
        subjects.one.command = ['sh', '{spec}', '1']
        subjects.two.command = ['sh', '{spec}', '2']
        [expect]
        any-stdout = true
        [expect.sections]
        at = '^## (?:OK (?P<subjects>\\S+) )?(?P<name>STDOUT):'
        line = '^## (?:OK (?P<subjects>\\S+) )?(?P<name>[a-z-]+): (?P<text>.*)'
        end = '^## END'
        drop = '^#'
        parts = { STDOUT = 'stdout', json = 'stdout-json', status = 'exit' }
        """);
    ws.spec(
        "a.sh",
        "#### differs\necho $1\n## STDOUT:\n# a remark\n1\n## END\nexit $1\n## status: 1\n## OK two/three status: 2\n## OK two json: \"2\\n\"\n#### anything\necho $1; [ $1 = 1 ]");
    ws.run("run").exits(0);

    assertThat(ws.read("record/one/verdicts.tsv")).contains("anything\tMATCH", "differs\tMATCH");
    assertThat(ws.read("record/two/verdicts.tsv"))
        .contains("anything\tDIFF\texit", "differs\tMATCH");
    assertThat(shown("a.sh:10")).contains("a.sh::differs").doesNotContain("anything");
    assertThat(shown("a.sh:11")).contains("a.sh::anything");
  }

  @Test
  void aSplitCommandStatesStderrAnyStdoutKnownGapsAndOtherSubjects() {
    config(
        EXPECT
            + "split.command = ['cat', '{spec}']\nsubjects.one.command = ['sh', '{spec}', '1']\nsubjects.two.command = ['sh', '{spec}', '2']\n");
    ws.spec(
        "a.sh",
        """
        {"name": "any", "text": "echo $1; echo $1 >&2", "stdout": null, "stderr": "1\\n", "subjects": {"two": {"known": "by design"}}}
        {"name": "own", "text": "echo $1", "stdout": "1\\n", "subjects": {"two": {"stdout": "2\\n"}, "absent": {"exit": 1}}}
        {"name": "wants", "text": "exit $(($1 - 1))", "stdout": "", "subjects": {"two": {"want": "reject"}}}""");

    assertThat(ws.run("run").exits(0).out())
        .contains("one  3 cases: 3 MATCH\n", "two  3 cases: 2 MATCH, 1 DIFF; 1 known");
    assertThat(ws.run("causes").exits(0).out()).contains("known: by design");
  }

  @Test
  void anOverrideLoosensTheComparisonWithAReferenceForItsSpecsAlone() {
    ws.config("[[override]]\nmatch = 'loose'\ncompare = { numbers = 1e-6, order = 'any' }\n");
    String close = "[ $1 = subject ] && printf 'b\\n1.0000001\\nc\\n' || printf '1.0\\nb\\nc\\n'";
    ws.spec("loose/close.sh", close);
    ws.spec("loose/wrong.sh", close.replaceFirst("nc", "nX"));
    ws.spec("strict.sh", close);

    assertThat(sweep().subList(0, 2))
        .containsExactly("loose/close.sh MATCH", "loose/wrong.sh DIFF stdout 3");
    assertThat(ws.rows().get(2)).startsWith("strict.sh\tDIFF");
    assertThat(shown("loose/wrong.sh").lines().filter(line -> line.matches("[-+]\\w.*")))
        .containsExactly("-c", "+X");
    ws.config("[[override]]\nmatch = 'loose'\ncompare = { numbers = 1e-5, order = 'any' }\n");
    assertThat(ws.run("check").code()).isNotZero();
  }

  @Test
  void jsonIsComparedWithinTheToleranceAndItsPathsAreNamed() {
    ws.config("[compare]\nas = 'json'\nnumbers = 1e-6\n");
    ws.spec("close.sh", "echo '{\"n\": 1e0, \"x\": 3.0000001}'", "{\"x\": 3.0, \"n\": 1}");
    ws.spec("text.sh", "echo '[\"1.0000001\", 10000001]'", "[\"1.0\", 10000000]");
    ws.spec(
        "wrong.sh",
        "echo '{\"a\": {\"b c\": [2.0000001, 5]}, \"z\": {}}'",
        "{\"a\": {\"b c\": [2.0, 4]}}");

    assertThat(sweep()).startsWith("close.sh MATCH", "text.sh DIFF stdout 2-3");
    assertThat(shown("wrong.sh"))
        .contains("not met:\n  | .a.\"b c\"[1]: got 5, want 4\n  | .z: got {}, want nothing\n");
    assertThat(ws.read(".specsweep/runs/latest/output/wrong.sh/unmet.txt"))
        .startsWith(".a.\"b c\"[1]");
  }

  @Test
  void aJudgeDecidesOnlyWhereStdoutDiffers() {
    ws.write(
        "judge.sh",
        "grep -q broken $1 && exit 3; grep -qixf $2 $1 || { echo \"no case of $(cat $2) in $3\"; exit 1; }\n");
    ws.config("[compare]\njudge = ['sh', '{config}/judge.sh', '{got}', '{want}', '{spec.name}']\n");
    ws.spec("case.sh", "echo YES", "yes");
    ws.spec("equal.sh", "echo broken");
    ws.spec("status.sh", "echo YES; exit 1", "yes");
    ws.spec("wrong.sh", "echo no", "yes");

    assertThat(sweep())
        .containsExactly(
            "case.sh MATCH", "equal.sh MATCH", "status.sh DIFF exit", "wrong.sh DIFF stdout 1");
    assertThat(ws.record()).contains("\tno case of yes in wrong.sh\t");
    assertThat(shown("status.sh")).doesNotContain("+YES");
    ws.spec("wrong.sh", "echo broken", "yes");
    ws.run("run").refuses("compare.judge", "wrong.sh", "exit 3");
  }

  private static String reporting(String... errors) {
    return Stream.of(errors).map(error -> "echo \"$0:" + error + "\" >&2; ").collect(joining());
  }

  @Test
  void diagnosticsAreASetByLine() {
    config(EXPECT + SH + DIAGNOSTICS.formatted(""));
    String comments = "exit 1\n# ERROR \"^one\" ERROR \"two\"\n#\n# ERROR^ \"\"";
    ws.spec(
        "good.sh",
        reporting("3: error: any", "2: error: two", "2: note: so", "2: error: one")
            + "echo 'other.h:9: error: not here' >&2; "
            + comments);
    ws.spec("none.sh", reporting("1: error: spurious"));
    ws.spec("wrong.sh", reporting("2: error: one", "3: error: any", "4: error: extra") + comments);

    assertThat(sweep())
        .containsExactly(
            "good.sh MATCH", "none.sh DIFF diagnostics 1", "wrong.sh DIFF diagnostics 2,4");
    assertThat(shown("wrong.sh"))
        .containsSubsequence(
            "wrong.sh:2: # ERROR",
            "missing \"two\"",
            "wrong.sh:4: # ERROR^",
            "unexpected \"extra\"");
    ws.spec("wrong.sh", reporting("2: error: one", "3: error: any") + comments);
    ws.run("check", "--allow-improved").exits(0);
    ws.spec("wrong.sh", reporting("2: error: one") + comments);
    ws.run("check", "--allow-improved").exits(1);

    config(EXPECT + SH + "compare.streams = ['stderr']\n" + DIAGNOSTICS.formatted(""));
    assertThat(shown("good.sh").lines().filter(line -> line.matches("[-+][^-+].*")))
        .containsExactly("+{suite}/good.sh:2: note: so", "+other.h:9: error: not here");
  }

  @Test
  void oneCommentMayExpectSeveralDiagnostics() {
    config(
        EXPECT
            + SH
            + DIAGNOSTICS.formatted(
                "[[expect.comment]]\npattern = 'BOTH (.*), (.*)'\ndiagnostic = ['$1', '$2']"));
    ws.spec("both.sh", reporting("1: error: two", "1: error: one") + "# BOTH one, two");
    ws.spec("half.sh", reporting("1: error: one") + "# BOTH one, two");

    assertThat(sweep()).containsExactly("both.sh MATCH", "half.sh DIFF diagnostics 1");
  }

  @Test
  void diagnosticsComeFromTheirStepWhetherItFailsOrNot() {
    config(
        EXPECT
            + "subject.steps = [{ name = 'compile', command = ['sh', '{spec}'] }, { name = 'run', command = ['true'] }]\n"
            + DIAGNOSTICS.formatted("step = 'compile'"));
    ws.spec("accepted.sh", "# ERROR \"bad\"");
    ws.spec("refused.sh", reporting("1: error: bad") + "exit 1 # ERROR \"bad\"");
    ws.spec("spurious.sh", reporting("1: error: bad"));
    ws.spec("warns.sh", reporting("1: error: mild") + "# WARNS");

    assertThat(sweep())
        .containsExactly(
            "accepted.sh DIFF diagnostics 1; exit",
            "refused.sh MATCH",
            "spurious.sh DIFF diagnostics 1",
            "warns.sh MATCH");
  }

  @Test
  void commentsSkipAndWantBeforeTheSuitesWant() {
    config(
        EXPECT.replace("' }", "', want = 'pass' }")
            + """
        subject.steps = [{ name = 'compile', command = ['sh', '{spec}', '1'] }, { name = 'run', command = ['sh', '{spec}', '2'] }]
        expect.comment = [
          { pattern = 'skip: (.*)', skip = '$1' },
          { pattern = 'status (.*)', exit = '$1' },
          { pattern = 'must fail', want = 'reject' },
          { pattern = 'refused: (.*)', step = 'compile', stderr = '$1' },
        ]
        """);
    ws.spec("early.sh", "exit 1 # must fail");
    ws.spec("late.sh", "echo any; [ $1 = 1 ] # must fail");
    ws.spec("message.sh", "echo bad >&2; exit 9 # refused: bad");
    ws.spec("other.sh", "echo else >&2; exit 9 # refused: bad");
    ws.spec("plain.sh", "echo any");
    ws.spec("skipped.sh", "# status unreadable\nexit 1 # skip: later");

    assertThat(sweep())
        .containsExactly(
            "early.sh DIFF step",
            "late.sh MATCH",
            "message.sh MATCH",
            "other.sh DIFF stderr 1",
            "plain.sh MATCH",
            "skipped.sh SKIP");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      value = {
        "expect.diagnostics.pattern = 'error'|(?P<line>",
        "expect.diagnostics = { pattern = '(?P<line>.)', step = 'compile' }|no step",
        "expect.comment = [{ pattern = 'E', diagnostic = '' }]|[expect.diagnostics]",
        "expect.comment = [{ pattern = 'E', stdout = '', line = '1' }]|diagnostic",
        "expect.comment = [{ pattern = 'E', want = 'reject:link' }]|no step",
        "expect.sections = { at = '--', parts = { A = 'stdout' } }|name",
        "expect.sections = { at = '(.)', parts = { A = 'stdot' } }|stdout",
        "expect.stdout-file = 'expected/all.out'|{spec.stem}",
        "expect.wildcards = { '' = 'x' }|piece of a line",
        "expect.wildcards = { x = 'a)' }|unexpected )",
        "compare.numbers = 2|tolerance",
        "compare.judge = ['true']|{got}",
        "compare = { streams = ['stderr'], judge = ['cmp', '{got}'] }|no effect",
        "override = [{ match = '*', compare.trims = true }]|trim"
      })
  void aRuleThatCanNeverApplyIsRefused(String keys, String remedy) {
    config(EXPECT + SH + keys + "\n");
    ws.spec("a.sh", "");

    ws.run("run").refuses(remedy);
  }
}
