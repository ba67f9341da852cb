package dev.specsweep.limits;

import dev.specsweep.limits.os.Os;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The folders that are a run's own, as it sees them. Each is empty when the run starts.
 *
 * @param base the folder that holds the others
 */
public record RunFolders(String base) {
  public String home() {
    return base + "/home";
  }

  public String tmp() {
    return base + "/tmp";
  }

  /** A working folder, for a run that wants an empty one. */
  public String cwd() {
    return base + "/cwd";
  }

  /** Where a run finds the files that were {@linkplain Runner#stage staged} for it. */
  public String staged() {
    return base + "-in";
  }

  List<String> all() {
    return List.of(base, home(), tmp(), cwd());
  }

  /** The five variables that every run starts from. */
  public Map<String, String> environment(String path) {
    Map<String, String> variables = new LinkedHashMap<>();
    variables.put("PATH", path);
    variables.put("HOME", home());
    variables.put("TMPDIR", tmp());
    variables.put("LANG", Os.CURRENT.locale());
    variables.put("TZ", "UTC");
    return variables;
  }
}
