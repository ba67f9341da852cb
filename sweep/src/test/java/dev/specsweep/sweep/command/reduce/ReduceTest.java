package dev.specsweep.sweep.command.reduce;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.specsweep.sweep.Needs;
import dev.specsweep.sweep.Reply;
import dev.specsweep.sweep.Workspace;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
class ReduceTest {
  @RegisterExtension final Workspace ws = new Workspace();

  @ParameterizedTest
  @ValueSource(strings = {"private", "shared"})
  void twoDistantLinesOfFiveHundredAreFoundInPlace(String isolation) {
    Needs.programs("dash", "bash");
    ws.config(isolation, "");
    ws.write(
        "specsweep.toml",
        ws.read("specsweep.toml").replaceFirst("\"sh\"", "\"dash\"").replace("\"sh\"", "\"bash\""));
    List<String> lines =
        new ArrayList<>(
            IntStream.range(0, 500).mapToObj(i -> "v" + i + "=" + i + "; echo $v" + i).toList());
    lines.set(40, ". ./lib/text");
    lines.set(449, "if true; then");
    lines.set(450, "  { echo \"$text\"; }");
    lines.set(451, "fi");
    ws.write("specs/lib/text", "text='a\\tb'\n");
    ws.spec("big.sh", String.join("\n", lines));
    String original = ws.read("specs/big.sh");
    Reply reply = ws.run("reduce", "big.sh", "--out", "small.sh", "-j", "3").exits(0);
    assertThat(ws.read("small.sh").lines())
        .hasSizeLessThanOrEqualTo(2)
        .first()
        .asString()
        .contains("lib/text");
    assertThat(reply.err()).contains("from 500 lines", "DIFF stdout");
    assertThat(ws.read("specs/big.sh")).isEqualTo(original);
  }

  @Test
  void itKeepsTheKindOfFailureAndTheReferencesStatus() {
    ws.config("");
    ws.spec(
        "a.sh",
        "echo $1\n[ $1 = subject ] && kill -SEGV $$\n[ $1 = subject ] && kill -ABRT $$\necho more\nexit 7");
    assertThat(ws.run("reduce", "a.sh").exits(0).out())
        .contains("SEGV", "exit 7")
        .doesNotContain("ABRT", "echo");
  }

  @Test
  void itKeepsTheValuesThatTheRowNamesUnlessTheyMayChange() {
    ws.config("");
    ws.spec("a.sh", "n=1\nn=2$n\necho $n$1\necho $1");
    assertThat(ws.run("reduce", "a.sh").exits(0).err()).contains("got \"21subject\"");
    Reply loose = ws.run("reduce", "a.sh", "--any-values").exits(0);
    assertThat(loose.out()).isEqualToIgnoringWhitespace("echo $1");
    assertThat(loose.err()).contains("may be another difference");
  }

  @Test
  void aMessageIsKeptThoughItsLineMoves() {
    ws.config("");
    ws.spec("a.sh", ": filler\n[ $1 = subject ] && exec ./gone1\nexec ./gone2$1");
    ws.write("specs/gone2reference", "#!/bin/sh\n");
    ws.shell("chmod +x specs/gone2reference");
    assertThat(ws.run("reduce", "a.sh").exits(0).out()).contains("gone1").doesNotContain("filler");
  }

  /**
   * The later ones are simpler, and of any length, so that no order of halves favours the first.
   */
  @Property(seed = "22", tries = 60)
  void ofDifferencesThatLookAlikeTheFirstIsKept(
      @ForAll @Size(min = 1, max = 6) List<@IntRange(max = 9) Integer> later,
      @ForAll boolean brackets) {
    String block = brackets ? "begin {\nlater\n%s}\n" : "begin\n later\n%send\n";
    String body = brackets ? "body\n" : " body\n";
    String text =
        "setup\nfirst\n"
            + later.stream().map(n -> block.formatted(body.repeat(n))).collect(joining());
    String whole = block.formatted("(" + body + ")*").replace("{", "\\{");
    Shrinker shrinker =
        new Shrinker(
            text,
            2,
            texts ->
                texts.stream()
                    .map(
                        it ->
                            it.matches(
                                "setup\nfirst\n(%s)*|(setup\n|first\n)*(%<s)+".formatted(whole)))
                    .toList(),
            (way, best) -> {});
    shrinker.shrink();
    assertThat(shrinker.best()).isEqualTo("setup\nfirst\n");
  }

