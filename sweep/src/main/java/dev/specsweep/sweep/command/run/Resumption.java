package dev.specsweep.sweep.command.run;

import dev.specsweep.limits.Fault;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.host.Caller;
import dev.specsweep.record.log.LogManifest;
import dev.specsweep.record.log.RunLog;
import dev.specsweep.sweep.context.Context;
import dev.specsweep.sweep.exec.ShortCuts;
import dev.specsweep.sweep.project.Project;
import dev.specsweep.sweep.results.SubjectSweep;
import dev.specsweep.sweep.results.Sweep;
import dev.specsweep.sweep.spec.SpecFilter;
import dev.specsweep.sweep.testbed.Testbed;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * Where a {@code run} starts: at the beginning, or from the logs of one that did not end.
 *
 * @param projects the subjects to sweep, each with the folder from which the filter's paths count
 * @param logs those to go on with, by the subject's name
 */
record Resumption(
    List<Project> projects, SpecFilter filter, String started, Map<String, Log> logs) {
  private static final String SWEEP = "the interrupted sweep";

  /** An unfinished log, and what it says of its sweep. */
  record Log(Path folder, LogManifest sweep) {
    String started() {
      return Objects.requireNonNullElse(sweep.started(), "");
    }
  }

  static Resumption none(List<Project> projects, SpecFilter filter) {
    return new Resumption(projects, filter, Instant.now().toString(), Map.of());
  }

  /** The last sweep of these subjects, if it did not end. Otherwise that is said. */
  static Resumption find(List<Project> given, SpecFilter asked, Context context) {
    Map<String, Log> logs = new HashMap<>();
    for (Project project : given) {
      project
          .config()
          .file()
          .state()
          .unfinishedRun()
          .ifPresent(
              log ->
                  RunLog.unfinished(log)
                      .ifPresent(sweep -> logs.put(project.name(), new Log(log, sweep))));
    }
    if (logs.isEmpty()) {
      context
          .warn()
          .accept(
              "there is no interrupted sweep"
                  + (given.size() < given.get(0).config().file().subjects().size()
                      ? " of these subjects"
                      : "")
                  + " to resume, so this one starts from the beginning");
      return none(given, asked);
    }
    Log last = Collections.max(logs.values(), Comparator.comparing(Log::folder));
    logs.values().removeIf(log -> !log.started().equals(last.started()));
    LogManifest then = last.sweep();
    Caller asker =
        new Caller(
            then.folder() == null ? context.caller().folder() : OsText.path(then.folder()),
            context.caller().environment());
    List<Project> projects =
        given.stream()
            .filter(project -> then.subjects() == null || then.subjects().contains(project.name()))
            .map(project -> new Project(asker, project.config(), project.format()))
            .toList();
    if (projects.size() < given.size()
        && given.size() < given.get(0).config().file().subjects().size()) {
      throw changed("choice of subjects");
    }
    return new Resumption(projects, reconcile(then, asked), last.started(), logs);
  }

  /** The interrupted sweep's selection, which a request may leave out or repeat, but not change. */
  private static SpecFilter reconcile(LogManifest sweep, SpecFilter now) {
    SpecFilter then =
        new SpecFilter(
            Objects.requireNonNullElse(sweep.paths(), List.of()),
            Objects.requireNonNullElse(sweep.tags(), List.of()),
            Optional.ofNullable(sweep.text()),
            Optional.ofNullable(sweep.cause()),
            Objects.equals(sweep.failed(), true));
    if ((!now.paths().isEmpty() && !now.paths().equals(then.paths()))
        || (!now.tags().isEmpty() && !now.tags().equals(then.tags()))
        || (now.text().isPresent() && !now.text().equals(then.text()))
        || (now.cause().isPresent() && !now.cause().equals(then.cause()))
        || (now.failedOnly() && !then.failedOnly())) {
      throw changed("selection");
    }
    return then;
  }

  void requireUnchanged(Testbed now) {
    Log log = logs.get(now.name());
    if (log != null) {
      now.inputs()
          .changedSince(log.sweep(), SWEEP)
          .ifPresent(
              part -> {
                throw refusal(
                    now.inputs().describe(part, SWEEP, log.sweep(), now.context().caller()));
              });
    }
  }

  /** Adds a subject to a sweep, with its unfinished log or a new one. */
  SubjectSweep add(Sweep sweep, Testbed testbed, ShortCuts shortCuts) {
    Project project = testbed.project();
    Log log = logs.get(project.name());
    return log != null
        ? sweep.add(testbed, shortCuts, project.state().open(log.folder()))
        : sweep.add(
            testbed,
            shortCuts,
            facts ->
                facts.selecting(
                    project.caller().folder(),
                    filter.paths(),
                    filter.tags(),
                    filter.text(),
                    filter.cause(),
                    filter.failedOnly(),
                    projects.stream().map(Project::name).toList()));
  }

  private static Fault changed(String part) {
    return refusal("the " + part + " changed since " + SWEEP);
  }

  private static Fault refusal(String why) {
    return new Fault("cannot resume: " + why + "; run without --resume");
  }
}
