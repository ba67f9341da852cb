package dev.specsweep.sweep.exec;

import static org.assertj.core.api.Assertions.assertThat;

import dev.specsweep.sweep.Reply;
import dev.specsweep.sweep.Workspace;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each outcome must hold whichever specs are drawn for the audit. */
@Tag("slow")
class BatchTest {
  private static final int SPECS = 12;
  private static final String DRIVER =
      """
      side=$1 mark=$2; shift 2
      for spec; do
        (batched=yes; set -- $side; . "$spec")
        status=$?; echo "$mark$status"; echo "$mark$status" >&2
      done
      """;

  @RegisterExtension final Workspace ws = new Workspace();

  private void config(String isolation) {
    ws.config(isolation, "[limits]\ncpu = '1s'\nwall-ratio = 2\noutput = '100KiB'\n");
    for (String side : List.of("subject", "reference")) {
      ws.set(side, "batch = ['sh', '{config}/driver.sh', '" + side + "', '{mark}', '{specs}']");
    }
  }

  @BeforeEach
  void aRecord() {
    ws.write("driver.sh", DRIVER);
    config("auto");
    IntStream.range(0, SPECS)
        .forEach(i -> ws.spec(i + ".sh", "printf " + i + "; echo e >&2; exit " + i));
  }

  private int confirmed() {
    return ws.run("check", "--json").exits(0).json().path("short_cuts").asInt();
  }

  private void allAsSubject(String script) {
    ws.shell(
        "for f in specs/*.sh; do { echo '[ $1 = reference ] || { "
            + script
            + "; }'; cat $f; } > new; mv new $f; done");
  }

  @ParameterizedTest
  @ValueSource(strings = {"private", "shared"})
  void batchesConfirmRowsAndNeverWriteOne(String isolation) {
    config(isolation);
    assertThat(ws.run("run").exits(0).out()).doesNotContain("short cuts");
    assertThat(ws.measurements()).noneMatch(run -> run.has("batched"));
    String record = ws.record();
    assertThat(ws.run("run", "-j", "6").exits(0).out()).contains("9 confirmed by short cuts");
    assertThat(ws.measurements()).filteredOn(run -> run.has("batched")).hasSize(2 * SPECS);
    assertThat(ws.record()).isEqualTo(record);
    for (String[] command :
        List.of(new String[] {"check", "--no-cache"}, new String[] {"verify"})) {
      ws.run(command).exits(0);
      assertThat(ws.measurements()).noneMatch(run -> run.has("batched"));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "echo wrong",
        "exit 99",
        "kill -SEGV $$",
        "while :; do :; done",
        "sleep 99",
        "yes",
        "exec >&-",
        "touch left"
      })
  void aChangedSpecMovesAsItDoesWithoutShortCuts(String bug) {
    ws.allMatch(SPECS);
    ws.spec("5.sh", "[ $1 = reference ] || { " + bug + "; }; echo *");
    assertThat(ws.run("check", "--json").exits(1).json().get("moved"))
        .hasSize(1)
        .isEqualTo(ws.run("check", "--no-cache", "--json").exits(1).json().get("moved"));
  }

  @Test
  void aBugThatOnlyRunsAloneShowIsFoundByTheAudit() {
    ws.allMatch(SPECS);
    allAsSubject("[ $batched ] || echo wrong");
    assertThat(ws.run("check").exits(1).out())
        .contains("in a batch, and another alone", SPECS + " regressed");
  }

  @Test
  void aSpecThatFailsOnlyInABatchKeepsItsRow() {
    ws.allMatch(SPECS);
    allAsSubject("[ -z $batched ] || echo wrong");
    assertThat(confirmed()).isZero();
    assertThat(ws.read(".specsweep/unfit_for_batches").lines()).hasSize(SPECS);
  }

  @Test
  void specsWithSettingsOrACrashRunAloneFromTheStart() {
    ws.write(
        "specsweep.toml",
        ws.read("specsweep.toml") + "[[override]]\nmatch = '0.sh'\nenv = { A = '1' }\n");
    ws.spec("1.sh", "[ $1 = reference ] || kill -SEGV $$");
    ws.run("run").exits(0);
    assertThat(confirmed()).isEqualTo(SPECS - 2 - ShortCuts.FEWEST_AUDITS);
    assertThat(ws.measurements())
        .filteredOn(run -> run.has("batched"))
        .map(run -> run.get("spec").asText())
        .doesNotContain("0.sh", "1.sh");
  }

  @Test
  void aBrokenDriverCostsOnlyTimeAndSaysSo() {
    ws.allMatch(SPECS);
    ws.write("driver.sh", "echo no such option >&2; exit 3");
    Reply reply = ws.run("check", "-j", "1").exits(0);
    assertThat(reply.out())
        .contains("subject.batch", "no such option")
        .doesNotContain("confirmed by");
    ws.write("driver.sh", "");
    assertThat(ws.run("check").exits(0).out()).doesNotContain("subject.batch");
  }

  @Test
  void aBatchNeedsItsPlaceholders() {
    ws.config("batch = ['sh', '{specs}']\n");
    ws.run("run").refuses("reference.batch", "{mark}");
  }

  @Test
  void aBatchOfTheSubjectMustNotStartTheReference() {
    ws.write("specsweep.toml", ws.read("specsweep.toml").replaceFirst("\"sh\"", "\"dash\""));
    ws.run("check").refuses("subject.batch", "the reference's program");
  }
}
