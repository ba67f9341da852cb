package dev.specsweep.sweep.testbed;

import dev.specsweep.limits.WorkFolder;
import dev.specsweep.sweep.config.SweepConfig;
import dev.specsweep.sweep.context.Context;
import dev.specsweep.sweep.project.Project;
import dev.specsweep.sweep.project.Target;
import dev.specsweep.sweep.spec.Selection;
import dev.specsweep.sweep.spec.SpecFilter;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * One go of a command at its suite. The first reads the suite where it lies, if it can. If that is
 * edited meanwhile, or while it is being copied, the next works on a copy that is made after the
 * edit.
 */
public final class SuiteReading {
  /** When runs may read the user's own suite. */
  public enum Way {
    /** Whenever they can: little is lost to an edit. */
    BRIEF,
    /** Unless a copy is kept, which is the sign of a suite that is being worked on. */
    LONG,
    COPY
  }

  private final Context context;
  private final Way way;
  private final SuiteEdits edits;

  private SuiteReading(Context context, Way way, SuiteEdits edits) {
    this.context = context;
    this.way = way;
    this.edits = edits;
  }

  public static <T> T of(Context given, Way first, Function<SuiteReading, T> command) {
    Set<String> said = ConcurrentHashMap.newKeySet();
    Consumer<String> warn =
        warning -> {
          if (said.add(warning)) {
            given.warn().accept(warning);
          }
        };
    Context context = new Context(given.caller(), given.interrupt(), warn, given.progress());
    SuiteEdits edits = new SuiteEdits();
    return command.apply(new SuiteReading(context, first, edits));
  }

  /** The command's, which says nothing twice. */
  public Context context() {
    return context;
  }

  /**
   * What a filter selects for each of a config's subjects. A testbed for these must open in the
   * same work folder.
   */
  public List<Target> select(WorkFolder work, List<Project> projects, SpecFilter filter) {
    SweepConfig config = projects.get(0).config();
    return Specs.select(
        projects,
        edits.list(config, context.interrupt()),
        filter,
        Specs.splitter(projects.get(0), context));
  }

  /** The same for one subject. */
  public Selection select(WorkFolder work, Project project, List<String> paths) {
    return select(work, List.of(project), SpecFilter.of(paths)).get(0).selection();
  }
}
