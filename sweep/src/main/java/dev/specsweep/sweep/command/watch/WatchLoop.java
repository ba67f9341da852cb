package dev.specsweep.sweep.command.watch;

import dev.specsweep.limits.Cancelled;
import dev.specsweep.limits.Fault;
import dev.specsweep.limits.WorkFolder;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.record.store.SweepRecord;
import dev.specsweep.sweep.command.Check;
import dev.specsweep.sweep.command.CheckPass;
import dev.specsweep.sweep.command.SubjectBuild;
import dev.specsweep.sweep.context.Context;
import dev.specsweep.sweep.context.Stopwatch;
import dev.specsweep.sweep.exec.CachedAnswers;
import dev.specsweep.sweep.exec.Result;
import dev.specsweep.sweep.format.expect.Sidecars;
import dev.specsweep.sweep.project.BySubject;
import dev.specsweep.sweep.project.Project;
import dev.specsweep.sweep.project.SubjectSources;
import dev.specsweep.sweep.schedule.Scheduler;
import dev.specsweep.sweep.spec.Listing;
import dev.specsweep.sweep.spec.Selection;
import dev.specsweep.sweep.spec.SpecFilter;
import dev.specsweep.sweep.testbed.Testbed;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code watch}: builds and checks after each change. It never writes the record. */
public final class WatchLoop {

  /** So many specs that were just saved run before all others, and have their rows shown. */
  private static final int MOST_SAVED = 10;

  /**
   * What to watch.
   *
   * @param projects reads the config anew
   */
  public record Request(
      Path config,
      Supplier<List<Project>> projects,
      SpecFilter filter,
      int workers,
      boolean build,
      Check.Tolerance tolerance,
      boolean preview) {}

  /** Shows the rounds. Their moves go to the context's progress. */
  public interface Screen {
    /** A round begins, for some changed files or for none. */
    void began(List<String> changed);

    /** The result of a spec that was just saved, whose row did not move. */
    void unmoved(String subject, Result result);

    void ended(Map<String, Check.Report> reports);

    void failed(Fault fault);

    void waiting();
  }

  private final Request request;
  private final Context context;
  private final Screen screen;
  private final ProjectWatcher lookout;
  private final GeneratedSources generated = new GeneratedSources();

  /** What no round has dealt with yet. */
  private final Changes due = new Changes();

  private final Set<String> saved = new LinkedHashSet<>();
  private List<Project> projects = List.of();
  private List<SweepRecord> records = List.of();
  private List<String> sources = List.of();
  private @Nullable KeptTestbeds kept;
  private boolean passed;

  private WatchLoop(Request request, Context context, Screen screen, ProjectWatcher lookout) {
    this.request = request;
    this.context = context;
    this.screen = screen;
    this.lookout = lookout;
  }

  /**
   * Goes on until the context's interrupt, and says whether the last round passed.
   *
   * @param onStart is handed what makes it check everything again
   */
  public static boolean run(
      Request request, Context context, Screen screen, Consumer<Runnable> onStart) {
    try (WorkFolder work = context.openWorkFolder();
        ProjectWatcher lookout = new ProjectWatcher(request.config(), work.portable())) {
      WatchLoop watch = new WatchLoop(request, context, screen, lookout);
      onStart.accept(() -> lookout.note(Changes.Kind.SOURCE, FolderWatcher.ANYTHING));
      try {
        return watch.loop();
      } finally {
        watch.discardTestbeds();
      }
    }
  }

  private boolean loop() {
    due.add(Changes.Kind.SETTING, FolderWatcher.ANYTHING);
    Changes news = new Changes();
    while (!context.interrupt().getAsBoolean()) {
      due.addAll(news);
      due.addAll(lookout.takeLitter());
      generated.changedBetweenBuilds(news.of(Changes.Kind.SOURCE));
      screen.began(
          news.all().stream()
              .filter(path -> !path.equals(FolderWatcher.ANYTHING))
              .map(context.caller()::show)
              .toList());
      passed = false;
      try {
        round();
      } catch (Cancelled givenUp) {
        // The next round, if there is one, says why.
      } catch (Fault fault) {
        // A program that changed in mid-round is no news beside the change itself.
        if (!lookout.hasNews() || due.has(Changes.Kind.SOURCE)) {
          screen.failed(fault);
        }
        due.add(Changes.Kind.PROGRAM, FolderWatcher.ANYTHING);
      }
      if (!lookout.hasNews() && !context.interrupt().getAsBoolean()) {
        screen.waiting();
      }
      news = lookout.await(context.interrupt());
    }
    return passed && news.isEmpty();
  }

