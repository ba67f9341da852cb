package dev.specsweep.sweep;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The commands that compare with the record, or write it, must agree. */
@Tag("slow")
class OneWayIntoTheRecordTest {
  private static final String SUITE =
      """
      suite = { root = "t", include = "**/*.sh" }
      record.specs = true
      subject.command = ["sh", "{config}/lang.sh", "{spec}"]
      """;
  private static final String REFERENCE = "reference.command = ['sh', '{spec}']\n";
  private static final String GOOD = "sh $1";
  private static final String ONE_IS_NINE = "sh $1 | sed s/1/9/";
  private static final String A_CRASHES = "case $1 in *a.sh) kill -SEGV $$;; esac; ";

  @RegisterExtension final Workspace ws = new Workspace();

  private void subject(String script) {
    ws.write("lang.sh", script + "\n");
  }

  private void record(String config, String subject, String a, String b) {
    ws.write("specsweep.toml", SUITE + config);
    ws.write("t/d/a.sh", a + "\n");
    ws.write("t/d/b.sh", b + "\n");
    subject(subject);
    ws.run("run").exits(0);
  }

  private void branch() {
    Needs.programs("git");
    ws.shell(
        "git init -qb main; git add .; git -c user.name=test -c user.email=test@example.invalid commit -qm base; git checkout -qb topic");
  }

