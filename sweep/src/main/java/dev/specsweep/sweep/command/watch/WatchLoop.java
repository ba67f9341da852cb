package dev.specsweep.sweep.command.watch;

import static java.util.Objects.requireNonNull;

import dev.specsweep.limits.Cancelled;
import dev.specsweep.limits.Fault;
import dev.specsweep.limits.WorkFolder;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.record.store.SweepRecord;
import dev.specsweep.sweep.cache.EarlierAnswers;
import dev.specsweep.sweep.command.SubjectBuild;
import dev.specsweep.sweep.command.Workspace;
import dev.specsweep.sweep.command.check.Accept;
import dev.specsweep.sweep.command.check.Check;
import dev.specsweep.sweep.command.check.CheckSweep;
import dev.specsweep.sweep.command.ledger.Ledger;
import dev.specsweep.sweep.context.Context;
import dev.specsweep.sweep.context.Interrupt;
import dev.specsweep.sweep.exec.Result;
import dev.specsweep.sweep.exec.ShortCuts;
import dev.specsweep.sweep.format.expect.Sidecars;
import dev.specsweep.sweep.project.BySubject;
import dev.specsweep.sweep.project.Project;
import dev.specsweep.sweep.spec.Listing;
import dev.specsweep.sweep.spec.SpecFilter;
import dev.specsweep.sweep.testbed.Testbed;
import dev.specsweep.sweep.text.Words;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * {@code watch}: builds and checks after each change. It writes the record only when told to
 * accept.
 */
public final class WatchLoop {

  /** So many specs that were just saved run before all others, and have their rows shown. */
  private static final int MOST_SAVED = 10;

  /** After so many, it is the setup that changes it. */
  private static final int MOST_UNSETTLED = 3;

  /**
   * What to watch.
   *
   * @param projects reads the config anew
   */
  public record Request(
      Path config,
      Supplier<List<Project>> projects,
      SpecFilter filter,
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

    void accepted(Map<String, Accept.Report> reports);

    /** The record has taken some of the last round's moves. */
    void recorded(Map<String, Check.Report> reports);

    void failed(Fault fault);

    void waiting();
  }

  private final Request request;
  private final Context context;
  private final Screen screen;
  private final ProjectWatcher watcher;
  private final GeneratedSources generated = new GeneratedSources();

  /** What no round has dealt with yet. */
  private final FileEvents due = new FileEvents();

  private final Set<String> saved = new LinkedHashSet<>();
  private final Map<String, EarlierAnswers> answers = new HashMap<>();
  private List<Project> projects = List.of();
  private Map<String, Ledger> records = Map.of();
  private @Nullable Workspace workspace;

  /** In how many preparations in a row an input changed. */
  private int unsettled;

  private boolean passed;

  /** What the last round found, if it ended. */
  private Map<String, Check.Report> last = Map.of();

  private volatile boolean waiting;
  private final AtomicBoolean toAccept = new AtomicBoolean();

  private WatchLoop(Request request, Context context, Screen screen, ProjectWatcher watcher) {
    this.request = request;
    this.context = context;
    this.screen = screen;
    this.watcher = watcher;
  }

  /**
   * Goes on until the context's interrupt, and says whether the last round passed.
   *
   * @param onStart is handed what makes it check everything again, and what makes it accept
   */
  public static boolean run(
      Request request,
      WorkFolder work,
      Context context,
      Screen screen,
      BiConsumer<Runnable, Runnable> onStart) {
    try (ProjectWatcher watcher = new ProjectWatcher(request.config(), work.portable())) {
      WatchLoop watch = new WatchLoop(request, context, screen, watcher);
      onStart.accept(
          () -> watcher.note(FileEvents.Kind.CONFIG, FolderWatcher.ANYTHING), watch::askToAccept);
      try {
        return watch.loop();
      } finally {
        watch.closeWorkspace();
      }
    }
  }

