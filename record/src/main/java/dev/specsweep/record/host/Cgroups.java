package dev.specsweep.record.host;

import dev.specsweep.limits.os.ProcFiles;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;

/** The folders of the cgroups that this process is in. */
final class Cgroups {
  private Cgroups() {}

  /**
   * Those of a controller, in either version of cgroups, each with a slash at its end. Any ancestor
   * can hold a limit; in a container it is the one at the mount point.
   *
   * @param root the folder below which {@code /proc} and {@code /sys} lie
   */
  static List<String> of(String root, String controller) {
    List<String> folders = new ArrayList<>();
    for (String line : ProcFiles.read(root + "/proc/self/cgroup").lines().toList()) {
      String[] fields = line.split(":", 3);
      if (fields.length == 3
          && (fields[1].isEmpty() || List.of(fields[1].split(",", -1)).contains(controller))) {
        String mount = root + "/sys/fs/cgroup" + (fields[1].isEmpty() ? "" : "/" + controller);
        for (String group = fields[2];
            group.length() > 1;
            group = group.substring(0, Math.max(0, group.lastIndexOf('/')))) {
          folders.add(mount + group + "/");
        }
        folders.add(mount + "/");
      }
    }
    return folders;
  }

  static OptionalLong number(String file) {
    return ProcFiles.number(ProcFiles.read(file), "");
  }
}