  private void failsAgainstMain(String subject, String row) {
    subject(subject);
    ws.run("run").exits(0);
    ws.run("check").exits(0);
    assertThat(ws.run("check", "--against", "main").exits(1).out()).contains(row);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "echo 'sh $1' > lang.sh",
        "echo 'sh $1 | tr 12 99' > lang.sh",
        "echo 'echo 3' > t/new.sh",
        "rm t/d/b.sh",
        "mv t/d t/e && echo '# edited' >> t/e/b.sh",
        "echo 'echo 11' > t/d/b.sh && echo changed > t/helper"
      })
  void everyWriterMakesTheSameFilesAndWarnings(String change) {
    ws.write("t/helper", "");
    record(REFERENCE, ONE_IS_NINE, "echo 1", "echo 2");
    subject("sh $1 | tr 12 98");
    ws.run("run", "--platform", "odd").exits(0);
    subject(ONE_IS_NINE);
    ws.shell("cp -R record $OUTSIDE/before; " + change);
    String files = "cd record; tail -n +1 *";
    String before = ws.shell(files);
    String warnings = ws.run("run").exits(0).err();
    String after = ws.shell(files);
    assertThat(after).isNotEqualTo(before);

    String stored = ws.outside() + "/stored";
    for (List<String> way :
        List.of(
            List.of("run --shard 1/1 --out " + stored, "merge " + stored),
            List.of("check", "accept"),
            List.of("check --save " + stored + ".json", "accept --from " + stored + ".json"))) {
      ws.shell("rm -r record; cp -R $OUTSIDE/before record");
      ws.run(way.get(0).split(" ", -1));
      assertThat(ws.run(way.get(1).split(" ", -1)).exits(0).err())
          .as(way.get(1))
          .isEqualTo(warnings);
      assertThat(ws.shell(files)).as(way.get(1)).isEqualTo(after);
    }
  }

  @Test
  void aNewFailingCaseIsWorseAndSoAreCasesThatASkipHides() {
    record(
        "cases.protocol = 'tap'\n",
        GOOD,
        "echo ok 1 - sums; echo 1..1",
        "echo 1..2; echo ok 1 - a; echo not ok 2 - b");
    branch();
    failsAgainstMain(
        "case $1 in *a.sh) printf 'ok 1 - sums\\nnot ok 2 - quiet\\n1..2\\n'; exit 1;; esac; sh $1",
        "d/a.sh::quiet");
    ws.shell("echo '# a comment' >> t/d/b.sh");
    failsAgainstMain(
        "case $1 in *b.sh) echo '1..0 # SKIP no threads'; exit;; esac; sh $1", "d/b.sh");
  }

  @Test
  void aSkipThatBecomesACrashIsWorse() {
    record(REFERENCE, GOOD, "exit 1", "echo 1");
    branch();
    failsAgainstMain(A_CRASHES + GOOD, "SKIP -> CRASH");
  }

  @Test
  void aGapThatTheBaseKnewExcusesNothing() {
    record(
        REFERENCE + "[[override]]\nmatch = 'd'\nknown = '1 is 9'\n",
        ONE_IS_NINE,
        "echo 2",
        "echo 1");
    branch();
    failsAgainstMain(A_CRASHES + ONE_IS_NINE, "d/a.sh");
  }

  @Test
  void aRenameHidesNothingEvenWithoutDigests() {
    record(REFERENCE, GOOD, "echo 1", "echo 2");
    ws.shell("sed -i /record.specs/d specsweep.toml; rm record/specs.tsv");
    branch();
    ws.shell("mv t/d t/e");
    failsAgainstMain(ONE_IS_NINE, "e/a.sh");
    ws.shell("sed -i s/^subject/subjects.vm/ specsweep.toml");
    failsAgainstMain(ONE_IS_NINE, "e/a.sh");
  }

  @Test
  void gettingFurtherIsBetter() {
    record(REFERENCE, "echo syntax error >&2; exit 1", "seq 100", "echo 1");
    branch();
    subject("sh $1; echo extra");
    ws.run("check", "--allow-improved").exits(0);
    ws.run("run").exits(0);
    ws.run("check", "--against", "main").exits(0);
  }

  @Test
  void failingFastBlamesNoSpecThatNeverRan() {
    for (int i = 0; i < 8; i++) {
      ws.write("t/s" + i + ".sh", "sleep 0.1; echo 2\n");
    }
    record(REFERENCE, GOOD, "echo 1", "echo 2");
    branch();
    subject(ONE_IS_NINE);
    assertThat(
            ws.run("check", "--fail-fast", "--against", "main", "-j1", "--json")
                .exits(1)
                .json()
                .at("/against/worse"))
        .hasSize(1);
  }

  @Test
  void aPlatformsRowFollowsARename() {
    record(REFERENCE, GOOD, "echo 1", "echo 2");
    subject(ONE_IS_NINE);
    ws.run("run", "--platform", "mac").exits(0);
    ws.shell("mv t/d t/e");
    subject(GOOD);
    ws.run("run").exits(0);
    subject(ONE_IS_NINE);
    ws.run("check", "--platform", "mac").exits(0);
  }

  @Test
  void aMergeDoubtsWhatARunDoubts() {
    record("[[override]]\nmatch = '**'\nwant = 'reject'\n", "exit 1", "x", "y");
    String shard = ws.outside() + "/shard";
    ws.run("run", "--shard", "1/2", "--out", shard + 1).exits(0);
    ws.run("run", "--shard", "2/2", "--out", shard + 2).exits(0);
    Reply merged = ws.run("merge", shard + 1, shard + 2);
    assertThat(merged.out() + merged.err()).contains("accepted no spec");
  }

  @Test
  void twinsAndEditedNamesakesAreFollowedThroughARename() {
    ws.write("t/c/a.sh", "echo 12\n");
    record(REFERENCE, GOOD, "echo 1", "echo 1");
    branch();
    ws.shell("mv t/d/a.sh t/x.sh; mv t/d/b.sh t/y.sh");
    failsAgainstMain(ONE_IS_NINE, "renamed from d/b.sh");
    ws.shell(
        "mv t/x.sh t/d/a.sh; rm t/y.sh; mkdir t/all; mv t/c t/d t/all; sed -i 'i# edited' t/all/*/a.sh");
    failsAgainstMain(ONE_IS_NINE, "renamed from d/a.sh");
  }

  @Test
  void aFileThatDiesLaterIsBetter() {
    String dies = "sh $1 | head -n %d; exit 3";
    record(
        "cases.protocol = 'tap'\n",
        dies.formatted(2),
        "echo 1..4; echo ok 1 - a; echo ok 2 - b",
        "echo 1..1; echo ok");
    subject(dies.formatted(3));
    ws.run("check", "--allow-improved").exits(0);
    ws.run("accept").exits(0);
    subject(dies.formatted(2));
    ws.run("check", "--allow-improved").exits(1);
  }
}
