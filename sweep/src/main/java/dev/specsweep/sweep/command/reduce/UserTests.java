package dev.specsweep.sweep.command.reduce;

import dev.specsweep.classifier.Excerpt;
import dev.specsweep.classifier.Transcript;
import dev.specsweep.classifier.cause.Channel;
import dev.specsweep.classifier.text.UserPattern;
import dev.specsweep.limits.Ending;
import dev.specsweep.limits.Folders;
import dev.specsweep.limits.Invocation;
import dev.specsweep.limits.Runner;
import dev.specsweep.limits.WorkFolder;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.host.Caller;
import dev.specsweep.sweep.config.Placeholders;
import dev.specsweep.sweep.exec.Result;
import dev.specsweep.sweep.testbed.Testbed;
import dev.specsweep.sweep.testbed.sandbox.Capture;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** What {@code --keep} and {@code --test} ask of a candidate. */
record UserTests(Optional<UserPattern> keep, Optional<String> command) {
  boolean isEmpty() {
    return keep.isEmpty() && command.isEmpty();
  }

  /** Why a candidate does not count, if it does not. */
  Optional<String> objection(
      Result result, String text, WorkFolder work, BooleanSupplier stopping) {
    if (keep.isPresent()
        && result
            .subject()
            .filter(
                run ->
                    Stream.of(Channel.values())
                        .anyMatch(channel -> keep.get().isFoundIn(run.transcript().text(channel))))
            .isEmpty()) {
      return Optional.of(
          "--keep: the subject prints no such text for "
              + result.spec()
              + "; see what it prints with `specsweep show`");
    }
    return command
        .map(script -> run(script, result, text, work, stopping))
        .filter(run -> !run.succeeded())
        .map(
            run ->
                "--test: the command fails ("
                    + run.ending()
                    + ") on "
                    + result.spec()
                    + " itself; it must exit 0 on a spec that shows the bug"
                    + Excerpt.last(run));
  }

  /**
   * The command has the caller's environment and folder, and the spec's bounds, since a candidate
   * may never end.
   */
  private static Transcript run(
      String script, Result result, String text, WorkFolder work, BooleanSupplier stopping) {
    Testbed testbed = result.job().testbed();
    Caller caller = testbed.context().caller();
    try (Runner runner = Runner.onHost(work)) {
      String name = result.spec().file().substring(result.spec().file().lastIndexOf('/') + 1);
      Folders.writeForAll(
          OsText.resolve(Folders.create(OsText.path(runner.folders().staged())), name),
          OsText.encode(text));
      String line =
          (script.contains(Placeholders.SPEC) ? script : script + " " + Placeholders.SPEC)
              .replace(Placeholders.SPEC, "\"$1\"")
              .replace(Placeholders.TMP, "\"$2\"");
      Capture output = new Capture();
      Invocation invocation =
          new Invocation(
              "/bin/sh",
              List.of(
                  "sh",
                  "-c",
                  line,
                  "--test",
                  runner.folders().staged() + "/" + name,
                  runner.folders().tmp()),
              caller.environment(),
              OsText.of(caller.folder()),
              Invocation.NO_INPUT);
      Ending ending =
          runner
              .run(
                  invocation,
                  testbed
                      .project()
                      .settingsOf(result.spec(), Optional.empty(), testbed.selection())
                      .bounds(),
                  output,
                  output,
                  stopping::getAsBoolean)
              .ending();
      Folders.delete(OsText.path(runner.folders().staged()));
      Folders.delete(OsText.path(runner.folders().base()));
      return new Transcript(ending, output.text(), "");
    }
  }
}
