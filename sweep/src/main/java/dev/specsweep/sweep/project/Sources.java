package dev.specsweep.sweep.project;

import dev.specsweep.record.store.SpecId;
import dev.specsweep.sweep.config.SpecSettings;
import dev.specsweep.sweep.config.SweepConfig;
import dev.specsweep.sweep.format.SuiteFiles;
import dev.specsweep.sweep.spec.SplitCase;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The specs' texts as they lie in the suite and its overlay, for work that builds no tree. */
public final class Sources {
  private final List<SuiteFiles> layers;
  private final Map<SpecId, SplitCase> split;

  /** It lists no folder, and takes each name that it is given as rightly spelt. */
  public Sources(SweepConfig.Suite suite, Map<SpecId, SplitCase> split) {
    this.layers =
        Stream.concat(suite.overlay().stream(), Stream.of(suite.root()))
            .map(folder -> new SuiteFiles(folder, Map.of(), Map.of(), Stream::of))
            .toList();
    this.split = split;
  }

  public Optional<SplitCase> caseOf(SpecId spec) {
    return Optional.ofNullable(split.get(spec));
  }

  /** What holds for a spec, by the config and its own text. */
  public SpecSettings settingsOf(SpecId spec, Project project, Predicate<SpecId> exists) {
    return project.settingsOf(spec, caseOf(spec), exists, () -> textOf(spec));
  }

  String textOf(SpecId spec) {
    return caseOf(spec).flatMap(SplitCase::text).or(() -> ofFile(spec.file())).orElse("");
  }

  /** A file's text. A record may name any path, so one that leaves the suite has none. */
  public Optional<String> ofFile(String name) {
    return name.startsWith("/") || name.contains("\0") || ("/" + name + "/").contains("/../")
        ? Optional.empty()
        : layers.stream().flatMap(layer -> layer.read(name).stream()).findFirst();
  }
}
