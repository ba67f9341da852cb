package dev.specsweep.sweep.project;

import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.limits.Fault;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.record.text.TextFiles;
import dev.specsweep.sweep.config.ConfigFile;
import dev.specsweep.sweep.config.Directive;
import dev.specsweep.sweep.config.Interpreter;
import dev.specsweep.sweep.config.Placeholders;
import dev.specsweep.sweep.config.SpecOverride;
import dev.specsweep.sweep.config.SweepConfig;
import dev.specsweep.sweep.format.Format;
import dev.specsweep.sweep.format.test262.Test262;
import dev.specsweep.sweep.spec.Listing;
import dev.specsweep.sweep.spec.Selection;
import dev.specsweep.sweep.text.Words;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** What a config or a suite seldom means to do. What would give false rows is refused. */
public final class LikelyMistakes {
  private LikelyMistakes() {}

  public static List<String> in(Project project, Selection selection) {
    SweepConfig config = project.config();
    Format format = project.format();
    Listing suite = selection.suite();
    List<String> warnings = new ArrayList<>();
    for (String link : suite.linksToOutsideFolders()) {
      warnings.add(
          Escapes.escape(link)
              + " is a link to a folder outside the suite; no spec below it is run");
    }
    for (SpecOverride override : config.overrides()) {
      // A skip may stand ready for files that suite.include leaves out.
      Predicate<String> counts =
          file -> override.gives(Directive.SKIP) || config.suite().selects(file);
      override.match().stream()
          .filter(
              glob ->
                  selection.split().isWhole()
                      && suite
                          .files()
                          .noneMatch(
                              file ->
                                  (glob.matches(new SpecId(file), selection::exists)
                                          || (config.cases().isPresent()
                                              && glob.namesCasesOf(file)))
                                      && counts.test(file))
                      && selection.split().keySet().stream()
                          .noneMatch(spec -> glob.matches(spec, selection::exists)))
          .forEach(
              glob ->
                  warnings.add(
                      override.place()
                          + ": \""
                          + glob
                          + "\" matches no spec; globs start from suite.root"));
      Sources sources = new Sources(config.suite(), selection.split());
      if (override.when().isPresent()
          && selection.full()
          && !override.place().endsWith(".pattern")
          && selection.all().stream()
              .allMatch(
                  spec ->
                      override
                          .linesIn(TextFiles.decode(OsText.encode(sources.textOf(spec))))
                          .isEmpty())) {
        warnings.add(
            override.place() + ": no line of any spec matches \"" + override.when().get() + "\"");
      }
    }
    config
        .suite()
        .overlay()
        .flatMap(
            overlay ->
                Words.listed(
                    "the overlay replaces these files of the suite, so no change to them is seen",
                    replacedBy(format, overlay, selection)))
        .ifPresent(warnings::add);
    if (config.split().isPresent()) {
      Words.listed(
              "these files have no case, so nothing in them runs",
              selection.specs().stream()
                  .filter(spec -> !spec.isCase())
                  .map(SpecId::toString)
                  .toList())
          .ifPresent(warnings::add);
    }
    Set<String> subjects =
        config.file().subjects().stream().map(ConfigFile::subject).collect(Collectors.toSet());
    Map<String, SpecId> unknown = new TreeMap<>();
    selection
        .split()
        .ofNamed()
        .forEach(
            (spec, one) ->
                one.subjects().keySet().stream()
                    .filter(name -> !subjects.contains(name))
                    .forEach(
                        name ->
                            unknown.merge(
                                name, spec, BinaryOperator.minBy(Comparator.naturalOrder()))));
    Words.listed(
            "the config has no such subjects, so the answers for them are not used",
            unknown.entrySet().stream()
                .map(one -> Escapes.escape(one.getKey()) + ", as in " + one.getValue())
                .toList())
        .ifPresent(warnings::add);
    List<Interpreter> blind =
        format.interpreters().stream()
            .filter(
                side ->
                    !Placeholders.namesTheSpec(
                        side.words()
                            + " "
                            + side.env()
                            + config.environment().set()
                            + config.suite().stdin()))
            .toList();
    if (config.suite().cwd() != SweepConfig.Cwd.SPEC
        && !(format instanceof Test262)
        && !config.gives(Directive.RUN)
        && config.split().isEmpty()) {
      for (Interpreter side : blind) {
        String slip =
            side.last().command().place()
                + " does not mention "
                + Placeholders.SPEC
                + ", so it runs the same thing for every spec";
        if (blind.size() == format.interpreters().size()
            && selection.all().size() > 1
            && !config.cutsFiles()
            && !config.gives(Directive.ARGS)
            && !config.gives(Directive.ENV)) {
          throw new Fault(slip + "; add that word, or set suite.stdin to it");
        }
        warnings.add(slip);
      }
    }
    return warnings;
  }

  /** The selected specs, and the companions of any, of which the overlay has another text. */
  private static List<String> replacedBy(Format format, Path overlay, Selection selection) {
    Set<String> specs = selection.specs().stream().map(SpecId::file).collect(Collectors.toSet());
    Listing over = Listing.of(overlay, Set.of());
    Listing suite = selection.suite();
    return suite
        .files()
        .filter(
            name ->
                over.entries().containsKey(name)
                    || over.links().stream().anyMatch(link -> name.startsWith(link + "/")))
        .filter(name -> specs.contains(name) || !format.isSpec(name))
        .filter(name -> !TextFiles.areSame(over.path(name), suite.path(name)))
        .map(Escapes::escape)
        .toList();
  }
}
