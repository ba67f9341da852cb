package dev.specsweep.sweep.config;

import java.util.List;

/** The {@code [slurm]} table. */
public record SlurmSettings(List<String> arguments, int retries) {
  public static SlurmSettings read(ConfigFile file) {
    Table table = file.root().table("slurm").only("args", "retries");
    return new SlurmSettings(
        table.list("args", word -> word).orElse(List.of()),
        table.whole("retries", 0, 100).orElse(2));
  }
}
