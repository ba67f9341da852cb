package dev.specsweep.sweep.released;

import static org.assertj.core.api.Assertions.assertThat;

import dev.specsweep.limits.Folders;
import dev.specsweep.record.text.TextFiles;
import dev.specsweep.sweep.Needs;
import dev.specsweep.sweep.Reply;
import dev.specsweep.sweep.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Each writer against a file in {@code src/test/golden}. {@code -Dgolden=update} rewrites them. */
@Tag("slow")
class GoldenTest {
  private static final Path GOLDEN = Workspace.CHECKOUT.resolve("sweep/src/test/golden");
  private static final String MERGE_CHECK =
      "other_record; cp other.tsv record/verdicts.tsv; copy_shards differential-shards";

  @RegisterExtension final Workspace ws = new Workspace();

  /**
   * One writer.
   *
   * @param file what the command writes; empty for its stdout
   */
  private static Arguments writer(
      String golden, String project, String steps, String arguments, String file) {
    return Arguments.of(golden, project, steps, arguments, file);
  }

  private static Arguments init(String preset, String more) {
    return writer(
        "init-" + preset + ".toml",
        "expect",
        "rm specsweep.toml; mkdir -p mspec/bin; touch mspec/bin/mspec-run",
        "init --preset " + preset + " --suite specs --subject build/lang" + more,
        "specsweep.toml");
  }

  static Stream<Arguments> writers() {
    String project = "0.3.0/differential";
    String check = "merge --check shards/1 shards/2";
    String compare = "perf compare src/lang faster";
    return Stream.of(
        writer("verdicts.tsv", project, "rm -r record", "run", "record/verdicts.tsv"),
        writer(
            "verdicts-test262.tsv", "0.3.0/test262", "rm -r record", "run", "record/verdicts.tsv"),
        writer("STATUS.md", project, "rm record/STATUS.md", "report --status", "record/STATUS.md"),
        writer("badge.svg", project, ":", "report --badge out", "out"),
        writer("report.html", project, "install_logs differential-run", "report --html out", "out"),
        writer("profile.txt", project, "install_logs differential-run", "profile --top 3", ""),
        writer("check.txt", project, MERGE_CHECK, check + " --format github", ""),
        writer("junit.xml", project, MERGE_CHECK, check + " --junit out", "out"),
        writer("summary.json", project, MERGE_CHECK, check, ".specsweep/runs/latest/summary.json"),
        writer("diff.txt", project, "other_record", "diff record other.tsv", ""),
        writer("diff.md", project, "other_record", "diff record other.tsv --format markdown", ""),
        writer(
            "merged.tsv",
            project,
            "other_record; sed s/SLOW/STOPPED/ other.tsv > ours",
            "merge-record record/verdicts.tsv ours other.tsv",
            "ours"),
        writer("causes.txt", project, ":", "causes", ""),
        writer("causes.md", project, ":", "causes --format markdown", ""),
        writer("show.txt", project, ":", "show diff/stderr.sh", ""),
        writer("verify.txt", project, "unstable_spec", "verify --jobs 1,2 unstable.sh", ""),
        writer("gate.txt", project, "echo /home/a/b > record/x", "gate --format github", ""),
        writer(
            "blessed.stderr",
            project,
            ":",
            "bless diff/stderr.sh diff/status.sh",
            "specs/diff/status.stderr"),
        writer("perf-budget.txt", "perf", ":", "perf budget result.json", ""),
        writer("perf-compare.txt", "perf", ":", compare, ""),
        writer("perf-compare.md", "perf", ":", compare + " --format markdown", ""),
        writer("bencher.json", "perf", ":", compare + " --format bencher", ""),
        writer(
            "receipt.md",
            "perf",
            "faster_branch; rm *.md",
            "perf compare main --record",
            "perf-receipt.md"),
        writer("assessment.md", "perf", ":", "perf assess evidence.toml --out out", "out"),
        init("plain", " --reference sh"),
        init("rubyspec", " --reference ruby"),
        init("test262", ""),
        init("expect", ""));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("writers")
  void aWriterGivesItsGoldenFile(
      String golden, String project, String steps, String arguments, String file)
      throws IOException {
    Needs.programs("git");
    Fixtures.enter(ws, project, steps);
    Reply reply = ws.run(arguments.split(" ", -1));
    String text = steady(file.isEmpty() ? reply.out() : ws.read(file));
    if ("update".equals(System.getProperty("golden"))) {
      TextFiles.write(Folders.create(GOLDEN).resolve(golden), text);
    }
    assertThat(text).isEqualTo(Files.readString(GOLDEN.resolve(golden)));
  }

  /** Leaves out what depends on the machine or the moment, and the page's own script and style. */
  private String steady(String text) {
    return text.replace(ws.root().toString(), "/project")
        .replace(ws.root().getFileName().toString(), "project")
        .replaceAll("runs/[0-9-]+", "runs/")
        .replaceAll("(Machine:).*", "$1")
        .replaceAll("\\([\\d.]+m?s, (\\d+ worker)", "($1")
        .replaceAll(", [\\d.]+m?s CPU, .*", "")
        .replaceAll("(?s)<(style|script)>.*?</\\1>", "<$1></$1>");
  }
}
