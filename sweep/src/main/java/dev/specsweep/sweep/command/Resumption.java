package dev.specsweep.sweep.command;

import dev.specsweep.limits.Fault;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.log.RunLog;
import dev.specsweep.record.log.SweepFacts;
import dev.specsweep.sweep.Context;
import dev.specsweep.sweep.project.Project;
import dev.specsweep.sweep.testbed.Testbed;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** The log of a {@code run} that did not end, and what it says of that sweep. */
record Resumption(Path log, SweepFacts sweep) {
  /** What a user asked to have swept, and from where. */
  record Asked(Path folder, List<String> paths, boolean failedOnly) {}

  /** Empty, after saying so, if the last sweep ended, or was killed before it began its log. */
  static Optional<Resumption> find(Optional<Path> lastLog, Context context) {
    Optional<Resumption> found =
        lastLog.flatMap(log -> RunLog.unfinished(log).map(sweep -> new Resumption(log, sweep)));
    if (found.isEmpty()) {
      context
          .warn()
          .accept("there is no interrupted sweep to resume, so this one starts from the beginning");
    }
    return found;
  }

  /** The interrupted sweep's selection, which a request may leave out or repeat, but not change. */
  Asked reconcile(Asked now) {
    List<String> paths = Objects.requireNonNullElse(sweep.paths(), List.of());
    Asked then =
        new Asked(
            sweep.folder() == null ? now.folder() : OsText.path(sweep.folder()),
            paths,
            Objects.equals(sweep.failed(), true));
    if ((!now.paths().isEmpty() && !now.paths().equals(paths))
        || (now.failedOnly() && !then.failedOnly())) {
      throw changed("selection");
    }
    return then;
  }

  /** The project in the format of the rows so far, unless that would replace a newer record. */
  Project inItsFormat(Project project) {
    if (sweep.format().compareTo(project.version()) < 0 && project.record().version().isPresent()) {
      throw changed("record's format");
    }
    return project.inFormat(sweep.format());
  }

  void requireUnchanged(Testbed now) {
    now.fingerprint()
        .forEach(
            (part, digest) -> {
              if (sweep.fingerprint() == null
                  || !digest.equals(
                      sweep
                          .fingerprint()
                          .getOrDefault(part, part.equals(Testbed.FOLDERS) ? digest : ""))) {
                throw changed(part);
              }
            });
  }

  private static Fault changed(String part) {
    return new Fault(
        "cannot resume: the "
            + part
            + " changed since the interrupted sweep; run without --resume");
  }
}
