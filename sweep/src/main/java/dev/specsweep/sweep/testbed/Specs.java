package dev.specsweep.sweep.testbed;

import dev.specsweep.classifier.Judgement;
import dev.specsweep.limits.Fault;
import dev.specsweep.record.causes.CauseFilter;
import dev.specsweep.record.store.Row;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.record.store.SweepRecord;
import dev.specsweep.sweep.config.ConfigFile;
import dev.specsweep.sweep.config.SweepTables;
import dev.specsweep.sweep.context.Context;
import dev.specsweep.sweep.project.Project;
import dev.specsweep.sweep.project.Sources;
import dev.specsweep.sweep.project.Tags;
import dev.specsweep.sweep.spec.Listing;
import dev.specsweep.sweep.spec.Selection;
import dev.specsweep.sweep.spec.SpecFilter;
import dev.specsweep.sweep.testbed.inputs.ReadListener;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Selects specs, after splitting the suite's files where the config says to. */
public final class Specs {
  private Specs() {}

  /** The specs that paths, globs and case ids select; all of them if there are none. */
  public static Selection select(Project project, List<String> arguments, Context context) {
    return project
        .select(
            Listing.ofSuite(project.config()),
            arguments,
            new Splitter(project, context, ReadListener.NONE))
        .forSubject(project.name());
  }

  /** The known gaps that specs state themselves, if the suite is here and can be read. */
  public static Map<SpecId, String> knownCases(ConfigFile config, Context context) {
    if (!config.letsSpecsStateGaps() || !config.hasSuite()) {
      return Map.of();
    }
    try {
      Project project = Project.of(context.caller(), config);
      return project.statedGaps(select(project, List.of(), context));
    } catch (Fault e) {
      context.warn().accept("the known gaps that cases state are left out: " + e.getMessage());
      return Map.of();
    }
  }

  /** The whole suite, with each file as one spec. */
  public static Selection unsplit(Project project) {
    return project.select(Listing.ofSuite(project.config()), List.of(), Selection.Splitter.NONE);
  }

  /** What a filter selects for each of a config's subjects. The suite is listed and split once. */
  public static Map<String, Selection> select(
      List<Project> projects, SpecFilter filter, Context context) {
    return select(
        projects,
        Listing.ofSuite(projects.get(0).config()),
        filter,
        new Splitter(projects.get(0), context, ReadListener.NONE));
  }

  static Map<String, Selection> select(
      List<Project> projects, Listing suite, SpecFilter filter, Selection.Splitter splitter) {
    Project first = projects.get(0);
    Selection given = first.select(suite, filter.paths(), splitter);
    Selection named = filter.text().map(text -> holding(projects, given, filter)).orElse(given);
    Selection common = filter.tags().isEmpty() ? named : tagged(first, named, filter.tags());
    Map<String, Selection> selections = new LinkedHashMap<>();
    for (Project project : projects) {
      Selection selection = common.forSubject(project.name());
      requireSteps(project, selection);
      if (filter.failedOnly()) {
        Map<SpecId, Judgement> rows = project.record().require().judgements();
        selection = selection.narrowed(spec -> !Judgement.MATCH.equals(rows.get(spec)));
      }
      if (filter.cause().isPresent()) {
        selection =
            selection.narrowed(
                project.withCause(filter.cause().get(), project.record().require()).rows().stream()
                        .map(Row::spec)
                        .map(selection::jobOf)
                        .collect(Collectors.toSet())
                    ::contains);
      }
      selections.put(project.name(), selection);
    }
    if (filter.cause().isPresent()
        && selections.values().stream().allMatch(one -> one.specs().isEmpty())) {
      throw CauseFilter.noneHas(filter.cause().get());
    }

    return selections;
  }

  /** A case that wants a step to fail needs that step in every subject. */
  private static void requireSteps(Project project, Selection selection) {
    selection
        .split()
        .ofNamed()
        .forEach(
            (spec, one) ->
                one.expectation()
                    .want()
                    .ifPresent(
                        want -> {
                          try {
                            SweepTables.want(want.toString(), project.config().subject());
                          } catch (IllegalArgumentException e) {
                            throw project
                                .config()
                                .file()
                                .bad(
                                    "split",
                                    "command",
                                    "for "
                                        + spec
                                        + (project.name().isEmpty()
                                            ? ""
                                            : " under " + project.name())
                                        + ", "
                                        + e.getMessage());
                          }
                        }));
  }

  /** The names of reported cases are known from the records. */
  private static Selection holding(List<Project> projects, Selection selection, SpecFilter filter) {
    Predicate<SpecId> holds = filter::names;
    Set<SpecId> reporting =
        projects.stream()
            .filter(project -> project.config().cases().isPresent())
            .flatMap(project -> SweepRecord.rowsOf(project.record().read()).keySet().stream())
            .filter(holds)
            .map(SpecId::wholeFile)
            .collect(Collectors.toSet());
    Selection some =
        selection
            .narrowed(holds.or(reporting::contains))
            .naming(new Selection.Named(holds, Map.of()));
    if (some.specs().isEmpty()) {
      throw filter.noneNamed();
    }
    return some;
  }

  private static Selection tagged(Project project, Selection selection, List<String> asked) {
    boolean reported = project.config().cases().isPresent();
    Set<SpecId> recorded =
        reported ? SweepRecord.rowsOf(project.record().read()).keySet() : Set.of();
    Tags tags =
        Tags.of(
            project,
            new Sources(project.config().suite(), selection.split()),
            id -> selection.exists(id) || recorded.contains(id));
    Function<SpecId, Set<String>> ofJob = reported ? tags::ofAnyIn : tags::of;
    Tags.requireUsed(
        asked,
        selection.specs().parallelStream()
            .flatMap(spec -> ofJob.apply(spec).stream())
            .collect(Collectors.toSet()));
    Map<String, Predicate<SpecId>> toBeSeen = new LinkedHashMap<>();
    asked.stream()
        .filter(tag -> reported)
        .forEach(tag -> toBeSeen.put("--tag " + tag, row -> tags.of(row).contains(tag)));
    return selection
        .narrowed(spec -> !Collections.disjoint(ofJob.apply(spec), asked))
        .naming(new Selection.Named(row -> !Collections.disjoint(tags.of(row), asked), toBeSeen));
  }
}
