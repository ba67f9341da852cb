package dev.specsweep.sweep.command.shard;

import static org.assertj.core.api.Assertions.assertThat;

import dev.specsweep.sweep.Workspace;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
class ShardTest {
  @RegisterExtension final Workspace ws = new Workspace();

  @BeforeEach
  void aSuite() {
    ws.config("");
    IntStream.range(0, 12)
        .forEach(
            i -> ws.spec("g" + i % 3 + "/" + i + "\té.sh", i % 4 == 0 ? "echo $1" : "echo same"));
  }

  private String[] shards(int count, String... before) {
    IntStream.rangeClosed(1, count)
        .parallel()
        .forEach(i -> ws.run("run", "--shard", i + "/" + count, "--out", "out/" + i).exits(0));
    return Stream.concat(
            Stream.of(before), IntStream.rangeClosed(1, count).mapToObj(i -> "out/" + i))
        .toArray(String[]::new);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3, 16})
  void shardsMergeToTheBytesOfAPlainRun(int count) {
    ws.run("run").exits(0);
    String plain = ws.record() + ws.read("record/STATUS.md");
    ws.shell("rm -r record .specsweep");
    String[] merge = shards(count, "merge");
    assertThat(ws.path("record")).doesNotExist();
    ws.run(merge).exits(0);
    assertThat(ws.record() + ws.read("record/STATUS.md")).isEqualTo(plain);
    assertThat(ws.measurements()).hasSize(24);
    assertThat(ws.run("profile").exits(0).out()).contains("merge of 12 specs");
    ws.run("report", "--html", "page.html").exits(0);
    assertThat(ws.read("page.html")).contains("\"text\":\"reference\"", "\"text\":\"subject\"");
  }

  @Test
  void mergeCheckComparesAndWritesNothing() {
    ws.run("run").exits(0);
    String record = ws.record();
    ws.run(shards(2, "merge", "--check")).exits(0);
    ws.spec("new.sh", "echo");
    ws.run("merge", "--check", "out/1", "out/2").refuses("other specs than the suite has now");
    assertThat(ws.run(shards(2, "merge", "--check")).exits(1).out()).contains("new        new.sh");
    assertThat(ws.record()).isEqualTo(record);
  }

  @ParameterizedTest
  @ValueSource(strings = {"g1", "g1/*.sh", "-k=g1"})
  void shardsOfAPartMissASpecThatHasGoneAsACheckOfItDoes(String part) {
    ws.run("run").exits(0);
    ws.shell("rm specs/g1/7* specs/g2/5*");
    Stream.of("1", "2")
        .forEach(i -> ws.run("run", "--shard", i + "/2", "--out", "out/" + i, part).exits(0));
    assertThat(ws.run("merge", "--check", "out/1", "out/2").exits(1).out())
        .contains("g1/7")
        .doesNotContain("g2/5");
    ws.run("merge", "out/1", "out/2").exits(0);
    assertThat(ws.record()).contains("g2/5").doesNotContain("g1/7");
    ws.spec("g1/1\té.sh", "echo edited");
    ws.run("merge", "out/1", "out/2").refuses("other specs than the suite has now");
  }

  @Test
  void aMissingRepeatedOrTruncatedShardIsRefusedByName() {
    String[] merge = shards(3, "merge");
    ws.run("merge", "out/1", "out/3").refuses("missing shards: 2/3");
    ws.run("merge", "out/1", "out/2", "out/3", "out/2").refuses("shard 2/3 is repeated");
    ws.shell("sed -i '$d' out/2/rows.tsv");
    ws.run(merge).refuses("out/2: the shard is truncated");
    ws.shell("rm out/1/shard.json");
    ws.run(merge).refuses("out/1: the shard is truncated");
    assertThat(ws.path("record")).doesNotExist();
  }

  @ParameterizedTest
  @CsvSource({
    "specsweep.toml,config",
    "specs/fixture,suite",
    "subject,subject",
    "reference,reference"
  })
  void shardsOfDifferentSweepsAreRefused(String file, String part) {
    ws.write(
        "specsweep.toml",
        Workspace.CONFIG.replaceAll("\"(subject|reference)\"]", "\"$1\", \"{config}/$1\"]"));
    ws.shell("touch subject reference");
    String[] merge = shards(2, "merge");
    ws.shell("echo '#' >> " + file);
    ws.run("run", "--shard", "2/2", "--out", "out/2").exits(0);
    ws.run(merge).refuses("out/1 and out/2 differ in the " + part);
  }

  @Test
  void aBrokenReferenceIsAFaultOfTheMergeAndOfNoShard() {
    ws.write(
        "specsweep.toml",
        Workspace.CONFIG.replace("\"{spec}\"", "\"-c\", \"echo too old; exit 1\", \"{spec}\""));
    ws.run(shards(16, "merge")).refuses("failed on each of 12 specs", "too old");
  }

  @Test
  void aFolderThatIsNotAShardsIsLeftAlone() {
    ws.write("mine/output/precious", "");
    ws.run("run", "--shard", "1/2", "--out", "mine").refuses("other files");
    ws.run("run", "--shard", "1/2", "--out", "specs/out").refuses("in the suite");
    ws.run("run", "--shard", "0/2", "--out", "out").refuses("not a shard");
    ws.run("run", "--shard", "1/2").refuses("--out");
    assertThat(ws.path("mine/output/precious")).exists();
  }
}
