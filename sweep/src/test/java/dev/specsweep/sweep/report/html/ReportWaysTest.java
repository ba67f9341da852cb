package dev.specsweep.sweep.report.html;

import static org.assertj.core.api.Assertions.assertThat;

import dev.specsweep.sweep.Workspace;
import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.openqa.selenium.Keys;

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

    ws.write(
        "many/specsweep.toml",
        """
    suite = { root = "t", include = "*.sh" }
    cases.protocol = "tap"
    subjects.old.command = ["sh", "{spec}", "TypeError"]
    subjects.young.command = ["sh", "{spec}", "RangeError"]
    override = [{ match = "a.sh", tags = "zebra" }, { match = "b.sh", tags = "ant" }]
    """);
    ws.write(
        "many/t/a.sh",
        "echo 1..150; for i in $(seq 150); do if [ $((i % 30)) = 0 ]; then echo not ok $i - n$i; echo \"# $1: number $i\"; else echo ok $i - n$i; fi; done\n");
    ws.write("many/t/b.sh", "echo 1..1; echo ok 1 - one\n");
    ws.run("run", "-c", "many").exits(0);
    ws.run("report", "-c", "many", "--html", "many.html").exits(0);

    ws.write("noisy/specsweep.toml", Workspace.CONFIG);
    ws.write(
        "noisy/specs/a.sh",
        "echo 1\n[ $1 = reference ] || { seq 80 | sed 's/^/warning: w/' >&2; echo 'error: the real one' >&2; exit 1; }\n");
    ws.write("noisy/specs/b.sh", "echo $1\n");
    Stream.of("run", "causes --deep", "report --html noisy.html")
        .forEach(command -> ws.run((command + " -c noisy").split(" ")).exits(0));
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
    assertThat(PAGE.texts(".spec th")).containsExactly("slow.sh", "long.sh");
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
    PAGE.paste("nothing");
    PAGE.find("main p", "No move matches");
    assertThat(PAGE.texts("table")).isEmpty();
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

  private long topOf(String selector) {
    return (Long)
        PAGE.run(
            "return Math.round([...document.querySelectorAll(arguments[0])].at(-1).getBoundingClientRect().top)",
            selector);
  }

  @Test
  void openRowsOfALongListAreInTheSamePlaceAfterBackAndAReload() {
    open("many", "#view=specs");
    PAGE.click(".more", "");
    PAGE.run("arguments[0].click()", PAGE.find(".spec button", "n120"));
    PAGE.find(".output", "number 120");
    PAGE.run("arguments[0].click()", PAGE.find(".spec button", "n30"));
    PAGE.find(".output", "number 30");
    PAGE.run(
        "[...document.querySelectorAll('.detail .chip')].at(-1).scrollIntoView({ block: 'center' })");
    long top = topOf(".detail");
    int rows = PAGE.texts(".spec").size();
    PAGE.run("[...document.querySelectorAll('.detail .chip')].at(-1).click()");
    PAGE.find(".clear.tag", "zebra");
    for (Runnable way : List.<Runnable>of(PAGE::back, PAGE::reload)) {
      way.run();
      PAGE.find(".output", "number 30");
      assertThat(topOf(".detail")).isEqualTo(top);
      assertThat(PAGE.texts(".spec")).hasSize(rows);
    }
  }

  @Test
  void aLaterCaseHasItsOwnOutputAndWarningsHideNoError() {
    open("many", "#view=specs&spec=a.sh::n90&open=a.sh::n90");
    PAGE.find(".output", "RangeError: number 90");
    open("noisy", "#view=specs&spec=a.sh&open=a.sh");
    PAGE.find(".output", "error: the real one");
  }

  @Test
  void aSubjectsNameNarrowsASearchAndTypingKeepsTheCause() {
    open("many", "#view=specs&q=young+TypeError");
    PAGE.shows("#count", "0 of 151 specs");
    open("many", "#view=specs&q=old+TypeError");
    PAGE.shows("#count", "5 of 151 specs");
    open("many", "#view=causes");
    PAGE.click(".shape", "RangeError");
    PAGE.click("#search", "");
    PAGE.paste("n12");
    PAGE.shows("#count", "1 of 151 specs");
  }

  @Test
  void tagsThatTieGoByTheirNumberOfSpecs() {
    open("many", "#view=tags");
    PAGE.shows(".matrix tbody th", "zebra", "ant");
  }

  @Test
  void theFocusNeverLiesUnderTheTablesHead() {
    open("many", "#view=specs");
    PAGE.run("[...document.querySelectorAll('.spec button')].at(-1).focus()");
    for (int i = 0; i < 35; i++) {
      PAGE.focused().sendKeys(Keys.chord(Keys.SHIFT, Keys.TAB));
      assertThat(
              PAGE.run(
                  "return document.activeElement.getBoundingClientRect().top >= document.querySelector('thead').getBoundingClientRect().bottom"))
          .isEqualTo(true);
    }
  }

  @Test
  void theDeepRankingIsShownAndTheScattersAxesHaveScales() {
    open("noisy", "#view=causes");
    assertThat(PAGE.texts(".fixes tbody tr"))
        .anyMatch(row -> row.contains("error: the real one") && row.contains("seq 80"));
    open("split", "#view=speed");
    assertThat(
            (Long) PAGE.run("return document.querySelectorAll('svg text[text-anchor=end]').length"))
        .isGreaterThan(2);
  }
}
