package dev.specsweep.sweep.report.html;

import static org.assertj.core.api.Assertions.assertThat;

import dev.specsweep.sweep.Needs;
import dev.specsweep.sweep.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.Keys;

/** The page, at the width of a desktop and of a phone. */
@Tag("slow")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@ParameterizedClass(name = "{0} px")
@ValueSource(ints = {1280, 390})
class ReportTest {
  private static final String MARKUP = "<img src=x onerror=alert(1)>/<!--<script>.sh";
  private static final String DEEP =
      "a-long-folder-name/and-another-one-below-it/and-a-third/the-spec-with-a-long-name.sh";
  private static final String NAMES = ".spec th";

  @RegisterExtension static final Browser BROWSER = new Browser();
  private final Browser page = BROWSER;
  private final Workspace ws = new Workspace();

  @Parameter int width;

  @BeforeAll
  void writeThePages() throws IOException {
    Needs.programs("git", "dash");
    ws.beforeEach(null);
    ws.config(
        "[limits]\ncpu = '300ms'\n[[override]]\nmatch = 'diff/blank.sh'\nknown = '<b>by design</b>'\ntags = ['<i>tag</i>']\n[[override]]\nmatch = 'skipped.sh'\nskip = 'later'\n");
    ws.set("suite", "title = 'the suite'");
    ws.spec(
        "bytes/markup.sh",
        Files.readString(
            Workspace.CHECKOUT.resolve("sweep/src/test/hostile/specs/bytes/markup.sh")));
    ws.spec(MARKUP, "echo /home/someone/secret # </script><img src=x>", "{@script}");
    IntStream.range(0, 60).forEach(i -> ws.spec("fine/" + i + ".sh", "echo"));
    ws.spec("diff/hundred.sh", "seq 100 | sed \"s/^/$1 /\"");
    ws.spec("diff/long.sh", "printf '%0690d %s\\n' 0 $1");
    ws.spec("diff/blank.sh", "echo 'word  '", "word");
    ws.spec(
        DEEP,
        "echo 'it  failed with a message that is long enough to need several lines on a phone' >&2; exit 3",
        "");
    ws.spec("skipped.sh", "echo");
    ws.spec("stop/reference.sh", "echo begun; while :; do :; done");
    ws.spec("stop/subject.sh", "while :; do :; done", "");
    IntStream.range(0, 7)
        .forEach(
            i ->
                ws.spec(
                    "slower/" + i + ".sh",
                    "i=0; while [ $i -lt 10000 ]; do i=$((i + 1)); done; echo",
                    ""));
    ws.spec("faster.sh", "i=0; while [ $1 = reference -a $i -lt 30000 ]; do i=$((i + 1)); done");
    ws.run("run").exits(0);
    ws.shell(
        "git init -q; git add record; git -c user.name=test -c user.email=test@example.invalid commit -qm one");
    ws.run("report", "--html", "page.html").exits(0);

    ws.write(
        "two/specsweep.toml",
        """
        suite = { root = "t", include = "**/*.sh" }
        cases.protocol = "tap"
        subjects.jit.command = ["sh", "{spec}", "jit"]
        subjects.plain.command = ["sh", "{spec}", "plain"]
        override = [{ match = "x/y/a.sh::second", tags = "edition:2", known = "a gap", subjects = "jit" }]
        """);
    ws.write("two/t/x/b.sh", "echo 1..1; echo ok 1 only\n");
    ws.write("two/t/x/y/a.sh", "echo 1..2; echo ok 1 first; echo ok 2 second\n");
    ws.run("run", "-c", "two").exits(0);
    ws.shell(
        "git add two/record; git -c user.name=test -c user.email=test@example.invalid commit -qm two");
    ws.write(
        "two/t/x/y/a.sh",
        "echo 1..2; echo ok 1 first; [ $1 = jit ] && printf 'not '; echo ok 2 second\n");
    ws.run("run", "-c", "two").exits(0);
    ws.run("report", "-c", "two", "--html", "two.html", "--against", "HEAD").exits(0);

    ws.environment.put("SHAPES", Workspace.CHECKOUT + "/examples/shapes");
    ws.shell("cp -R \"$SHAPES/diagnostics\" \"$SHAPES/wildcards\" .");
    for (String shape : List.of("diagnostics", "wildcards")) {
      ws.run("run", "-c", shape).exits(0);
      ws.run("report", "-c", shape, "--html", shape + ".html").exits(0);
    }
  }

