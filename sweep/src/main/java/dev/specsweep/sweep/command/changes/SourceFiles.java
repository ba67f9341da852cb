package dev.specsweep.sweep.command.changes;

import static java.util.Objects.requireNonNull;

import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.files.RealPaths;
import dev.specsweep.sweep.config.ConfigFile;
import dev.specsweep.sweep.config.CoverageSettings;
import dev.specsweep.sweep.coverage.CoverageMap;
import dev.specsweep.sweep.coverage.Source;
import dev.specsweep.sweep.coverage.SourceEdit;
import dev.specsweep.sweep.project.Project;
import dev.specsweep.sweep.project.SubjectSources;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The interpreter's source files as they lie there now. A map knows each by its real path from the
 * config's folder.
 */
public record SourceFiles(ConfigFile config) {
  /** Those that the {@code sources} of either build name. */
  public static SortedSet<String> named(Project project, CoverageSettings settings) {
    return Stream.of(project.config(), project.config().withSubject(settings.build()))
        .flatMap(config -> new SubjectSources(config).list(folder -> {}).stream())
        .map(new SourceFiles(project.config().file())::nameOf)
        .collect(Collectors.toCollection(TreeSet::new));
  }

  public String nameOf(Path file) {
    return OsText.of(config.folder().relativize(RealPaths.real(file)));
  }

  public Path path(String name) {
    return OsText.resolve(config.folder(), name).normalize();
  }

  /** The edit of each file that has another text now, the last saved first. */
  public Map<String, SourceEdit> editsSince(CoverageMap map) {
    Map<String, String> texts = new HashMap<>();
    map.sources()
        .forEach(
            (name, source) ->
                Source.textOf(path(name))
                    .filter(text -> !text.equals(source.text()))
                    .ifPresent(text -> texts.put(name, text)));
    Map<String, SourceEdit> edits = new LinkedHashMap<>();
    texts.keySet().stream()
        .map(name -> Map.entry(-path(name).toFile().lastModified(), name))
        .sorted(
            Map.Entry.<Long, String>comparingByKey().thenComparing(Map.Entry.comparingByValue()))
        .map(Map.Entry::getValue)
        .forEach(
            name ->
                edits.put(
                    name,
                    new SourceEdit(
                        requireNonNull(map.sources().get(name)), requireNonNull(texts.get(name)))));
    return edits;
  }
}
