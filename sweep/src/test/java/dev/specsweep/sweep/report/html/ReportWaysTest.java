package dev.specsweep.sweep.report.html;

import static org.assertj.core.api.Assertions.assertThat;

import dev.specsweep.sweep.Workspace;
import java.io.IOException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The ways through the page that a reader takes, on a phone. None may be a dead end. */
@Tag("slow")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ReportWaysTest {
  @RegisterExtension static final Browser PAGE = new Browser();
  private final Workspace ws = new Workspace();

  @BeforeAll
  void writeThePages() throws IOException {
    ws.beforeEach(null);
    ws.write(
        "tap/specsweep.toml",
        """
        suite = { root = "t", include = "*.sh" }
        cases.protocol = "tap"
        subjects.a.command = ["sh", "{spec}", "a"]
        subjects.b.command = ["sh", "{spec}", "b"]
        override = [{ match = "long.sh", tags = "uneven" }, { match = "slow.sh", tags = "even" }]
        """);
    ws.write(
        "tap/t/long.sh",
        "echo 1..70; for i in $(seq 70); do [ $1$i = b55 ] && printf 'not '; echo ok $i - case $i; done\n");
    ws.write(
        "tap/t/slow.sh",
        "i=0; while [ $i -lt 30000 ]; do i=$((i + 1)); done; echo 1..1; echo ok 1\n");
    ws.run("run", "-c", "tap").exits(0);
    ws.run("report", "-c", ws.path("tap").toString(), "--html", "tap.html").exits(0);

    ws.write(
        "specsweep.toml",
        """
        suite = { root = "specs", include = "*.sh" }
        split.at = "^# (.*)"
        subject.steps = [{ name = "copy", command = ["cp", "{spec}", "{tmp}/a"] }, { name = "run", command = ["sh", "{tmp}/a", "1"] }]
        reference.command = ["sh", "{spec}"]
        """);
    ws.spec("a.sh", "# quick\n:\n# slow\ni=0; while [ $i -lt 90000 ]; do i=$((i + 1)); done");
    ws.spec(
        "b.sh",
        "# middle\ni=0; while [ $i -lt 20000 ]; do i=$((i + 1)); done\n# silent\n[ $1 ] || echo word");
    ws.spec(
        "c.sh",
        IntStream.range(0, 60).mapToObj(i -> "# c" + i + "\n:").collect(Collectors.joining("\n")));
    ws.run("run").exits(0);
    ws.write("old.tsv", ws.record().replace("MATCH", "SLOW\tcpu").replaceAll("DIFF.*", "MATCH"));
    ws.run("report", "--html", "split.html", "--against", "old.tsv").exits(0);
  }

  @AfterAll
  void clearUp() {
    ws.afterEach(null);
  }

  private void open(String file, String place) {
    PAGE.open(ws.path(file + ".html"), place, 390);
  }

  private boolean isInSight(String selector) {
    return (Boolean)
        PAGE.run(
            "const top = document.querySelector(arguments[0]).getBoundingClientRect().top; return top >= 0 && top < innerHeight - 20",
            selector);
  }

  @Test
  void theCommandRunsItsSpecAndTheOutputHasItsFailure() {
    open("tap", "#view=specs&spec=long.sh&open=long.sh");
    PAGE.find(".output", "not ok 55");
    String[] words =
        PAGE.find(".command code", "").getText().substring("specsweep ".length()).split(" ");
    assertThat(ws.run(words).exits(1).out()).contains("case 55");
    PAGE.click(".copy", "");
    PAGE.shows(".copy", "Copied");
    PAGE.shows(".copy", "Copy");
  }

  @Test
  void theCommandHasNoFolderThatTheGateRefuses() {
    ws.write("secret/specsweep.toml", Workspace.CONFIG + "[gate]\nrecord.deny = 'secret'\n");
    ws.write("secret/record/verdicts.tsv", ws.record());
    ws.run("report", "-c", "secret", "--html", "denied.html").exits(0);
    assertThat(ws.read("denied.html"))
        .contains("specsweep show ")
        .doesNotContain("secret/specsweep");
  }

  @Test
  void rowsWithCasesSortByCost() {
    open("tap", "#view=specs&sort=-cpu");
    assertThat(PAGE.texts(".file th")).containsExactly("slow.sh", "long.sh");
    open("split", "#view=specs&sort=-cpu");
    assertThat(PAGE.texts(".spec th")).startsWith("a.sh::slow", "b.sh::middle");
  }

  @Test
  void aSilentSubjectsDiffSaysWhichSideIsWhich() {
    open("split", "#view=specs&spec=b.sh::silent&open=b.sh::silent");
    PAGE.find(".runs", "These lines were wanted, and cp + sh did not print them.");
    assertThat(
            PAGE.run(
                "return getComputedStyle(document.querySelector('.pair:not(.legend) .wanted'), '::after').content"))
        .isEqualTo("\"wanted\"");
  }

  @Test
  void aLongerListAndThePlaceInItSurviveBackAndAReload() {
    open("split", "#view=moved");
    PAGE.click(".more", "");
    PAGE.click(".moves tr:nth-child(60) a", "");
    PAGE.find(".detail", "");
    PAGE.back();
    PAGE.find(".moves tr:nth-child(60)", "");
    assertThat(isInSight(".moves tr:nth-child(60)")).isTrue();
    PAGE.reload();
    assertThat(isInSight(".moves tr:nth-child(60)")).isTrue();
  }

  @Test
  void movesCanBeFiltered() {
    open("split", "#view=moved");
    PAGE.click("#move option", "regressed");
    PAGE.shows(".moves a", "b.sh::silent");
    PAGE.click("#move option", "any");
    PAGE.click("#moved", "");
    PAGE.paste("a.sh");
    PAGE.shows(".moves a", "a.sh::quick", "a.sh::slow");
  }

  @Test
  void aLinkedRowFarDownIsInSightBelowTheTablesHead() {
    open("tap", "#view=specs&open=long.sh::case+69");
    PAGE.find(".detail .permalink", "");
    assertThat(Stream.of(".detail", "thead")).allMatch(this::isInSight);
  }

  @Test
  void aSearchFindsATagOrACopiedCauseWhateverRowWasOpen() {
    open("tap", "#view=specs&spec=long.sh::case+55");
    String cause = PAGE.texts(".case td.wide").get(0);
    open("tap", "#view=specs&spec=slow.sh");
    PAGE.click("#search", "");
    PAGE.paste(cause);
    PAGE.shows(".spec th", "long.sh", "case 55");
    open("tap", "#view=specs&q=uneven");
    PAGE.shows("#count", "70 of 71 specs");
  }

  @Test
  void tagsSortByDisagreementAndSpeedNeedsNoReference() {
    open("tap", "#view=tags");
    PAGE.shows(".matrix tbody th", "uneven", "even");
    PAGE.click(".matrix thead button", "Tag");
    PAGE.shows(".matrix tbody th", "even", "uneven");
    PAGE.click("nav a", "Speed");
    PAGE.shows(".most-cpu a", "slow.sh", "long.sh", "slow.sh", "long.sh");
  }
}