  @AfterAll
  void clearUp() {
    ws.afterEach(null);
  }

  private void open(String place) {
    page.open(ws.path("page.html"), place, width);
  }

  private void search(String text) {
    page.click("#search", "");
    page.press(text);
  }

  private void paste(String text) {
    page.click("#search", "");
    page.paste(text);
  }

  private void openRow(String spec) {
    openRow("page.html", spec);
  }

  private void openRow(String file, String spec) {
    page.open(ws.path(file), "", width);
    paste(spec);
    page.shows(NAMES, spec);
    page.click(".spec button", spec);
    page.find(".detail .permalink", "");
  }

  @Test
  void aViewAndARowSurviveALinkAReloadAndBack() {
    open("");
    page.shows("h1", "sh on the suite");
    page.click(".counts a", "DIFF");
    page.shows("#count", "6 of 77 specs");
    search("diff/");
    page.click(".spec button", "diff/long.sh");
    page.reload();
    page.shows("#count", "3 of 77 specs");
    String link = page.find(".permalink", "").getDomAttribute("href");
    page.back();
    page.shows(".detail");
    page.back();
    page.shows("#count", "6 of 77 specs");
    assertThat(
            Stream.of("#search", "#verdict").map(id -> page.find(id, "").getDomProperty("value")))
        .containsExactly("", "DIFF");
    page.back();
    page.find(".headline", "");
    open(link);
    page.shows(NAMES, "diff/long.sh");
    page.find(".detail .source", "printf");
    open("#view=specs&verdict=GONE&subject=gone");
    page.shows("#count", "77 of 77 specs");
  }

  @Test
  void noViewScrollsSidewaysAndLongTextsHaveRoom() {
    for (String file : List.of("page.html", "two.html")) {
      page.open(ws.path(file), "", width);
      for (String view : page.texts("nav a")) {
        page.click("nav a", view);
        page.shows("nav [aria-current]", view);
        assertThat(page.scrollsSideways()).as(view).isFalse();
      }
    }
    openRow(DEEP);
    assertThat(page.scrollsSideways()).isFalse();
    assertThat(
            Stream.of(NAMES, ".spec td.wide").map(cell -> page.find(cell, "").getSize().getWidth()))
        .allMatch(pixels -> pixels >= 300);
  }

  @Test
  void aDiffShowsBothSidesAndTheDifferenceInColoursThatDoNotMislead() {
    openRow("diff/hundred.sh");
    assertThat(page.texts(".pair:not(.legend) .wanted")).hasSize(60).endsWith("reference 60");
    assertThat(page.texts(".pair:not(.legend) .got")).hasSize(60).endsWith("subject 60");
    assertThat(List.of(strongestColour(".wanted"), strongestColour(".got")))
        .containsExactly("blue", "red");
    openRow("diff/long.sh");
    page.shows("mark", "reference", "subject");
    openRow("diff/blank.sh");
    page.shows("mark", "··");
  }

  @Test
  void onlyWhatIsWrongUnderARuleIsMarked() {
    openRow("wildcards.html", "random.sh");
    assertThat(String.join("", page.texts("mark"))).isEqualTo("%d");

    openRow("diagnostics.html", "tests.sh");
    assertThat(page.texts(".output").get(0)).contains("tests.sh:2: [ a == a ]", "unexpected");
  }

  @Test
  void aRowSaysWhoRanAndWhichBoundStoppedIt() {
    openRow("stop/reference.sh");
    assertThat(page.texts(".facts").get(0))
        .startsWith("The reference was stopped by the cpu bound")
        .endsWith("The subject did not run.");
    page.shows(".output", "begun");
    openRow("stop/subject.sh");
    assertThat(page.texts(".facts").get(0))
        .contains("The subject was stopped by the cpu bound of 300ms");
  }

