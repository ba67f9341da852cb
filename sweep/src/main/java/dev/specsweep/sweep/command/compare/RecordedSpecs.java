package dev.specsweep.sweep.command.compare;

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

/**
 * What the suite says of the specs in records, as it is today.
 *
 * @param sources empty on a machine that lacks the suite. Only overrides give tags there
 */
public record RecordedSpecs(Tags tags, Optional<Sources> sources, Optional<Format> format) {
  public static RecordedSpecs of(
      List<ConfigFile> subjects, List<SweepRecord> records, Context context) {
    Predicate<SpecId> exists = id -> records.stream().anyMatch(it -> id.isIn(it.judgements()));

    if (subjects.isEmpty() || !subjects.get(0).hasSuite()) {
      if (!subjects.isEmpty()) {
        context
            .warn()
            .accept("the suite is not here, so its specs' own tags and sources are left out");
      }
      return new RecordedSpecs(
          Tags.of(subjects.stream().findFirst(), exists), Optional.empty(), Optional.empty());
    }
    Project project = Project.of(context.caller(), subjects.get(0));
    Sources sources =
        new Sources(
            project.config().suite(),
            project.config().split().isPresent()
                ? Specs.select(project, List.of(), context).split()
                : Map.of());
    return new RecordedSpecs(
        Tags.of(project, sources, exists), Optional.of(sources), Optional.of(project.format()));
  }

  /** The tags of every spec in some records. Reading them may take a parse of each file. */
  public static Map<SpecId, SortedSet<String>> tagsIn(
      List<SweepRecord> records, List<ConfigFile> subjects, Context context) {
    Tags tags = of(subjects, records, context).tags();
    return records.stream()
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
