package dev.specsweep.sweep.project;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.limits.Fault;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.sweep.config.ConfigFile;
import dev.specsweep.sweep.config.Directive;
import dev.specsweep.sweep.config.OverrideTables;
import dev.specsweep.sweep.config.SpecOverride;
import dev.specsweep.sweep.config.Spelling;
import dev.specsweep.sweep.format.Format;
import dev.specsweep.sweep.spec.SplitCase;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The tags of specs: those that overrides give them, and their own. */
public final class Tags {

  private final List<SpecOverride> overrides;
  private final Function<SpecId, Set<String>> own;
  private final Predicate<SpecId> exists;

  private Tags(
      List<SpecOverride> overrides, Function<SpecId, Set<String>> own, Predicate<SpecId> exists) {
    this.exists = exists;
    this.overrides = overrides;
    this.own = own;
  }

  /** Those of the overrides alone, where there is no suite to read. */
  public static Tags of(Optional<ConfigFile> config, Predicate<SpecId> exists) {
    return new Tags(
        config.map(OverrideTables::tagging).orElse(List.of()), spec -> Set.of(), exists);
  }

  /**
   * Also those that a split command, the format or a line of the spec gives. Each file is read
   * once, when it is asked for.
   */
  public static Tags of(Project project, Sources sources, Predicate<SpecId> exists) {
    LoadingCache<String, Set<String>> byFile =
        Caffeine.newBuilder().build(file -> project.format().tags(() -> sources.ofFile(file)));
    List<SpecOverride> overrides = OverrideTables.tagging(project.config().file());
    Function<SpecId, Set<String>> own =
        spec -> sources.caseOf(spec).map(SplitCase::tags).orElseGet(() -> byFile.get(spec.file()));
    return new Tags(
        overrides,
        overrides.stream().noneMatch(SpecOverride::isConditional)
            ? own
            : spec ->
                Stream.concat(
                        own.apply(spec).stream(),
                        sources
                            .settingsOf(
                                project.config().cases().isPresent() ? spec.wholeFile() : spec,
                                project,
                                exists)
                            .stated()
                            .list(Directive.TAGS)
                            .stream())
                    .collect(Collectors.toSet()),
        exists);
  }

  public SortedSet<String> of(SpecId spec) {
    SortedSet<String> tags = new TreeSet<>(own.apply(spec));
    overrides.stream()
        .filter(override -> override.covers(spec, exists))
        .forEach(override -> tags.addAll(override.says().list(Directive.TAGS)));
    return tags;
  }

  /** Those of a file, and those that the cases which it reports may have. */
  public SortedSet<String> ofAnyIn(SpecId file) {
    SortedSet<String> tags = of(file);
    overrides.stream()
        .filter(override -> override.namesCasesOf(file.file()))
        .forEach(override -> tags.addAll(override.says().list(Directive.TAGS)));
    return tags;
  }

  /** Refuses a tag that is not among those in use. */
  public static void requireUsed(List<String> asked, Set<String> used) {
    for (String tag : asked) {
      if (!used.contains(tag)) {
        throw new Fault(
            "--tag: no selected spec has \""
                + Escapes.escape(tag)
                + "\"; "
                + Spelling.nearest(tag, used)
                    .or(() -> Spelling.nearest(Format.EDITION + tag, used))
                    .map(near -> "did you mean \"" + Escapes.escape(near) + "\"?")
                    .orElse("`specsweep matrix --by tag` lists the tags"));
      }
    }
  }
}