  @Test
  void aCrashThatComesAndGoesShrinksThoughItIsMarkedFlaky() {
    ws.config("[[override]]\nmatch = 'a.sh'\nflaky = 'a race'\n");
    ws.write(
        "lang",
        "read n < %s/n; echo $((n + 1)) > %<s/n; [ $((n %% 3)) = 2 ] && grep -q bug $1 && kill -SEGV $$; :\n"
            .formatted(ws.outside()));
    ws.shell("echo 0 > $OUTSIDE/n; chmod 666 $OUTSIDE/n");
    ws.write(
        "specsweep.toml",
        ws.read("specsweep.toml").replaceFirst("\"sh\",", "\"sh\", \"{config}/lang\","));
    ws.spec("a.sh", "a=1\nbug=1\nb=1");
    ws.write(
        "specsweep.toml",
        ws.read("specsweep.toml").replace("\"sh\", \"{spec}\"", "\"true\", \"{spec}\""));
    Reply reply = ws.run("reduce", "a.sh", "-j", "1").exits(0);
    assertThat(reply.out()).isEqualTo("bug");
    assertThat(reply.err()).contains("CRASH SIGSEGV", "3 of 10 runs");
  }

  @Test
  void aSlowSpecStaysOneThatTheReferenceFinishes() {
    ws.config("");
    ws.spec("a.sh", "other=1\nwhile [ $1 = subject ]; do :; done");
    Reply reply = ws.run("reduce", "a.sh", "--cpu", "100ms").exits(0);
    assertThat(reply.out()).contains("while", "subject").doesNotContain("other");
    assertThat(reply.err()).contains("SLOW cpu");
  }

  /** A private view shows the reference's folder only if the reference is prepared. */
  @Test
  void anExpectSuiteUsesItsReferenceIfThatAgreesWithTheAnswer() {
    String config =
        "suite = { root = 'specs', include = '*.sh', format = 'expect' }\nsubject.command = ['sh', '{spec}', 'wrong']\nreference.command = ['%s', '{spec}']\n";
    ws.shell("printf '#!/bin/sh\\nexec sh $1 right\\n' > $OUTSIDE/ref; chmod 755 $OUTSIDE/ref");
    ws.environment.put("PATH", System.getenv("PATH"));
    ws.write("specsweep.toml", config.formatted(ws.outside() + "/ref"));
    ws.spec("a.sh", "echo one\necho $1");
    ws.write("specs/a.out", "one\nright\n");
    assertThat(ws.run("reduce", "a.sh").exits(0).out()).isEqualToIgnoringWhitespace("echo $1");
    ws.write("specs/a.out", "two\nright\n");
    ws.run("reduce", "a.sh").refuses("the reference makes another row", "--keep");
    ws.write("specsweep.toml", config.formatted("not-installed"));
    assertThat(ws.run("reduce", "a.sh", "--keep", "one").exits(0).out()).contains("one");
  }

  @Test
  void aBudgetEndsItWithTheBestSoFar() {
    ws.config("");
    ws.spec(
        "a.sh",
        IntStream.range(0, 200).mapToObj(i -> "x" + i + "=1\n: ${x" + i + "?}\n").collect(joining())
            + "sleep 0.3; echo $1");
    JsonNode json =
        ws.run("reduce", "a.sh", "--budget", "100ms", "--repeat", "2", "--json").exits(0).json();
    assertThat(json.get("end").asText()).isEqualTo("budget");
    assertThat(json.get("text").asText()).contains("echo $1");
  }

  @Test
  void whatCannotBeReducedIsRefused() {
    ws.config("");
    ws.spec("same.sh", "echo");
    ws.spec("other.sh", "echo $1");
    ws.run("reduce", "same.sh").refuses("is MATCH");
    ws.run("reduce", "other.sh", "--out", "specs/other.sh").refuses("is a spec");
    ws.run("reduce", "other.sh", "--out", "specs/new.sh").refuses("never edits");
  }

  @Property(seed = "21", tries = 60)
  void theResultIsMinimalAndTheSameAtAnyWidth(
      @ForAll @Size(max = 30) List<@IntRange(max = 9) Integer> numbers) {
    String text =
        numbers.stream().map(n -> "+(" + n + ", [x])\n").collect(joining()) + "{ 3\n 7 }\n";
    Function<Integer, String> shrink =
        width -> {
          Shrinker shrinker =
              new Shrinker(
                  text,
                  width,
                  texts -> texts.stream().map(it -> it.contains("3") && it.contains("7")).toList(),
                  (way, best) -> {});
          shrinker.shrink();
          return shrinker.best();
        };
    assertThat(shrink.apply(1)).isEqualTo(shrink.apply(4)).matches("\\s?[37]\\s*[37]");
  }

  @Test
  void aLongStatementGoesFromTheMiddleOfALine() {
    String idle = " a b c d e f g h i j k l m n o p q r s t;";
    String needed = IntStream.range(0, 30).mapToObj(i -> "bug" + i).collect(joining(" ", "", ";"));
    List<String> failing = List.of(needed + idle + needed, needed + needed);
    Shrinker shrinker =
        new Shrinker(
            failing.get(0),
            1,
            texts -> texts.stream().map(failing::contains).toList(),
            (way, best) -> {});
    shrinker.shrink();
    assertThat(shrinker.best()).isEqualTo(needed + needed);
  }

