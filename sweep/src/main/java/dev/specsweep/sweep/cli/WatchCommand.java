package dev.specsweep.sweep.cli;

import dev.specsweep.limits.WorkFolder;
import dev.specsweep.sweep.command.check.Check;
import dev.specsweep.sweep.command.watch.WatchLoop;
import dev.specsweep.sweep.context.Context;
import dev.specsweep.sweep.project.Project;
import dev.specsweep.sweep.report.Keyboard;
import dev.specsweep.sweep.report.Terminal;
import dev.specsweep.sweep.report.WatchText;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    footer = "specsweep watch strings/",
    description =
        "Build and check after each change to the sources, the program, the suite or the config.")
final class WatchCommand implements Action {
  @Mixin SubjectOptions subjects;
  @Mixin TimeScaleOption timeScale;
  @Mixin FilterOptions specs;
  @Mixin JobsOption jobs;
  @Mixin BuildOption build;
  @Mixin CpuOption cpu;

  @Option(names = "--allow-improved", description = "Pass a moved row if nothing in it got worse.")
  boolean allowImproved;

  @Override
  public int run(Context given, Terminal terminal) {
    // A config that is wrong from the start is an error. One that becomes so is shown, and watched.
    Supplier<List<Project>> projects =
        () -> subjects.projects(given).stream().map(cpu::applyTo).toList();
    WatchLoop.Request request =
        new WatchLoop.Request(
            projects.get().get(0).config().file().path(),
            projects,
            specs.filter(false),
            !build.skip,
            allowImproved ? Check.Tolerance.IMPROVEMENTS : Check.Tolerance.NONE,
            cpu.time != null);
    AtomicBoolean quit = new AtomicBoolean();
    try (WorkFolder work = given.openWorkFolder();
        Keyboard keyboard = Keyboard.open(terminal)) {
      WatchText screen = new WatchText(terminal, keyboard.hasKeys());
      Context context =
          new Context(
              given.caller(), given.interrupt(), given.warn(), screen.progress(), given.workers());
      Runnable leave =
          () -> {
            quit.set(true);
            given.interrupt().raise();
          };
      boolean passed =
          WatchLoop.run(
              request,
              work,
              context,
              screen,
              (again, accept) -> keyboard.listen(Map.of('a', again, 'r', accept, 'q', leave)));
      return quit.get() ? Exit.of(passed) : Exit.INTERRUPTED;
    }
  }
}
