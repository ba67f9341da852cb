package dev.specsweep.classifier.cases;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TapReaderTest {
  private static CaseReport read(String text) {
    return new TapReader("").read(text);
  }

  private static List<String> cases(String text) {
    return read(text).cases().stream()
        .map(
            one ->
                (one.name().isEmpty() ? one.number() : one.name())
                    + "|"
                    + one.state()
                    + "|"
                    + one.message())
        .toList();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '~',
      value = {
        "ok ~ 1|PASSED|",
        "ok 7 - - x ~ - x|PASSED|",
        "ok 2nd try ~ 2nd try|PASSED|",
        "not ok 1 -1 is odd ~ -1 is odd|FAILED|not ok",
        "ok 1 - a \\# SKIP ~ a # SKIP|PASSED|",
        "not ok 1 - a \\\\# todo b \\# c ~ a \\|SKIPPED|b # c",
        "not ok 1 - a # note # todo ~ a # note # todo|FAILED|not ok",
        "not ok 1 http://x/#skip me ~ http://x/#skip me|FAILED|not ok",
        "ok 3 - #SkIpped: why ~ 3|SKIPPED|why",
        "not ok 1 - a # SKIP b ~ a|FAILED|not ok",
        "not ok 1 see #todos ~ see #todos|FAILED|not ok",
        "ok 1 - reads { ~ reads {|PASSED|",
        "ok 1 # TODO ~ 1|PASSED_TODO|"
      })
  void aPointIsTakenApart(String line, String wanted) {
    assertThat(cases("# one\r" + line + "\r\n")).containsExactly(wanted);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '~',
      value = {
        "1..2;ok;ok ~ finished",
        "ok 2;ok 1;1..2 ~ finished",
        "1..0 # SKIP no net ~ finished no net",
        "okay;not okay; ok;1..0 ~ finished",
        "1..3;ok;ok ~ aborted after 2 of 3 cases",
        "1..2;ok 1;ok 1 ~ aborted after 1 of 2 cases",
        "ok ~ aborted without a plan",
        "1..1;ok;ok ~ aborted, with cases outside its plan",
        "1..1;ok 99999999999 ~ aborted, with cases outside its plan",
        "ok;1..2;ok ~ aborted, with cases outside its plan",
        "1..1;ok;1..1 ~ aborted, with cases outside its plan",
        "1..1;    ok;    1..1 ~ aborted after 0 of 1 cases",
        "1..1;ok;    bail OUT! no \\# db ~ bailed out no # db",
        "1..1;not ok;  ---;  Bail out!;  ... ~ finished"
      })
  void onlyAKeptPlanIsAnEnd(String lines, String wanted) {
    CaseReport.End end = read(lines.replace(';', '\n')).end();
    assertThat(
            (end instanceof CaseReport.Unfinished not
                    ? not.how() + " " + not.reason()
                    : "finished " + ((CaseReport.Finished) end).reason())
                .strip())
        .isEqualTo(wanted);
  }

  @Test
  void subtestsAndDiagnosticsAreRead() {
    assertThat(
            cases(
                """
    TAP version 14
    # Subtest: outer
        not ok 1 - inner
          ---
          stack: |
            ok 5 - no point
          error: |-
            Expected:

            1 !== 2
          ...
        1..1
    ok 1 - outer
        not ok
        1..1
    not ok 2 - later # TODO soon
        1..2
        ok
    ok 3 - short
    not ok 4 - plain
    # got 1
    not ok 5
      ---
      message: 'it''s so'
    ok 6 - after a block without its end
    # Subtest: cut
        ok 1 - kept
    """))
        .containsExactly(
            "outer > inner|FAILED|Expected: 1 !== 2",
            "outer|FAILED_BELOW|",
            "later > 1|SKIPPED|soon",
            "later|SKIPPED|soon",
            "short > 1|PASSED|",
            "short|FAILED|its subtest aborted after 1 of 2 cases",
            "plain|FAILED|got 1",
            "5|FAILED|it's so",
            "after a block without its end|PASSED|",
            "cut > kept|PASSED|");
  }

  /** The files are real output, of Perl's Test and Test::More, GLib, tape and node. */
  @ParameterizedTest
  @CsvSource({
    "test-todo, true, 6, ''",
    "test-fail, true, 4, 2 3 4",
    "more-mixed, true, 16, 2 4 5 8 9",
    "more-sub, true, 4, ''",
    "more-buffered, true, 3, 1",
    "glib-pass, true, 4, ''",
    "glib-fail, true, 6, 4 5",
    "glib-bail, false, 3, ''",
    "tape-pass, true, 8, ''",
    "tape-hash, true, 4, 2 3 4",
    "node-fail, true, 3, 1 2"
  })
  void realOutputIsRead(String name, boolean finished, int count, String failed)
      throws IOException {
    Path folder = Path.of(System.getProperty("specsweep.checkout"), "classifier/src/test/tap");
    CaseReport report = read(Files.readString(folder.resolve(name + ".tap")));
    List<CaseReport.Case> top =
        report.cases().stream().filter(one -> !one.name().contains(" > ")).toList();
    assertThat(report.end() instanceof CaseReport.Finished).isEqualTo(finished);
    assertThat(top).hasSize(count);
    assertThat(
            top.stream()
                .filter(CaseReport.Case::failed)
                .map(one -> "" + one.number())
                .collect(joining(" ")))
        .isEqualTo(failed);
  }

  @Test
  void aSubtestInBracesBelongsToThePointBeforeIt() {
    assertThat(cases("not ok 1 - a {\n    not ok 1 - x\n    1..1\n}\nok 2 - b\n}\n1..2"))
        .containsExactly("a > x|FAILED|not ok", "a|FAILED_BELOW|", "b|PASSED|");
  }

  /** A point, and the points of its subtest. */
  record Point(String name, boolean ok, boolean todo, List<Point> below) {
    boolean fails() {
      return !todo && (!ok || below.stream().anyMatch(Point::fails));
    }
  }

  private static Arbitrary<List<Point>> points(int depth) {
    Arbitrary<String> names =
        Arbitraries.of("a", "#", "\\", " ", "# SKIP", "ok", "1..2", "-", "é", "::")
            .list()
            .ofMaxSize(5)
            .map(parts -> "x" + String.join("", parts) + "x");
    return Combinators.combine(
            names,
            Arbitraries.of(true, true, false),
            Arbitraries.of(false, false, true),
            depth == 0 ? Arbitraries.just(List.<Point>of()) : points(depth - 1))
        .as(Point::new)
        .list()
        .ofMaxSize(4);
  }

  @Provide
  Arbitrary<List<Point>> documents() {
    return points(2);
  }

  private static String write(List<Point> points, boolean planFirst) {
    StringBuilder body = new StringBuilder();
    for (Point point : points) {
      body.append(
          point.below.isEmpty() ? "" : "# Subtest\n" + write(point.below, !planFirst).indent(4));
      body.append(point.ok ? "ok - " : "not ok - ")
          .append(point.name.replaceAll("[\\\\#]", "\\\\$0"))
          .append(point.todo ? " # TODO" : "")
          .append("\n  ---\n  x: |\n    not ok\n  ...\nnoise\n");
    }
    return planFirst ? "1.." + points.size() + "\n" + body : body + "1.." + points.size() + "\n";
  }

  private static Stream<String> names(List<Point> points) {
    return points.stream()
        .flatMap(
            point ->
                Stream.concat(
                    names(point.below).map(name -> point.name + " > " + name),
                    Stream.of(point.name)));
  }

  @Property(seed = "41", tries = 300)
  void whatIsWrittenIsReadBack(@ForAll("documents") List<Point> points, @ForAll boolean planFirst) {
    CaseReport report = read(write(points, planFirst));
    assertThat(report.end()).isInstanceOf(CaseReport.Finished.class);
    assertThat(report.cases()).map(CaseReport.Case::name).isEqualTo(names(points).toList());
    assertThat(report.cases().stream().anyMatch(CaseReport.Case::failed))
        .isEqualTo(points.stream().anyMatch(Point::fails));
  }

  @Property(seed = "42", tries = 300)
  void aDocumentThatLostItsLastPointNeverFinished(
      @ForAll("documents") List<Point> points,
      @ForAll boolean planFirst,
      @ForAll @IntRange(max = 9999) int cut) {
    String text = write(points, planFirst);
    int last = Math.max(text.lastIndexOf("\nok - "), text.lastIndexOf("\nnot ok - ")) + 1;
    assertThat(read(text.substring(0, text.lastIndexOf('\n', cut % (last + 1) - 1) + 1)).end())
        .isInstanceOf(CaseReport.Unfinished.class);
  }

  @Provide
  Arbitrary<String> noise() {
    return Arbitraries.of(
            "ok",
            "not ok",
            " ",
            "    ",
            "  ---",
            "  ...",
            "\n",
            "\n",
            "# Subtest: a",
            "#",
            "\\",
            "1..",
            " todo 1",
            " {",
            "}",
            "2",
            "error: ",
            "'",
            "\r",
            "\udcff")
        .list()
        .ofMaxSize(30)
        .map(parts -> String.join("", parts));
  }

  @Property(seed = "43", tries = 3000)
  void anyTextIsRead(@ForAll("noise") String text) {
    assertThat(read(text).cases().size()).isLessThanOrEqualTo((int) text.lines().count());
  }

  @Test
  void tooManyCasesAreRefused() {
    assertThatThrownBy(() -> CaseNames.requireFew(CaseNames.MOST + 1))
        .hasMessageContaining("divide the file");
  }
}
