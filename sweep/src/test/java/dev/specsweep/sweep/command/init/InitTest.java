package dev.specsweep.sweep.command.init;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.specsweep.sweep.Reply;
import dev.specsweep.sweep.Workspace;
import dev.specsweep.sweep.text.ShellWords;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class InitTest {
  @RegisterExtension final Workspace ws = new Workspace();

  @Test
  void fromNothingToARecordInTwoCommands() {
    ws.spec("a.sh", "echo same");
    ws.spec("b.sh", "echo same");
    ws.write("specs/data.csv", "");
    ws.write("my interp/run", "shift; . \"$1\"\n");
    Reply reply =
        ws.run(
                "init",
                "-c",
                "conf/specsweep.toml",
                "--suite",
                "specs",
                "--subject",
                "sh 'my interp/run' \"a b\"",
                "--reference",
                "sh")
            .exits(0);
    assertThat(reply.out()).contains("2 specs in **/*.sh", "Tried a.sh: MATCH");
    assertThat(ws.read("conf/specsweep.toml"))
        .contains(
            "root = \"../specs\"", "[\"sh\", \"{config}/../my interp/run\", \"a b\", \"{spec}\"]");
    assertThat(ws.run("run", "-c", "conf").exits(0).out()).contains("2 MATCH");
  }

  @Test
  void nothingIsOverwrittenOrWrittenForBadWishes() {
    ws.spec("a.sh", "echo");
    ws.run("init", "--suite", "specs", "--subject", "sh").refuses("--reference is missing");
    ws.run("init", "--suite", "none", "--subject", "sh", "--reference", "sh").refuses("--suite");
    ws.run("init", "--suite", "specs", "--subject", "sh | cat", "--reference", "sh")
        .refuses("no shell runs");
    ws.run(
            "init",
            "--preset",
            "rubyspec",
            "--suite",
            "specs",
            "--subject",
            "sh",
            "--reference",
            "sh")
        .refuses("--mspec");
    assertThat(ws.path("specsweep.toml")).doesNotExist();
    ws.write("specsweep.toml", "mine");
    ws.run("init", "--suite", "specs", "--subject", "sh", "--reference", "sh")
        .refuses("overwrites nothing");
    assertThat(ws.read("specsweep.toml")).isEqualTo("mine");
  }

  @Test
  void aTryThatFailsSaysWhatToFix() {
    ws.spec("a.sh", "echo 'cannot load the prelude' >&2; exit 1");
    ws.run("init", "--suite", "specs", "--subject", "sh", "--reference", "sh")
        .refuses("check the reference's command", "cannot load the prelude", "is written");
  }

  @Provide
  Arbitrary<List<String>> commands() {
    return Arbitraries.strings()
        .withChars("a '\"\\$|é")
        .ofMaxLength(6)
        .list()
        .ofMinSize(1)
        .ofMaxSize(4);
  }

  @Property(seed = "16")
  void aQuotedCommandSplitsBackIntoItsWords(@ForAll("commands") List<String> words) {
    assertThat(
            ShellWords.split(
                "--subject", words.stream().map(ShellWords::quote).collect(joining("  "))))
        .isEqualTo(words);
  }

  @Test
  void anExtensionThatFewFilesHaveIsNoGuess() {
    Stream.of(
            "t.1.x", "t.2.x", "t.a", "t.b", "t.c", "t.d", "t.e", "t.f", "t.g", "t.i", "t.j", "t.k",
            "t.l")
        .forEach(name -> ws.write("odd/" + name, ""));
    ws.run("init", "--suite", "odd", "--subject", "sh", "--reference", "sh").refuses("--include");
  }
}