  private boolean loop() {
    due.add(FileEvents.Kind.CONFIG, FolderWatcher.ANYTHING);
    FileEvents news = new FileEvents();
    while (!context.interrupt().getAsBoolean()) {
      news.forEach(due::add);
      watcher.takeLitter().forEach(due::add);
      generated.changedBetweenBuilds(news.of(FileEvents.Kind.SOURCE));
      screen.began(
          news.all().stream()
              .filter(path -> !path.equals(FolderWatcher.ANYTHING))
              .map(context.caller()::show)
              .toList());
      passed = false;
      last = Map.of();
      try {
        round();
      } catch (Cancelled givenUp) {
        // The next round, if there is one, says why.
      } catch (Fault fault) {
        // A program that changed in mid-round is no news beside the change itself.
        if (!watcher.hasNews() || due.has(FileEvents.Kind.SOURCE)) {
          screen.failed(fault);
        }
      }
      do {
        news = await();
      } while (news.hasOnly(FileEvents.Kind.RECORD) && !last.isEmpty() && onlyTookMoves());
    }
    return passed && news.isEmpty();
  }

  /** Only a round that has ended has moves to accept. */
  private void askToAccept() {
    if (waiting) {
      toAccept.set(true);
      watcher.note(FileEvents.Kind.RECORD, FolderWatcher.ANYTHING);
    }
  }

  private FileEvents await() {
    waiting = !watcher.hasNews() && !context.interrupt().getAsBoolean();
    if (waiting) {
      screen.waiting();
    }
    FileEvents news = watcher.await(context.interrupt());
    waiting = false;
    if (toAccept.getAndSet(false) && !last.isEmpty()) {
      // To write the record makes an interrupt come too late for good, and this command goes on.
      Context own =
          new Context(
              context.caller(),
              new Interrupt(),
              context.warn(),
              context.progress(),
              context.workers());
      try {
        screen.accepted(Accept.run(projects, request.filter(), false, own));
      } catch (Fault fault) {
        screen.failed(fault);
      }
      watcher.take().forEach(news::add);
    }
    return news;
  }

  /**
   * Whether the records have changed only by taking moves of the last round, which needs no new
   * one.
   */
  private boolean onlyTookMoves() {
    try {
      readRecords();
    } catch (Fault e) {
      return false; // The next round says why.
    }
    Map<String, Check.Report> now = new LinkedHashMap<>();
    last.forEach(
        (name, report) ->
            report
                .heldAgainst(requireNonNull(records.get(name)))
                .ifPresent(it -> now.put(name, it)));
    if (now.size() < last.size()) {
      return false;
    }
    last = now;
    passed = Check.passed(now);
    screen.recorded(now);
    return true;
  }

  private void readRecords() {
    watcher.followRecords(projects);
    records =
        BySubject.map(
            BySubject.index(projects, Project::name),
            project -> Ledger.existing(project.config().file(), context));
  }

  private void round() {

    if (due.has(FileEvents.Kind.CONFIG)) {
      readConfig();
    }
    if (due.has(FileEvents.Kind.RECORD)) {
      readRecords(); // A missing one is said before the build.
      due.remove(FileEvents.Kind.RECORD);
    }
    if (due.has(FileEvents.Kind.SOURCE)) {
      build();
    }
    if (due.has(FileEvents.Kind.RECORD)) {
      readRecords();
      due.remove(FileEvents.Kind.RECORD);
    }
    List<Testbed> testbeds = testbeds();
    List<SpecId> first =
        Sidecars.owners(saved, testbeds.get(0).selection().specs()).stream()
            .limit(MOST_SAVED)
            .toList();
    requireNonNull(workspace).lap();
    Map<String, Check.Report> reports =
        CheckSweep.run(
            testbeds.stream().map(testbed -> subject(testbed, first)).toList(),
            new Check.Request(request.tolerance(), false, request.preview(), Optional.of(first)),
            workspace.engine().until(watcher::hasNews),
            workspace);
    saved.clear();
    last = reports;
    passed = Check.passed(reports);
    int lent = answers.values().stream().mapToInt(EarlierAnswers::lent).max().orElse(0);
    if (lent > 0) {
      context
          .warn()
          .accept(
              "this round is partial: for "
                  + Words.count(lent, "spec")
                  + ", the reference's answer is from before your save; `specsweep check` asks it again");
    }
    screen.ended(reports);
  }

