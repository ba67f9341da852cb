package dev.specsweep.sweep.coverage;

import dev.specsweep.limits.os.OsText;
import dev.specsweep.sweep.config.Placeholders;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * The config's own command, which prints LCOV for a copy of a run's {@code {tmp}}.
 *
 * @param folder the config's
 */
public record LcovCommand(List<String> words, Path folder) implements CoverageTool {
  @Override
  public Map<String, String> environment() {
    return Map.of();
  }

  @Override
  public boolean isCounters(String name) {
    return true;
  }

  @Override
  public String remedy() {
    return "have coverage.command write its counters in {tmp}, and coverage.lcov print them from there";
  }

  @Override
  public Counts read(List<Map<String, byte[]>> runs, ToolRunner runner) {
    Counts counts = new Counts();
    for (Map<String, byte[]> files : runs) {
      Path tmp = runner.lay(files);
      List<String> command =
          words.stream().map(word -> word.replace(Placeholders.TMP, OsText.of(tmp))).toList();
      Lcov.read(runner.output(command, folder, tmp), folder, Long.MAX_VALUE, counts);
    }
    return counts;
  }
}
