package dev.specsweep.sweep.testbed;

import static java.util.Objects.requireNonNull;

import dev.specsweep.classifier.cases.CaseNames;
import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.classifier.text.Redactor;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.sweep.Context;
import dev.specsweep.sweep.config.SplitSettings;
import dev.specsweep.sweep.format.SuiteFiles;
import dev.specsweep.sweep.project.Project;
import dev.specsweep.sweep.spec.Listing;
import dev.specsweep.sweep.spec.Selection;
import dev.specsweep.sweep.spec.SplitCase;
import dev.specsweep.sweep.spec.SplitJson;
import dev.specsweep.sweep.spec.SplitText;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;

/** Selects specs, after splitting the suite's files where the config says to. */
public final class Specs {
  private Specs() {}

  /** The specs that paths, globs and case ids select; all of them if there are none. */
  public static Selection select(Project project, List<String> arguments, Context context) {
    return project.select(
        arguments,
        project
            .config()
            .split()
            .<Selection.Splitter>map(
                how -> (suite, files) -> split(project, how, suite, files, context))
            .orElse(Selection.Splitter.NONE));
  }

  /** The one spec that an argument names. */
  public static Selection selectOne(Project project, String argument, Context context) {
    Selection selection = select(project, List.of(argument), context);
    selection.requireOne(argument);
    return selection;
  }

  private static Map<SpecId, SplitCase> split(
      Project project, SplitSettings how, Listing suite, List<String> files, Context context) {
    Commands commands = new Commands(project.config(), context.caller());
    Redactor redactor = project.redactor(commands.passed(), Map.of()).thorough();
    SuiteFiles originals = new SuiteFiles(suite.root(), Map.of(), Map.of());
    Optional<SuiteFiles> overlay =
        project
            .config()
            .suite()
            .overlay()
            .map(folder -> new SuiteFiles(folder, Map.of(), Map.of()));
    Map<String, String> printed =
        how instanceof SplitSettings.ByCommand command
            ? new SplitCommand(project, command, commands, suite, context).answers(files)
            : Map.of();
    Map<SpecId, SplitCase> all = new HashMap<>();
    for (String file : files) {
      CaseNames names = new CaseNames(redactor::name);
      int before = all.size();
      BiConsumer<String, SplitCase> add =
          (name, one) -> {
            all.put(new SpecId(file, names.next(name, all.size() - before + 1)), one);
            CaseNames.requireFew(all.size() - before);
          };
      try {
        if (how instanceof SplitSettings.At at) {
          SplitText.cut(
              overlay
                  .flatMap(it -> it.read(file))
                  .orElseGet(() -> originals.require(new SpecId(file))),
              at.pattern(),
              add);
        } else {
          new SplitJson(suite, project.config().subject())
              .read(requireNonNull(printed.get(file)), add);
        }
      } catch (IllegalArgumentException e) {
        throw project
            .config()
            .file()
            .bad(
                "split",
                how instanceof SplitSettings.At ? "at" : "command",
                "for " + Escapes.escape(file) + ", " + e.getMessage());
      }
    }
    return all;
  }
}
