package dev.specsweep.sweep.config;

import static org.assertj.core.api.Assertions.assertThat;

import dev.specsweep.sweep.Workspace;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConfigTest {
  @RegisterExtension final Workspace ws = new Workspace();

  @BeforeEach
  void oneSpec() {
    ws.spec("a.sh", "echo");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "[limits]|cpus = 1|unknown key \"limits.cpus\"; did you mean \"cpu\"?",
        "#|[limit]|did you mean \"limits\"?",
        "[limits]|memory = '6 bananas'|is not a size",
        "[limits]|memory = 512|give at least 1MiB",
        "[limits]|cpu = -1|is not a time",
        "[limits]|cpu = 25s|put the value in quotes",
        "[limits]|wall-ratio = 0|is not a ratio",
        "[limits]|wall = '1s'|the keys here are",
        "[compare]|finished = '(('|bad pattern",
        "[compare]|finished = \"\\d\"|single quotes",
        "[compare]|exit = 'exactly'|use one of exact, zero, ignore",
        "[compare]|streams = ['out']|use one of stdout, stderr",
        "[compare]|masks = [{ pattern = 'a', wiht = 'b' }]|did you mean \"with\"?",
        "[env]|pass = ['A=b']|not a variable's name",
        "[env]|set = { A = true }|must be a string",
        "[sandbox]|isolation = 'privat'|is not a choice",
        "[[override]]|match = 'a[b'|not closed",
        "#|[override]|[[override]]",
        "[record]|dir = 3|must be a string"
      })
  void aMistakeIsNamedWithItsLineAndRemedy(String table, String line, String message) {
    ws.write("specsweep.toml", Workspace.CONFIG + table + "\n" + line + "\n");
    ws.run("run").refuses("specsweep.toml:9: ", message);
    assertThat(ws.path("record")).doesNotExist();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "\"specs\"|\"spex\"|specsweep.toml:2: suite.root: there is no folder spex",
        "*.sh|*.rb|specsweep.toml:3: suite.include: no file",
        "\"sh\", \"{spec}\", \"subject\"|\"no-such-shell\"|specsweep.toml:5: subject.command: \"no-such-shell\" is not on PATH",
        "\"sh\", \"{spec}\", \"subject\"|\"./build/x\"|there is no program build/x",
        "\"sh\", \"{spec}\", \"subject\"|\"specs/a.sh\"|is not executable",
        "[\"sh\", \"{spec}\", \"subject\"]|\"sh {spec}\"|must be a list of words",
        "root = \"specs\"|#|suite.root is missing"
      })
  void whatIsMissingIsNamed(String from, String to, String message) {
    ws.write("specsweep.toml", Workspace.CONFIG.replace(from, to));
    ws.run("run").refuses(message);
  }

  @Test
  void aConfigThatIsMissingHugeOrDeepIsRefused() {
    ws.run("run").refuses("specsweep.toml: no such config");
    ws.config("#" + "x".repeat(2 << 20));
    ws.run("run").refuses("over the limit of 1MiB");
    ws.write("specsweep.toml", Workspace.CONFIG + "x = " + "[".repeat(100_000));
    ws.run("run").refuses("specsweep.toml:8: ");
  }

  @Test
  void spellingDoesNotReachTheHeader() {
    ws.config(
        "[limits]\ncpu = '120s'\nmemory = '1GiB'\n[compare]\nmasks = [{ pattern = '''a\nb''' }]\nstreams = ['stdout', 'stderr']\n");
    ws.run("run").exits(0);
    String other =
        "[compare]\nexit = 'exact'\nstreams = ['stderr', 'stdout']\n[[compare.masks]]\npattern = '''a\nb'''\n[limits]\nmemory = '1024 mb'\ncpu = '2m'\nwall-ratio = 24.0\n";
    ws.write("specsweep.toml", "\ufeff" + (Workspace.CONFIG + other).replace("\n", "\r\n"));
    ws.write("record/verdicts.tsv", "\ufeff" + ws.record().replace("\n", "\r\n"));
    ws.run("check").exits(0);
  }

  @Test
  void theSpellingOfTheHeaderIsPinnedAsRecordsHoldIt() {
    ws.config(
        "env = { A = '{tmp}' }\n[env]\npass = ['B']\nset = { C = 'c' }\n[compare]\nstreams = ['stderr']\nexit = 'zero'\naborted = 'a'\nempty = 'e'\nfinished = '^$'\nmasks = [{ pattern = 'p', with = 'w' }]\n");
    ws.set("suite", "cwd = 'spec'\nstdin = '{spec}.in'");
    ws.run("run").exits(0);
    assertThat(ws.record())
        .contains(
            """
            # compare.aborted: a
            # compare.empty: e
            # compare.exit: zero
            # compare.finished: 426e8900
            # compare.masks: 11edf405
            # compare.streams: stderr
            # env.pass: B
            # env.set.C: {dcbfbf35}
            # reference.env.A: {0e18293f}
            # suite.cwd: spec
            # suite.stdin: {spec}.in
            """);
  }
}
