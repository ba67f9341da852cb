package dev.specsweep.sweep.schedule;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.specsweep.classifier.Judgement;
import dev.specsweep.limits.Cancelled;
import dev.specsweep.record.host.Caller;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.sweep.Workspace;
import dev.specsweep.sweep.config.ConfigFile;
import dev.specsweep.sweep.context.Context;
import dev.specsweep.sweep.context.Interrupt;
import dev.specsweep.sweep.exec.Job;
import dev.specsweep.sweep.project.Project;
import dev.specsweep.sweep.report.LiveProgress;
import dev.specsweep.sweep.report.Terminal;
import dev.specsweep.sweep.spec.SpecFilter;
import dev.specsweep.sweep.testbed.Testbed;
import java.io.OutputStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class EngineTest {
  @RegisterExtension final Workspace ws = new Workspace();

  private void withEngine(BiConsumer<Engine, Testbed> test) {
    ws.config("");
    ws.spec("a.sh", "echo");
    Caller caller = new Caller(ws.root(), ws.environment);
    Terminal silent =
        new Terminal(
            OutputStream.nullOutputStream(),
            false,
            OutputStream.nullOutputStream(),
            false,
            Map.of());
    Context context =
        new Context(
            caller, new Interrupt(), warning -> {}, LiveProgress.beforeTheResult(silent), 2);
    try (var workspace = new dev.specsweep.sweep.command.Workspace(context)) {
      Project project = Project.of(caller, ConfigFile.read(caller, ws.path("specsweep.toml")));
      Testbed testbed = workspace.prepare(List.of(project), SpecFilter.of(List.of())).get(0);
      test.accept(workspace.engine(), testbed);
    }
  }

  @Test
  void anEndlessStreamRunsUntilItIsStoppedAndIsToldOnTheCallersThread() {
    withEngine(
        (engine, testbed) -> {
          List<Thread> told = new ArrayList<>();
          Iterator<Job> endless =
              Stream.generate(() -> Job.of(new SpecId("a.sh"), testbed)).iterator();
          AtomicBoolean enough = new AtomicBoolean();
          assertThatThrownBy(
                  () ->
                      engine
                          .until(enough::get)
                          .run(
                              endless,
                              event -> {
                                told.add(Thread.currentThread());
                                enough.set(told.size() >= 20);
                              }))
              .isInstanceOf(Cancelled.class);
          assertThat(told).hasSizeGreaterThanOrEqualTo(20).containsOnly(Thread.currentThread());
        });
  }

  @Test
  void aJobMayFollowFromTheResultOfAnother() {
    withEngine(
        (engine, testbed) -> {
          Deque<Job> next = new ArrayDeque<>(List.of(Job.of(new SpecId("a.sh"), testbed)));
          List<Judgement> rows = new ArrayList<>();
          Iterator<Job> jobs =
              new Iterator<>() {
                @Override
                public boolean hasNext() {
                  return !next.isEmpty();
                }

                @Override
                public Job next() {
                  return next.remove();
                }
              };
          engine.run(
              jobs,
              event -> {
                if (event instanceof Event.Finished finished
                    && rows.add(finished.result().judgement())
                    && rows.size() < 3) {
                  next.add(finished.attempt().job().alone());
                }
              });
          assertThat(rows).containsExactly(Judgement.MATCH, Judgement.MATCH, Judgement.MATCH);
        });
  }
}