  @ParameterizedTest
  @ValueSource(strings = {"private", "shared"})
  void theCandidatesOfAnExclusiveSpecRunOneAtATime(String isolation) {
    ws.config(isolation, "[[override]]\nmatch = 'a.sh'\nexclusive = true\n");
    ws.write(
        "lang",
        "echo in >> %s/order; sleep 0.02; sh \"$@\"; echo out >> %<s/order\n"
            .formatted(ws.outside()));
    ws.write(
        "specsweep.toml",
        ws.read("specsweep.toml").replace("\"sh\",", "\"sh\", \"{config}/lang\","));
    ws.spec("a.sh", ": 1\n: 2\n: 3\necho $1");
    assertThat(ws.run("reduce", "a.sh", "-j", "4").exits(0).out()).isEqualTo("echo $1");
    assertThat(ws.shell("cat $OUTSIDE/order")).matches("(in\nout\n){10,}");
  }

  @Test
  void aCandidateThatNeverEndsIsGivenUp() {
    ws.config("");
    ws.spec("a.sh", "x=1\nuntil [ $x ]; do :; done; echo $1");
    assertThat(ws.run("reduce", "a.sh", "-j", "2").exits(0).out())
        .isEqualToIgnoringWhitespace("echo $1");
  }

  @Test
  void aCrashBehindAShellStaysThatCrash() {
    ws.config("");
    ws.write(
        "specsweep.toml",
        ws.read("specsweep.toml")
            .replace(
                "\"sh\", \"{spec}\", \"subject\"",
                "'sh', '-c', 'exec 2>&-; sh \"$0\" subject; exit', '{spec}'"));
    ws.spec("a.sh", "[ $1 = reference ] && exit\nif true; then\nkill -SEGV $$\nfi");
    assertThat(ws.run("reduce", "a.sh").exits(0).out()).contains("kill -SEGV $$");
  }

  @Test
  void aReportOnTheReferencesSideSpoilsACandidate() {
    ws.config("");
    ws.write(
        "specsweep.toml",
        ws.read("specsweep.toml")
            .replace(
                "\"sh\", \"{spec}\", \"reference\"",
                "'sh', '-c', 'grep -q defined \"$0\" || echo a.c:1:2: runtime error: signed integer overflow >&2; sh \"$0\" reference', '{spec}'"));
    ws.spec("a.sh", "defined=1\nother=2\necho $1");
    assertThat(ws.run("reduce", "a.sh").exits(0).out()).contains("defined").doesNotContain("other");
  }

  @Test
  void withKeepOrTestASpecNeedsNoReference() {
    ws.write(
        "specsweep.toml",
        "suite = { root = 'specs', include = '*.sh', format = 'expect' }\nsubject.command = ['sh', '{spec}']\n");
    ws.spec("a.sh", "echo 1\nneeded=1\necho $((6 * 9))\necho 3");
    ws.write("specs/a.out", "1\n42\n3\n");
    ws.run("reduce", "a.sh").refuses("--keep");
    assertThat(ws.run("reduce", "a.sh", "--keep", "^54$").exits(0).out())
        .isEqualToIgnoringWhitespace("echo $((6*9))");
    assertThat(
            ws.run(
                    "reduce",
                    "a.sh",
                    "--test",
                    "sh {spec} > {tmp}/out && grep -q 54 {tmp}/out && grep -q needed {spec}")
                .exits(0)
                .out())
        .contains("needed", "6")
        .doesNotContain("3");
    ws.run("reduce", "a.sh", "--keep", "55").refuses("--keep", "prints no such text");
    ws.run("reduce", "a.sh", "--test", "grep 55").refuses("--test", "exit 1");
  }

  @Test
  void aCandidateMayDrawNoNewWarningFromACompiler() {
    String steps =
        "steps = [{ name = 'compile', command = ['sh', '-c', 'grep -q declared \"$0\" || echo $0:1: warning: undeclared >&2', '{spec}'] }, { name = 'run', command = ['sh', '{spec}', 'SIDE'] }]\n";
    ws.write(
        "specsweep.toml",
        "suite = { root = 'specs', include = '*.sh' }\nsubject."
            + steps.replace("SIDE", "subject")
            + "reference."
            + steps.replace("SIDE", "reference"));
    ws.spec("a.sh", "declared=1\nother=2\necho $1");
    assertThat(ws.run("reduce", "a.sh").exits(0).out())
        .contains("declared")
        .doesNotContain("other");
  }

  @Test
  void aCandidateMayNotVaryWhereTheSpecDoesNot() {
    ws.config("");
    ws.write(
        "specsweep.toml",
        ws.read("specsweep.toml")
            .replace(
                "\"sh\", \"{spec}\", \"subject\"",
                "'sh', '-c', 'n=$(date +%N); . \"$0\"; echo $n', '{spec}'")
            .replace("\"sh\", \"{spec}\", \"reference\"", "'sh', '-c', 'echo 2', '{spec}'"));
    ws.spec("a.sh", "other=2\nn=1");
    assertThat(ws.run("reduce", "a.sh").exits(0).out()).isEqualToIgnoringWhitespace("n=1");
  }
}
