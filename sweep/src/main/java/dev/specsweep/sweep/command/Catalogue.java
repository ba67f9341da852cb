package dev.specsweep.sweep.command;

import static java.util.Objects.requireNonNull;

import dev.specsweep.record.store.SpecId;
import dev.specsweep.record.store.SweepRecord;
import dev.specsweep.sweep.config.ConfigFile;
import dev.specsweep.sweep.context.Context;
import dev.specsweep.sweep.format.Format;
import dev.specsweep.sweep.project.Project;
import dev.specsweep.sweep.project.Sources;
import dev.specsweep.sweep.project.Tags;
import dev.specsweep.sweep.testbed.Specs;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What the suite says of the specs in records, as it is today.
 *
 * @param sources empty on a machine that lacks the suite. Only overrides give tags there
 */
public record Catalogue(Tags tags, Optional<Sources> sources, Optional<Format> format) {
  public static Catalogue of(List<ConfigFile> subjects, Context context) {

    if (subjects.isEmpty() || !subjects.get(0).hasSuite()) {
      if (!subjects.isEmpty()) {
        context
            .warn()
            .accept("the suite is not here, so its specs' own tags and sources are left out");
      }
      return new Catalogue(
          Tags.of(subjects.stream().findFirst()), Optional.empty(), Optional.empty());
    }
    Project project = Project.of(context.caller(), subjects.get(0));
    Sources sources =
        new Sources(
            project.config().suite(),
            project.config().split().isPresent()
                ? Specs.select(project, List.of(), context).split()
                : Map.of());
    return new Catalogue(
        Tags.of(project, sources), Optional.of(sources), Optional.of(project.format()));
  }

  /** The tags of every spec in some records. Reading them may take a parse of each file. */
  public Map<SpecId, SortedSet<String>> tagsIn(Stream<SweepRecord> records) {
    return records
        .flatMap(record -> record.judgements().keySet().stream())
        .distinct()
        .toList()
        .parallelStream()
        .collect(Collectors.toMap(spec -> spec, tags::of));
  }

  /** The test for specs that have one of some tags. */
  public static Predicate<SpecId> having(List<String> asked, Map<SpecId, SortedSet<String>> tags) {
    Tags.requireUsed(
        asked, tags.values().stream().flatMap(Set::stream).collect(Collectors.toSet()));
    return spec -> asked.isEmpty() || !Collections.disjoint(requireNonNull(tags.get(spec)), asked);
  }
}
