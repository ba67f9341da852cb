package dev.specsweep.sweep.coverage;

import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.text.TextFiles;
import dev.specsweep.sweep.config.Placeholders;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * LLVM's source-based coverage, for Clang and Rust.
 *
 * @param objects the instrumented programs and libraries
 * @param folder the config's
 */
public record Llvm(Path profdata, Path cov, List<Path> objects, Path folder)
    implements CoverageTool {
  public static final String INSTRUMENT =
      "build with clang -fprofile-instr-generate -fcoverage-mapping, or RUSTFLAGS='-C instrument-coverage'";

  /** Whether a program has the section that maps counters to lines. */
  public static boolean isInstrumented(Path program) {
    return TextFiles.bytes(program).contains("__llvm_covmap");
  }

  /** With %m, the processes of one run add to one file. */
  @Override
  public Map<String, String> environment() {
    return Map.of("LLVM_PROFILE_FILE", Placeholders.TMP + "/" + COUNTERS + "/%m.profraw");
  }

  @Override
  public boolean isCounters(String name) {
    return name.startsWith(COUNTERS + "/");
  }

  @Override
  public String remedy() {
    return INSTRUMENT
        + ", and have LLVM_PROFDATA and LLVM_COV name the tools of that compiler's version, or for Rust run `rustup component add llvm-tools`";
  }

  @Override
  public Counts read(List<Map<String, byte[]>> runs, ToolRunner runner) {
    Map<String, byte[]> raw = new HashMap<>();
    runs.forEach(
        files -> files.values().forEach(content -> raw.put(raw.size() + ".profraw", content)));
    Path tmp = runner.lay(raw);
    List<String> merge =
        new ArrayList<>(List.of(OsText.of(profdata), "merge", "-num-threads=1", "-o", "merged"));
    merge.addAll(raw.keySet());
    runner.output(merge, tmp, tmp);

    List<String> export =
        new ArrayList<>(
            List.of(
                OsText.of(cov),
                "export",
                "-format=lcov",
                "-num-threads=1",
                "-instr-profile=merged"));
    objects.forEach(object -> export.add("-object=" + OsText.of(object)));
    long built = objects.stream().mapToLong(Source::modified).max().orElseThrow();
    Counts counts = new Counts();
    Lcov.read(runner.output(export, tmp, tmp), folder, built, counts);
    return counts;
  }
}
