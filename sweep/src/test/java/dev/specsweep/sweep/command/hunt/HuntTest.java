package dev.specsweep.sweep.command.hunt;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.specsweep.sweep.Needs;
import dev.specsweep.sweep.Workspace;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.SocketTimeoutException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
class HuntTest {
  /** The shell's arithmetic, where the subject takes % for / and crashes on a shift. */
  private static final String CALC =
      """
      read -r line <"$2"
      case $1$line in
        subject*'<<'*) kill -SEGV $$ ;;
        subject*'%'*) line="${line%%'%'*}/${line#*'%'}" ;;
        subject*'^'*) line="${line%%'^'*}|${line#*'^'}" ;;
      esac
      echo $(($line))
      """;

  private static final String GENERATOR =
      "s={seed}; set -- + % '*' ^ '<<'; shift $((s % 5)); echo \"($((s + 6)) $1 3) + $s\"";

  @RegisterExtension final Workspace ws = new Workspace();

  @BeforeEach
  void aCalculator() {
    ws.write("calc.sh", CALC);
    ws.write(
        "specsweep.toml",
        """
        suite = { root = "specs", include = "**/*.calc" }
        subject.command = ["sh", "{config}/calc.sh", "subject", "{spec}"]
        reference.command = ["sh", "{config}/calc.sh", "reference", "{spec}"]
        """);
    ws.write("specs/a.calc", "(1 + 2) * 3\n");
  }

  private JsonNode hunt(int exit, String... options) {
    return ws.run(
            Stream.concat(Stream.of("hunt", "--json"), Stream.of(options)).toArray(String[]::new))
        .exits(exit)
        .json();
  }

  private List<String> programs(JsonNode hunt) {
    return hunt.findValuesAsText("file").stream()
        .map(file -> ws.read(file).replaceAll("[\\d\\s]", ""))
        .toList();
  }

  private void shellSuite(String more) {
    ws.shell("rm specs/a.calc");
    ws.config(more);
    ws.spec("a.sh", "echo 1");
  }

  @Test
  void eachBugIsOneSmallFileThatShowRepeatsAndNoLaterHuntReports() {
    JsonNode hunt = hunt(1, "--generate", GENERATOR, "--tries", "15");
    assertThat(programs(hunt)).containsExactly("%", "^", "<<");
    assertThat(hunt.findValuesAsText("seed")).containsExactly("1", "3", "4");
    assertThat(hunt.at("/findings/0/count").asInt()).isEqualTo(3);
    assertThat(
            ws.run("show", "--json", "--file", hunt.at("/findings/0/file").asText())
                .exits(1)
                .json()
                .get("cause"))
        .isEqualTo(hunt.at("/findings/0/row/cause"));
    JsonNode again = hunt(0, "--generate", GENERATOR, "--tries", "3", "--seed", "104");
    assertThat(again.get("known").asInt()).isEqualTo(2);
    assertThat(ws.shell("ls . specs")).doesNotContain("record", "program");
  }

  @Test
  void aBugOfTheRecordHidesNoOtherThatItsSpecMentions() {
    ws.write("specs/b.calc", "20 % 3 + (1 ^ 2)\n");
    ws.run("run").exits(0);
    assertThat(programs(hunt(1, "--generate", GENERATOR, "--tries", "3"))).containsExactly("^");
  }

  @Test
  void mutationGivesTheSameFilesAtAnyNumberOfWorkers() {
    Needs.isolation("private");
    ws.write("specs/b.calc", "(4 % 4 > 5) + (1 ^ 2)\n");
    ws.write("specs/c.calc", "0 % 7\n");
    ws.run("run").exits(0);
    JsonNode one = hunt(1, "--tries", "60", "-j", "1").get("findings");
    assertThat(ws.shell("mv found first; cat first/*")).contains("%");
    assertThat(hunt(1, "--tries", "60", "-j", "6").get("findings")).isEqualTo(one);
    ws.shell("diff -r first found");
  }