  @Test
  void searchTakesWhatIsPastedAndFiltersAndRowsAreKeptApart() {
    open("");
    String shape = page.find(".shape", "it  failed").getText();
    search("LONG.sh ");
    page.shows(NAMES, "diff/long.sh");
    open("");
    paste(shape);
    page.shows(NAMES, DEEP);
    String cause = page.texts(".spec td.wide").get(0);
    open("");
    paste("DIFF " + cause);
    page.shows(NAMES, DEEP);

    open("");
    page.click(".matrix a", "3 failing");
    search("lon");
    page.shows(NAMES, "diff/long.sh");
    page.click(".clear.group", "");
    page.shows(NAMES, DEEP, "diff/long.sh");
    assertThat(page.find("#verdict", "").getDomProperty("value")).isEqualTo("failing");
    page.click(".spec button", "diff/long.sh");
    page.click("thead button", "Spec");
    page.shows(NAMES, "diff/long.sh", DEEP);
    page.find(".spec:first-child + .detail", "printf");
  }

  @Test
  void theKeyboardReachesTheSearchTheCommandAndWhatShowMoreAdds() {
    open("");
    page.press(Keys.TAB, "hundred");
    page.shows(NAMES, "diff/hundred.sh");
    tabTo("diff/hundred.sh");
    page.press(Keys.ENTER);
    page.find(".copy", "");
    tabTo("Copy");
    page.press(Keys.ENTER);
    page.shows(".copy", "Copied");
    page.find("#search", "").sendKeys(Keys.chord(Keys.CONTROL, "a"), Keys.chord(Keys.CONTROL, "v"));
    assertThat(page.find("#search", "").getDomProperty("value"))
        .isEqualTo("specsweep show diff/hundred.sh");

    open("#view=specs");
    page.find(".more", "37 left").sendKeys(Keys.ENTER);
    page.shows(".more");
    page.shows(":focus", page.texts(NAMES).get(40));
  }

  private String strongestColour(String selector) {
    List<Integer> parts =
        Pattern.compile("\\d+")
            .matcher(page.find(selector, "").getCssValue("background-color"))
            .results()
            .limit(3)
            .map(part -> Integer.valueOf(part.group()))
            .toList();
    return List.of("red", "green", "blue").get(parts.indexOf(Collections.max(parts)));
  }

  private void tabTo(String text) {
    for (int tabs = 0; tabs < 20 && !page.focused().getText().equals(text); tabs++) {
      page.press(Keys.TAB);
    }
    assertThat(page.focused().getText()).isEqualTo(text);
  }

  @Test
  void worstRatiosAreOfSlowerSpecsAndCanBeExtendedAndOpened() {
    open("#view=speed");
    assertThat(page.texts(".cpu .ratio")).hasSize(5).first().asString().startsWith("≥ ");
    page.click(".cpu + .more", "");
    page.find(".cpu tr:nth-child(8)", "");
    assertThat(page.texts(".cpu a"))
        .contains("slower/0.sh", "slower/6.sh")
        .doesNotContain("faster.sh", "stop/reference.sh");
    page.click(".cpu a", "slower/3.sh");
    page.find(".detail .source", "10000");
  }

  @Test
  void everyTotalIsTheSameAndGroupsShowWhatTheyAreSortedBy() {
    open("");
    page.shows(".headline", "90.6% match (68/75), 2 skipped");
    assertThat(page.texts(".matrix tbody th")).isSorted();
    page.click(".matrix thead button", "sh");
    page.shows(".matrix tbody tr:first-child", "diff 0% 0/3, 3 failing, 0 skipped");
    page.click("nav a", "History");
    page.shows(".history .wide", "90.6% (68/75), 2 skipped", "90.6% (68/75), 2 skipped");
    ws.run("report", "--badge", "out/badge.svg").exits(0);
    assertThat(ws.read("out/badge.svg")).contains("90.6% (68/75), 2 skipped");
  }