  private void round() {
    Stopwatch stopwatch = new Stopwatch();
    if (due.has(Changes.Kind.SETTING)) {
      readConfig();
    }
    if (due.has(Changes.Kind.SOURCE)) {
      build();
    }
    if (due.has(Changes.Kind.RECORD)) {
      lookout.followRecords(projects);
      records = projects.stream().map(project -> project.record().require()).toList();
      due.remove(Changes.Kind.RECORD);
    }
    KeptTestbeds ready = testbeds();
    stopwatch.forgetChildren();
    List<SpecId> first =
        Sidecars.owners(saved, ready.targets().get(0).selection().specs()).stream()
            .limit(MOST_SAVED)
            .toList();
    List<Check.Subject> subjects =
        IntStream.range(0, projects.size())
            .mapToObj(
                i ->
                    subject(
                        ready.testbeds().get(i),
                        ready.targets().get(i).selection(),
                        records.get(i),
                        sources.get(i),
                        first))
            .toList();
    Map<String, Check.Report> reports =
        new CheckPass(
                subjects,
                new Check.Request(
                    request.tolerance(), false, request.preview(), Optional.of(first)),
                stopwatch.lap())
            .run();
    saved.clear();
    passed = Check.passed(reports);
    screen.ended(reports);
  }

  private void readConfig() {
    discardTestbeds();
    projects = request.projects().get();
    lookout.follow(projects);
    projects.stream()
        .filter(project -> project.config().subject().sources().isEmpty())
        .forEach(
            project ->
                context
                    .warn()
                    .accept(
                        BySubject.label(
                            project.name(),
                            "the subject has no `sources`, so nothing is built, and of its files only those that the config names are watched")));
    due.remove(Changes.Kind.SETTING);
    Stream.of(Changes.Kind.SOURCE, Changes.Kind.RECORD)
        .forEach(kind -> due.add(kind, FolderWatcher.ANYTHING));
  }

  /** A build is never cut short by a save, since it could leave half a file that looks new. */
  private void build() {
    lookout.followSources(projects);
    Changes meanwhile;
    try {
      if (request.build()) {
        SubjectBuild.first(projects, context);
      }
      sources =
          projects.stream().map(project -> new SubjectSources(project.config()).digest()).toList();
    } finally {
      meanwhile = lookout.take();
      due.addAll(meanwhile);
      due.add(Changes.Kind.PROGRAM, FolderWatcher.ANYTHING);
      generated
          .callForAnotherBuild(
              meanwhile.of(Changes.Kind.SOURCE),
              source ->
                  context
                      .warn()
                      .accept(
                          context.caller().show(source)
                              + " changes during each build, so that no longer starts another; if the build writes it, leave it out of subject.sources"))
          .forEach(path -> lookout.note(Changes.Kind.SOURCE, path));
      meanwhile.of(Changes.Kind.SETTING).forEach(path -> lookout.note(Changes.Kind.SETTING, path));
    }
    due.remove(Changes.Kind.SOURCE);
    if (meanwhile.has(Changes.Kind.SETTING)
        || (meanwhile.has(Changes.Kind.SOURCE) && lookout.hasNews())) {
      throw new Cancelled();
    }
  }

  private KeptTestbeds testbeds() {
    Function<Path, Optional<String>> nameOf = Listing.namesIn(projects.get(0).config());
    Set<String> names =
        due.of(Changes.Kind.SUITE).stream()
            .flatMap(path -> nameOf.apply(path).stream())
            .collect(Collectors.toCollection(LinkedHashSet::new));
    if (!names.isEmpty()) {
      saved.clear();
      saved.addAll(names);
    }
    due.remove(Changes.Kind.SUITE);
    boolean fits = false;
    try {
      // What a link in the suite leads to is part of the tree.
      fits =
          kept != null
              && (names.isEmpty() || kept.refresh(names))
              && (!due.has(Changes.Kind.PROGRAM)
                  || (kept.testbeds().get(0).tree().outsideTargets().isEmpty() && kept.renew()));
    } finally {
      if (!fits) {
        discardTestbeds();
      }
    }
    KeptTestbeds ready =
        kept == null ? new KeptTestbeds(projects, request.filter(), context, lookout::watch) : kept;
    kept = ready;
    if (!fits || due.has(Changes.Kind.PROGRAM)) {
      lookout.follow(projects, ready.testbeds());
    }
    due.remove(Changes.Kind.PROGRAM);
    return ready;
  }

  private Check.Subject subject(
      Testbed testbed, Selection selection, SweepRecord record, String built, List<SpecId> edited) {
    Scheduler scheduler =
        new Scheduler(
            testbed,
            request.workers(),
            CachedAnswers.open(testbed, () -> Optional.of(record)),
            () -> lookout.hasNews() || context.interrupt().getAsBoolean());
    return new Check.Subject(
        scheduler,
        selection,
        record,
        built,
        result -> {
          if (edited.contains(result.spec())
              && result.judgement().equals(record.judgements().get(result.spec()))) {
            screen.unmoved(testbed.project().name(), result);
          }
        });
  }

  private void discardTestbeds() {
    if (kept != null) {
      kept.close();
      kept = null;
    }
  }
}