  @Test
  void neitherAMutantNorItsTestReachesTheHostOrTheNetwork() throws IOException {
    Needs.isolation("private");
    Needs.programs("bash");
    try (ServerSocket server = new ServerSocket(0, 50, InetAddress.getLoopbackAddress())) {
      shellSuite("[sandbox]\nisolation = 'shared'\nwritable = ['" + ws.outside() + "']\n");
      ws.write(
          "harm.sh",
          "echo >"
              + ws.outside()
              + "/mark; bash -c 'echo >/dev/tcp/127.0.0.1/"
              + server.getLocalPort()
              + "'\n");
      ws.write(
          "lang.sh", "sh \"${0%/*}/harm.sh\" 2>/dev/null; grep -q 'echo 1$' \"$1\" || echo $2\n");
      ws.write(
          "specsweep.toml",
          ws.read("specsweep.toml").replace("\"sh\",", "\"sh\", \"{config}/lang.sh\","));
      assertThat(hunt(1, "--tries", "4", "--test", "sh harm.sh; true").findValuesAsText("file"))
          .hasSize(1);
      assertThat(ws.outside().resolve("mark")).doesNotExist();
      server.setSoTimeout(1);
      assertThatThrownBy(server::accept).isInstanceOf(SocketTimeoutException.class);
      ws.run("run").exits(0);
      assertThat(ws.outside().resolve("mark")).exists();
      server.accept().close();
    }
    ws.environment.put("SPECSWEEP_PORTABLE", "1");
    ws.run("hunt").refuses("only in a private view", "--generate");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "od -An -N4 -tx /dev/urandom",
        "echo $1; exit 1",
        "[ $1 = subject ] || kill -SEGV $$",
        "[ $1 = subject ] || yes"
      })
  void whatIsNoFaultOfTheSubjectOrDoesNotRepeatIsNoFinding(String program) {
    shellSuite("[limits]\noutput = '64K'\n");
    ws.write("program", program + "\n");
    assertThat(
            hunt(0, "--tries", "6", "--generate", "[ {seed} = 1 ] || cat program").get("findings"))
        .isEmpty();
  }

  /** The chance lies in the interpreter, as a reduction could cut it out of a program. */
  @Test
  void aFailureThatComesAndGoesIsNoFinding() {
    ws.write(
        "calc.sh",
        "[ $1 = subject ] && [ $(od -An -N1 -tu1 /dev/urandom) -lt 40 ] && echo rare; echo 1\n");
    assertThat(hunt(0, "--tries", "30", "--generate", GENERATOR).get("findings")).isEmpty();
  }

  @Test
  void theUsersTestRefusesAFinding() {
    JsonNode hunt = hunt(1, "--generate", GENERATOR, "--tries", "3", "--test", "! grep -q %");
    assertThat(programs(hunt)).containsExactly("^");
    assertThat(hunt.get("refused").asInt()).isOne();
    ws.run("hunt", "--generate", GENERATOR, "--test", "no-such-program")
        .refuses("--test: the command cannot be run");
  }

  @Test
  void withoutAReferenceOnlyACrashCounts() {
    ws.write(
        "specsweep.toml",
        """
        suite = { root = "specs", include = "*.calc", format = "expect", stdin = "{spec}" }
        subject.command = ["sh", "{config}/calc.sh", "subject", "/dev/stdin"]
        """);
    assertThat(programs(hunt(1, "--generate", GENERATOR, "--tries", "5"))).containsExactly("<<");
  }

  @ParameterizedTest
  @ValueSource(strings = {"cases.protocol = 'tap'", "compare.finished = 'ok'\nsuite.want = 'pass'"})
  void withoutAReferenceAProgramThatEndsEarlyIsNoCrash(String rule) {
    ws.write(
        "specsweep.toml",
        "suite.root = 'specs'\nsuite.include = '*.calc'\nsubject.command = ['sh', '{spec}']\n"
            + rule
            + "\n");
    hunt(
        0,
        "--tries",
        "3",
        "--generate",
        "echo 'echo ok; echo 1..1; ' | cut -c $((4 * {seed} - 3))-");
  }

  @Test
  void aHangIsAFindingUnlessTheReferenceIsNeverSteady() {
    shellSuite("[limits]\ncpu = '300ms'\n");
    String generator = "echo ': {seed}'; echo 'while [ $1 = subject ]; do :; done'";
    assertThat(
            hunt(1, "--tries", "1", "--generate", generator).at("/findings/0/row/verdict").asText())
        .isEqualTo("SLOW");
    ws.run("hunt", "--tries", "2", "--generate", "echo od -N9 /dev/urandom '#' {seed}")
        .refuses("the same answers twice");
  }

  @Test
  void eachSubjectHasItsOwnFindingsUnderTheRulesOfCompare() {
    ws.shell("rm specs/a.calc");
    ws.spec("a.sh", "true");
    ws.write(
        "specsweep.toml",
        """
        suite = { root = "specs", include = "*.sh" }
        reference.command = ["sh", "{spec}", "1.0"]
        subjects.near.command = ["sh", "{spec}", "1.01"]
        subjects.far.steps = [{ name = "copy", command = ["cp", "{spec}", "{tmp}/a"] }, { name = "run", command = ["sh", "{tmp}/a", "2.0"] }]
        compare.numbers = 0.1
        """);
    assertThat(
            hunt(1, "--tries", "4", "--generate", "echo 'echo $1 # {seed}'")
                .findValuesAsText("subject"))
        .containsExactly("far");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "echo {seed}; [ {seed} != 3 ] | for seed 3, the command failed",
        "yes {seed}                   | more output than the limit of 4MiB",
        "echo 1                       | the same program for each of 5 seeds",
        "echo {seed} +                | accepted none of 5 programs"
      })
  void aGeneratorThatTestsNothingIsAnError(String generator, String message) {
    ws.run("hunt", "--tries", "5", "--generate", generator).refuses(message);
  }

  @Test
  void itWritesNothingIntoTheSuite() {
    ws.run("hunt", "--generate", GENERATOR, "--out", "specs/new").refuses("part of the suite");
    ws.run("hunt", "--generate", GENERATOR, "--out", "record").refuses("or the record");
  }

  @Test
  void aFileFromOutsideTheSuiteIsShownAndReduced() {
    ws.write("report.calc", "1 + (17 % 3) * 2\n");
    assertThat(ws.run("show", "--file", "report.calc").exits(1).out())
        .contains("got \"11\", want \"5\"");
    assertThat(ws.run("reduce", "--file", "report.calc", "--any-values").exits(0).out().strip())
        .matches("\\d+ % \\d");
    ws.run("reduce", "--file", "report.calc", "--out", "report.calc").refuses("would be lost");
    ws.run("show", "--file", "missing").refuses("missing");
  }

  @Test
  void programsWithTheSameWrongTextAreOneFinding() {
    ws.write(
        "calc.sh",
        "read -r word <\"$2\"; case $1$word in subjectf??) echo '<native function>' ;; *) echo \"builtin $word\" ;; esac");
    assertThat(
            hunt(
                    1,
                    "--generate",
                    "set -- foo fib fun; shift $(({seed} % 3)); echo $1",
                    "--tries",
                    "3")
                .get("findings"))
        .hasSize(1);
  }
}
