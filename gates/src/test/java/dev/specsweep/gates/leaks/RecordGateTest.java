package dev.specsweep.gates.leaks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.classifier.text.LeakRules;
import dev.specsweep.classifier.text.UserPattern;
import dev.specsweep.gates.Input;
import dev.specsweep.gates.Violation;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.store.RecordFormat;
import dev.specsweep.record.store.StatusPage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class RecordGateTest {
  private static final String HEAD = "# specsweep record 1\n# limits: cpu=25s\n# rules: 5f1c09ab\n";
  private static final LeakRules RULES =
      new LeakRules(Map.of("/srv/checkout", "{checkout}"), List.of(), List.of());

  @TempDir Path folder;

  private Input write(String name, String text) throws IOException {
    return new Input(Files.write(folder.resolve(name), OsText.encode(text)), name);
  }

  private static List<String> check(LeakRules rules, Input file) {
    return new RecordGate(rules)
        .check(List.of(file)).violations().stream()
            .map(found -> found.file().name() + ":" + found.line() + " " + found.rule())
            .toList();
  }

  private List<String> check(String name, String text) throws IOException {
    return check(RULES, write(name, text));
  }

  static Stream<String> leaks() {
    return Stream.of(
        "path /home/someone/x",
        "path at /Users/someone/x",
        "path /root/.cache",
        "path '/tmp/build-1'",
        "path /private/var/folders/ab/T/x",
        "path C:\\Users\\someone\\x",
        "path d:/users/someone",
        "path C:\\\\Users\\\\someone",
        "path C:\\Windows\\Temp\\x",
        "path cc -I/home/someone",
        "path in /srv/checkout/src",
        "path \udcff\0/home/someone",
        "path /\0h\0o\0m\0e\0/\0x\0",
        "environment HOME=x LANG=C SHELL=sh",
        "environment {\"PATH\"=>\"a\", \"USER\"=>\"b\", \"TERM\"=>\"c\"}",
        "environment A1=x\0B1=y\0USER=z",
        "token ghp_" + "a1".repeat(18),
        "token AKIA" + "A1".repeat(8),
        "token xoxb-" + "1".repeat(12),
        "token -----BEGIN RSA PRIVATE" + " KEY-----",
        "token https://user:" + "hunter2@example.invalid",
        "token DB_PASSWORD=" + "hunter2hunter2",
        "token eyJabcdefghij.abcdefghijkl.abc",
        "token redis://:" + "hunter2@db/0",
        "token GITHUB_TOKEN: " + "abcdefghijkl",
        "token password=" + "hunter2hunter2",
        "token AWS_SECRET_ACCESS_KEY = " + "abcdefghijkl",
        "token SECRET_KEY=" + "abcdefghijkl",
        "token bearer " + "a1".repeat(16),
        "token sk-" + "a1".repeat(16),
        "path -I/home/someone",
        "path loading.../home/someone",
        "path /cygdrive/c/Users/someone",
        "environment [[\"PATH\", \"a\"], [\"HOME\", \"b\"], [\"XY\", \"c\"]]",
        "environment map[HOME:a PATH:b USER:c]");
  }

  @ParameterizedTest
  @MethodSource("leaks")
  void aLeakIsRefusedInAnyFileAndNotEchoed(String ruleAndLeak) throws IOException {
    String[] parts = ruleAndLeak.split(" ", 2);
    assertThat(check("notes.txt", "a clean first line of some length\n" + parts[1] + "\n"))
        .containsExactly("notes.txt:2 " + parts[0]);
    Input record = write("verdicts.tsv", HEAD + "a.sh\tDIFF\t" + Escapes.field(parts[1]) + "\n");
    assertThat(check(RULES, record)).containsExactly("verdicts.tsv:4 " + parts[0]);
    assertThat(new RecordGate(RULES).check(List.of(record)).violations().toString())
        .doesNotContain(parts[1]);
  }

  @Test
  void lookAlikesPass() throws IOException {
    assertThat(
            check(
                "verdicts.tsv",
                HEAD
                    + "c++/tmp/z.sh\tMATCH\ncore/home/x.rb\tDIFF\tgot /usr/bin/env in {suite}/tmp/y.sh\ntmp/y.sh\tMATCH\n"))
        .isEmpty();
    assertThat(
            check(
                "notes.txt", "core/home/x.rb tmp/y.sh /usr/bin/env /srv/checkouts\nA=1\nPATH=2\n"))
        .isEmpty();
    assertThat(
            check(
                "flags",
                "CF=0 ZF=1 SF=0 OF=0 PF=1 AF=0 TOKEN=identifier $(pwd)/tmp/y sk-combinator-reduction-1\nunexpected token: identifier\n"))
        .isEmpty();
    assertThat(check("verdicts.tsv", HEAD + "lexer/MY_TOKEN=identifier.sh\tMATCH\n")).isEmpty();
    assertThat(check("yaml", "PATH: a\nHOME: b\nUSER = c\n")).containsExactly("yaml:1 environment");
  }

  @Test
  void aDumpWithAVariableOnEachLineIsRefused() throws IOException {
    assertThat(
            check("log", "failed with\nSHELL=sh\nhttp_proxy=x\nexport USER=u\nEDITOR=ed\nLANG=C\n"))
        .containsExactly("log:2 environment");
  }

  @Test
  void longUnsortedAndRepeatedRowsAreRefused() throws IOException {
    assertThat(
            check(
                "verdicts.tsv",
                HEAD + "b\tMATCH\na\tDIFF\t" + "x".repeat(241) + "\nb\tMATCH\n/home/u/c\tMATCH\n"))
        .containsExactlyInAnyOrder(
            "verdicts.tsv:5 order",
            "verdicts.tsv:5 length",
            "verdicts.tsv:6 format",
            "verdicts.tsv:7 order",
            "verdicts.tsv:7 path");
    assertThat(check("other", "x".repeat(1001))).containsExactly("other:1 length");
  }

  @Test
  void aStatusPageMustAgreeWithItsRecord() throws IOException {
    Input record = write("verdicts.tsv", HEAD + "a/b\tMATCH\n");
    assertThat(new RecordGate(RULES).checkFolder(List.of(record)).violations())
        .map(Violation::rule)
        .containsExactly("status");
    String page = StatusPage.render(RecordFormat.parse(HEAD + "a/b\tMATCH\n", ""));
    assertThat(check("STATUS.md", page.replace("\n", "\r\n"))).isEmpty();
    assertThat(check("STATUS.md", page.replace("| a | 1 |", "| a | 2 |")))
        .containsExactly("STATUS.md:7 status");
    assertThat(check(RULES, record)).containsExactly("STATUS.md:7 status");
  }

  @Test
  void aConfigAllowsAndDeniesMore() throws IOException {
    LeakRules rules =
        new LeakRules(
            Map.of(),
            List.of(UserPattern.compile("/home/fixture")),
            List.of(UserPattern.compile("corp\\d+")));
    assertThat(check(rules, write("f", "/home/fixture/a\n/home/fixture/a /home/real/a\ncorp7\n")))
        .containsExactly("f:2 path", "f:3 denied");
  }
}