  private void readConfig() {
    closeWorkspace();
    answers.clear();
    projects = request.projects().get();
    watcher.follow(projects);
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
    due.remove(FileEvents.Kind.CONFIG);
    Stream.of(FileEvents.Kind.SOURCE, FileEvents.Kind.RECORD)
        .forEach(kind -> due.add(kind, FolderWatcher.ANYTHING));
  }

  /** A build is never cut short by a save, since it could leave half a file that looks new. */
  private void build() {
    watcher.followSources(projects);
    FileEvents meanwhile;
    try {
      if (request.build()) {
        SubjectBuild.first(projects, context);
      }

    } finally {
      meanwhile = watcher.take();
      meanwhile.forEach(due::add);

      generated
          .callForAnotherBuild(
              meanwhile.of(FileEvents.Kind.SOURCE),
              source ->
                  context
                      .warn()
                      .accept(
                          context.caller().show(source)
                              + " changes during each build, so that no longer starts another; if the build writes it, leave it out of subject.sources"))
          .forEach(path -> watcher.note(FileEvents.Kind.SOURCE, path));
      meanwhile
          .of(FileEvents.Kind.CONFIG)
          .forEach(path -> watcher.note(FileEvents.Kind.CONFIG, path));
    }
    due.remove(FileEvents.Kind.SOURCE);
    if (meanwhile.has(FileEvents.Kind.CONFIG)
        || (meanwhile.has(FileEvents.Kind.SOURCE) && watcher.hasNews())) {
      throw new Cancelled();
    }
  }

  /** Testbeds for the inputs as they are now, in the last round's workspace if that will do. */
  private List<Testbed> testbeds() {
    Function<Path, Optional<String>> nameOf = Listing.namesIn(projects.get(0).config());
    Set<String> names =
        due.of(FileEvents.Kind.SUITE).stream()
            .flatMap(path -> nameOf.apply(path).stream())
            .collect(Collectors.toCollection(LinkedHashSet::new));
    if (!names.isEmpty()) {
      saved.clear();
      saved.addAll(names);
    }
    due.remove(FileEvents.Kind.SUITE);
    try {
      return Optional.ofNullable(workspace)
          .flatMap(open -> open.refresh(names))
          .orElseGet(this::prepare);
    } catch (RuntimeException e) {
      closeWorkspace();
      throw e;
    }
  }

  /** A setup that writes to a folder that it names would start rounds without end. */
  private List<Testbed> prepare() {
    closeWorkspace();
    workspace = new Workspace(context, true, watcher);
    try {
      return workspace.prepare(projects, request.filter());
    } finally {
      FileEvents meanwhile = watcher.take();
      unsettled = meanwhile.has(FileEvents.Kind.INPUT) ? unsettled + 1 : 0;
      if (unsettled == MOST_UNSETTLED) {
        context
            .warn()
            .accept(
                context.caller().show(meanwhile.of(FileEvents.Kind.INPUT).iterator().next())
                    + " changes during each setup, so that no longer starts a round; if the setup writes it, add it to sandbox.writable");
      }
      if (unsettled >= MOST_UNSETTLED) {
        meanwhile.remove(FileEvents.Kind.INPUT);
      }
      meanwhile.forEach(watcher::note);
    }
  }

  private Check.Subject subject(Testbed testbed, List<SpecId> edited) {
    Ledger ledger = requireNonNull(records.get(testbed.name()));
    SweepRecord record = ledger.require();
    return new Check.Subject(
        testbed,
        ledger,
        ShortCuts.open(
            testbed,
            Optional.of(record),
            Optional.of(answers.computeIfAbsent(testbed.name(), name -> new EarlierAnswers()))),
        result -> {
          if (edited.contains(result.spec())
              && result.judgement().equals(record.judgements().get(result.spec()))) {
            screen.unmoved(testbed.name(), result);
          }
        },
        Optional.empty());
  }

  private void closeWorkspace() {
    if (workspace != null) {
      workspace.close();
      workspace = null;
    }
  }
}