  @Test
  void textFromSpecsStaysTextAndLeaksNothing() {
    openRow(MARKUP);
    page.find(".source", "# </script><img src=x>");
    page.shows(".pair:not(.legend) .wanted", "{@script}");
    assertThat(page.run("return document.querySelectorAll('#page img, #page script').length"))
        .isEqualTo(0L);
    openRow("bytes/markup.sh");
    page.find(".got", "]]><script>alert(1)</script>&");
    page.click("nav a", "Known gaps");
    page.click(".reason", "<b>by design</b>");
    page.shows(NAMES, "diff/blank.sh");
    page.click("nav a", "Tags");
    page.shows(".matrix tbody th", "<i>tag</i>");
    assertThat(ws.read("page.html")).doesNotContain("someone", ws.root().toString());
  }

  @Test
  void subjectsStandSideBySideWithCasesBelowTheirFile() {
    page.open(ws.path("two.html"), "", width);
    page.shows("h1", "jit and plain on two/t");
    page.shows(".matrix tbody th", "x", "y");
    page.shows(".matrix .figure", "66.6%", "100%", "50%", "100%");
    page.click("button.fold", "");
    page.shows(".matrix tbody th", "x");
    page.click("nav a", "Specs");
    page.shows(NAMES, "x/b.sh", "only", "x/y/a.sh", "first", "second");
    page.click("#verdict option", "subjects disagree");
    page.shows(NAMES, "x/y/a.sh", "second");
    page.shows(".case .verdict, .case .known", "DIFF", "MATCH", "known: a gap");
    page.click("nav a", "Moved");
    page.shows(".summary", "Since HEAD: 2 regressed.", "Since HEAD: no row moved.");
    page.click(".moves a", "::second");
    page.shows(
        ".command code", "specsweep show -c two/specsweep.toml --subject jit x/y/a.sh::second");
    page.find(".source", "printf 'not '");
    page.click("nav a", "Editions");
    page.shows(".matrix .figure", "0%", "100%");
  }

  @Test
  void aLargeSuitesRowsAreUnpackedWhenOpenedAndNeedNoLog() {
    StringBuilder record =
        new StringBuilder("# specsweep record 2\n# limits: cpu=1s\n# rules: 0\n");
    for (int i = 1000; i < 1400; i++) {
      ws.write(
          "large/specs/" + i + ".sh",
          ("# " + i + " and a line of some length").repeat(10).concat("\n").repeat(20));
      record.append(i).append(".sh\tSLOW\tcpu\n");
    }
    ws.write("large/specsweep.toml", Workspace.CONFIG);
    ws.write("large/record/verdicts.tsv", record.toString());
    ws.run("report", "-c", "large", "--html", "large.html").exits(0);
    assertThat(ws.read("large.html")).doesNotContain("# 1399");
    page.open(ws.path("large.html"), "#view=specs&spec=1399.sh&open=1399.sh", width);
    page.find(".source", "# 1399 and");
    page.shows(".facts", "No log has this row, so the page has no output for it.");
    ws.run("report", "-c", "large", "--html", "large.html", "--no-source").exits(0);
    page.reload();
    page.find(".detail", "does not have the spec's source");
    page.click("nav a", "History");
    page.shows("main", "Git has no history of this record.");
    page.click("nav a", "Speed");
    page.shows("main", "There is no log of the subject's runs.");
  }

  @Test
  void unfinishedFilesStandBesideTheRate() {
    ws.write(
        "dead/record/verdicts.tsv",
        "# specsweep record 2\n# limits: cpu=1s\n# rules: 0\na.sh\tMATCH\na.sh::1\tMATCH\nb.sh\tSLOW\tcpu\n");
    ws.write("dead/specsweep.toml", Workspace.CONFIG);
    ws.run("report", "-c", "dead", "--html", "dead.html").exits(0);
    page.open(ws.path("dead.html"), "", width);
    page.shows(".headline", "50% match (1/2), 0 skipped, 1 file unfinished");
    page.find(".matrix .parts", "1 file unfinished");
  }
}
