package dev.specsweep.sweep.command.reduce;

import dev.specsweep.classifier.Excerpt;
import dev.specsweep.classifier.Transcript;
import dev.specsweep.classifier.text.RefusedWrite;
import dev.specsweep.classifier.text.UserPattern;
import dev.specsweep.limits.Bounds;
import dev.specsweep.limits.Ending;
import dev.specsweep.limits.Fault;
import dev.specsweep.limits.Invocation;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.programs.HostCommand;
import dev.specsweep.record.host.Caller;
import dev.specsweep.sweep.config.Placeholders;
import dev.specsweep.sweep.exec.Result;
import dev.specsweep.sweep.testbed.Testbed;
import java.nio.file.Files;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;

/** What {@code --keep} and {@code --test} ask of a candidate. */
public record UserTests(Optional<UserPattern> keep, Optional<String> command) {
  boolean isEmpty() {
    return keep.isEmpty() && command.isEmpty();
  }

  /** Why a candidate does not count, if it does not. */
  Optional<String> objection(Result result, String text, BooleanSupplier stopping) {
    if (keep.isPresent()
        && result
            .subject()
            .filter(
                run ->
                    result.classifier().rules().channels().stream()
                        .anyMatch(channel -> keep.get().isFoundIn(run.transcript().text(channel))))
            .isEmpty()) {
      return Optional.of(
          "--keep: the subject prints no such text for "
              + result.spec()
              + "; see what it prints with `specsweep show`");
    }
    return command
        .map(script -> run(script, result, text, stopping))
        .filter(run -> !run.succeeded())
        .map(
            run ->
                "--test: the command fails ("
                    + run.ending()
                    + ") on "
                    + result.spec()
                    + " itself; it must exit 0 on a spec that shows the bug"
                    + Excerpt.last(run)
                    + RefusedWrite.remedyFor(run.stdout()));
  }

  /**
   * Whether the command accepts a program that has not been cut.
   *
   * @throws Fault if the shell could not run it, since it would then refuse every program
   */
  public boolean accepts(Result result, BooleanSupplier stopping) {
    Optional<Transcript> run =
        command.map(script -> run(script, result, result.job().text(), stopping));
    if (run.filter(
            it ->
                it.ending() instanceof Ending.Exited exit && Set.of(126, 127).contains(exit.code()))
        .isPresent()) {
      throw new Fault(
          "--test: the command cannot be run ("
              + run.get().ending()
              + "); check its programs' names and modes"
              + Excerpt.last(run.get()));
    }
    return run.map(Transcript::succeeded).orElse(true);
  }

  /**
   * The command has the caller's environment and folder, and the spec's bounds, since a candidate
   * may never end.
   */
  private static Transcript run(
      String script, Result result, String text, BooleanSupplier stopping) {
    Testbed testbed = result.job().testbed();
    Caller caller = testbed.context().caller();
    Set<String> named =
        new HashSet<>(List.of((script + " " + caller.searchPath()).split("[\\s:='\"]+")));
    named.add(OsText.of(caller.folder()));
    named.removeIf(word -> !word.startsWith("/") || Files.notExists(OsText.path(word)));
    return testbed
        .sandboxes()
        .forUser(
            named,
            runner -> {
              String name =
                  result.spec().file().substring(result.spec().file().lastIndexOf('/') + 1);
              runner.stage(name, OsText.encode(text));
              String line =
                  (script.contains(Placeholders.SPEC) ? script : script + " " + Placeholders.SPEC)
                      .replace(Placeholders.SPEC, "\"$1\"")
                      .replace(Placeholders.TMP, "\"$2\"");
              Invocation invocation =
                  HostCommand.shell(
                      caller,
                      "exec 2>&1; " + line,
                      "--test",
                      runner.folders().staged() + "/" + name,
                      runner.folders().tmp());
              Bounds bounds =
                  testbed
                      .project()
                      .settingsOf(
                          result.spec(), Optional.empty(), testbed.selection()::exists, () -> text)
                      .bounds();
              return HostCommand.run(runner, invocation, bounds, stopping);
            });
  }
}
