package dev.specsweep.sweep.config;

import dev.specsweep.classifier.text.LeakRules;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.programs.Git;
import dev.specsweep.record.host.Caller;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** The folders whose paths belong to this machine, each with what stands for it in a cause. */
public final class MachinePaths {
  /** Paths that any machine has, and that tell nothing of this one. */
  private static final Set<String> EVERYWHERE =
      Set.of("/", "/tmp", "/usr", "/etc", "/var", "/bin", "/dev");

  private MachinePaths() {}

  /** A config's folder, the checkout around it, and a home folder that lies in an unusual place. */
  public static Map<String, String> around(Path folder, Caller caller) {
    Map<String, String> paths = new TreeMap<>();
    String home = caller.environment().getOrDefault("HOME", "");
    if (home.startsWith("/") && LeakRules.BUILT_IN.find(home + "/x").isEmpty()) {
      paths.put(home, "~");
    }
    Git.checkoutAround(folder).ifPresent(checkout -> paths.put(OsText.of(checkout), "{checkout}"));
    paths.put(OsText.of(folder), Placeholders.CONFIG);
    paths.keySet().removeAll(EVERYWHERE);
    return paths;
  }
}
