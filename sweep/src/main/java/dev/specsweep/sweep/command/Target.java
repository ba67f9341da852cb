package dev.specsweep.sweep.command;

import static java.util.Objects.requireNonNull;

import dev.specsweep.limits.ByteSize;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.causes.CauseFilter;
import dev.specsweep.record.causes.CauseGroup;
import dev.specsweep.record.host.Caller;
import dev.specsweep.record.store.Row;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.record.text.TextFiles;
import dev.specsweep.sweep.exec.Job;
import dev.specsweep.sweep.exec.Result;
import dev.specsweep.sweep.format.Format;
import dev.specsweep.sweep.project.Project;
import dev.specsweep.sweep.schedule.Engine;
import dev.specsweep.sweep.spec.SpecFilter;
import dev.specsweep.sweep.testbed.Testbed;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * What {@code show} and {@code reduce} are about: a spec, or a file from outside the suite.
 *
 * @param argument names the spec; or for a file, the specs among which it runs, if not all
 */
public record Target(Optional<String> argument, Optional<Path> file) {
  /** The largest program that is taken from outside the suite, or reduced. */
  public static final ByteSize LARGEST = ByteSize.mebibytes(4);

  /** A finding of mutation must never be run where it can do harm, so its name begins so. */
  public static final String MUTANT = "mutant-";

  public static final String UNSEAL =
      "read the file, and if it is harmless give it a name without \"" + MUTANT + "\"";

  public static boolean isMutant(Path file) {
    return String.valueOf(file.getFileName()).startsWith(MUTANT);
  }

  /** The smallest of the specs that the records give a cause. */
  public static Target withCause(String text, List<Project> projects) {
    List<CauseFilter> filters =
        projects.stream()
            .map(project -> project.withCause(text, project.record().require()))
            .toList();
    List<Row> rows = filters.stream().flatMap(filter -> filter.firstErrors().stream()).toList();
    if (rows.isEmpty()) {
      rows = filters.stream().flatMap(filter -> filter.rows().stream()).toList();
    }
    if (rows.isEmpty()) {
      throw CauseFilter.noneHas(text);
    }
    return new Target(Optional.of(CauseGroup.smallest(rows).spec().name()), Optional.empty());
  }

  public List<Testbed> prepare(Workspace workspace, List<Project> projects) {
    if (file.isEmpty()) {
      return workspace.prepareOne(projects, argument.orElseThrow());
    }
    List<Testbed> testbeds =
        workspace.prepare(
            projects.stream().map(WithReference::project).toList(),
            SpecFilter.of(argument.stream().toList()));
    return isMutant(file.get()) ? workspace.seal(UNSEAL) : testbeds;
  }

  /** Runs it under each subject. */
  public List<Result> run(List<Testbed> testbeds, Engine engine) {
    if (file.isEmpty()) {
      return engine.runOne(testbeds);
    }
    String text = read(file.get(), engine.context().caller());
    return engine.runOne(
        testbeds,
        testbed -> {
          Job job =
              Job.ofGuest(OsText.of(requireNonNull(file.get().getFileName())), testbed)
                  .withText(text);
          Format format = testbed.project().format();
          return format.statesItsAnswer(job.id(), testbed.files(job.files()))
              ? job.by(format)
              : job;
        });
  }

  /** A program's exact bytes. */
  public static String read(Path file, Caller caller) {
    return OsText.decode(TextFiles.readAtMost(file, caller.show(file), LARGEST));
  }

  /** The row that was asked for. */
  public SpecId rowIn(Result result) {
    return file.isPresent()
        ? result.firstFailure()
        : result.job().testbed().selection().asked(argument.orElseThrow(), result.cases().keySet());
  }
}
