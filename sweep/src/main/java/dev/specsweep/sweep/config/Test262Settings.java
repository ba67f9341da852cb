package dev.specsweep.sweep.config;

import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** The {@code [test262]} table. */
public record Test262Settings(
    Host host, Host referenceHost, String harness, Set<String> skipFeatures, Set<String> skipFlags)
    implements FormatSettings {
  public static final String NAME = "test262";

  /** How an engine is driven. */
  public enum Host {
    NODE,
    QUICKJS,
    PLAIN
  }

  static Test262Settings read(Table table, Table subject) {
    table.only("host", "reference-host", "harness", "skip-features", "skip-flags");
    Host host = table.choice("host", Host.class).orElse(Host.PLAIN);
    return new Test262Settings(
        subject.choice("host", Host.class).orElse(host),
        table.choice("reference-host", Host.class).orElse(host),
        table.string("harness").orElse("harness"),
        new TreeSet<>(table.list("skip-features", name -> name).orElse(List.of())),
        new TreeSet<>(table.list("skip-flags", name -> name).orElse(List.of())));
  }
}
