package dev.specsweep.sweep.command.bisect;

import static java.util.Objects.requireNonNull;

import dev.specsweep.classifier.Judgement;
import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.limits.Fault;
import dev.specsweep.limits.WorkFolder;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.programs.Builds;
import dev.specsweep.programs.Git;
import dev.specsweep.programs.ScratchClone;
import dev.specsweep.record.diff.Move;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.sweep.command.Workspace;
import dev.specsweep.sweep.config.CommandWords;
import dev.specsweep.sweep.config.Interpreter;
import dev.specsweep.sweep.config.Placeholders;
import dev.specsweep.sweep.config.SweepConfig;
import dev.specsweep.sweep.context.Context;
import dev.specsweep.sweep.exec.Result;
import dev.specsweep.sweep.project.Project;
import dev.specsweep.sweep.schedule.Engine;
import dev.specsweep.sweep.spec.Selection;
import dev.specsweep.sweep.testbed.Specs;
import dev.specsweep.sweep.testbed.Testbed;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/**
 * {@code bisect}: finds the commits at which a spec's row moved. It works in a clone that borrows
 * the repository's objects, so not even git's own files in the user's checkout change. Only the
 * subject comes from each revision; the config and the suite are today's.
 */
public final class Bisect {
  /**
   * What to bisect.
   *
   * @param incremental whether to keep build products from one revision to the next
   * @param repeat how many runs a commit gets at first
   */
  public record Request(String spec, String good, String bad, boolean incremental, int repeat) {}

  /** A commit, and the first line of its message. */
  public record Commit(String id, String subject) {
    @Override
    public String toString() {
      return id.substring(0, 12) + " " + Escapes.printable(subject);
    }
  }

  /**
   * One change of the row.
   *
   * @param suspects the guilty commit; or several, if those before it do not build
   * @param confirmed whether luck cannot explain the counts that follow
   * @param shown how many of the {@code runs} at the first suspect had a new row
   * @param runsBefore how many runs before the suspects had none
   */
  public record Change(
      Move move, List<Commit> suspects, boolean confirmed, int shown, int runs, int runsBefore) {
    public boolean found() {
      return confirmed && suspects.size() == 1;
    }
  }

  /** What came of it. */
  public record Report(Change first, List<Change> further, List<Commit> skipped) {}

  private final Project project;
  private final Request request;
  private final Context context;
  private final Consumer<String> say;
  private final Selection selection;
  private final WorkFolder work;
  private final Path checkout;
  private final Git clone;
  private final Map<String, Rows> rows = new HashMap<>();
  private final Set<String> skipped = new LinkedHashSet<>();
  private String lastFailure = "";
  private String built = "";

  /** The row to follow. A case that a run reports is known once one has. */
  private Optional<SpecId> followed = Optional.empty();

  private Bisect(
      Project project, Request request, Context context, Consumer<String> say, WorkFolder work) {
    this.project = project;
    this.request = request;
    this.context = context;
    this.say = say;
    this.work = work;
    this.selection = Specs.select(project, List.of(request.spec()), context);
    selection.requireOne(request.spec());
    this.checkout =
        Git.checkoutAround(project.config().file().folder())
            .orElseThrow(
                () ->
                    new Fault(
                        project.config().file().name()
                            + " is not in a git checkout; bisect needs the config inside the interpreter's repository"));
    this.clone = Git.apart(context.caller(), work.place("clone"));
  }

  /** Bisects, and tells {@code say} of each revision that it tries. */
  public static Report run(
      Project project, Request request, Context context, Consumer<String> say) {
    try (WorkFolder work = context.openWorkFolder()) {
      return new Bisect(project, request, context, say, work).bisect();
    }
  }

  private Report bisect() {
    Project there = relocated();
    Git own = new Git(context.caller(), checkout);
    String good = own.commit(request.good());
    String bad = own.commit(request.bad());
    if (good.equals(bad) || !own.output("rev-list", "-1", good, "--not", bad).isEmpty()) {
      throw new Fault(
          "--good must be an ancestor of --bad; swap them if the row moved for the better"
              + (own.isShallow()
                  ? ", or fetch the commits between them with `git fetch --unshallow`"
                  : ""));
    }

    Search.Revisions revisions = (commit, enough) -> rowsAt(commit, there, enough);
    requireBuilds("--good", revisions.at(good, seen -> seen.runs() >= request.repeat()));
    List<Search.Step> steps = new Search(own, revisions, good, bad, request.repeat()).steps();
    requireBuilds("--bad", rows.getOrDefault(bad, Rows.NONE));
    SpecId spec = followed.orElseGet(() -> selection.asked(request.spec(), List.of()));
    if (steps.isEmpty()) {
      throw unmoved(requireNonNull(rows.get(good)), requireNonNull(rows.get(bad)));
    }
    List<Change> changes =
        steps.stream()
            .map(
                step ->
                    new Change(
                        new Move(spec, Optional.of(step.before()), Optional.of(step.after())),
                        commits(step.suspects()),
                        step.confirmed(),
                        step.shown(),
                        step.runs(),
                        step.runsBefore()))
            .toList();
    return new Report(changes.get(0), changes.subList(1, changes.size()), commits(skipped));
  }

  private static Fault unmoved(Rows good, Rows bad) {
    return new Fault(
        good.all().stream().distinct().count() == 1
            ? "the row is "
                + good.commonest()
                + " at both ends; choose revisions between which it moved, or raise --repeat if it fails rarely"
            : "cannot tell: the row varies at --good, where it is "
                + good
                + ", and --bad has no other: "
                + bad
                + "; choose a --good at which it is steady");
  }

  private List<Commit> commits(Collection<String> ids) {
    return ids.stream()
        .map(id -> new Commit(id, clone.output("log", "-1", "--format=%s", id).strip()))
        .toList();
  }

  private void requireBuilds(String flag, Rows seen) {
    if (seen.runs() == 0) {
      throw new Fault(
          flag
              + " does not build; choose a revision that does, or check subject.build"
              + lastFailure);
    }
  }

  /** Runs the spec at a commit until it has enough runs. It has none if it does not build. */
  private Rows rowsAt(String commit, Project there, Predicate<Rows> enough) {
    Rows seen = rows.getOrDefault(commit, Rows.NONE);
    if (enough.test(seen) || skipped.contains(commit)) {
      return seen;
    }
    if (!commit.equals(built)) {
      String missing =
          ScratchClone.of(new Git(context.caller(), checkout), clone.folder())
              .checkOut(commit, !request.incremental());
      built = commit;
      if (!builds(there)) {
        skipped.add(commit);
        lastFailure += missing;
        say.accept(commits(List.of(commit)).get(0) + ": does not build" + missing);
        return seen;
      }
    }
    Context quiet =
        new Context(
            context.caller(),
            context.interrupt(),
            rows.isEmpty() ? context.warn() : warning -> {},
            context.progress(),
            context.workers());
    try (Workspace workspace = new Workspace(quiet)) {
      List<Testbed> testbeds = workspace.prepareOne(List.of(there), request.spec());
      Engine engine = workspace.engine().withWorkers(1);
      Result run = engine.runOne(testbeds).get(0);
      seen = seen.plus(new Rows(List.of(rowOf(run))));
      while (!enough.test(seen)) {
        seen = seen.plus(new Rows(List.of(rowOf(engine.resultsOf(List.of(run.job())).get(0)))));
      }
    }
    rows.put(commit, seen);
    say.accept(commits(List.of(commit)).get(0) + ": " + seen);
    return seen;
  }

  private Judgement rowOf(Result result) {
    if (followed.isEmpty()
        && (selection.named().reported().isEmpty()
            || result.cases().keySet().stream()
                .map(result.spec()::withCase)
                .anyMatch(selection.named().rows()))) {
      followed = Optional.of(selection.asked(request.spec(), result.cases().keySet()));
    }
    return result.unmasked(followed.orElse(result.spec().withCase("\0")));
  }

  private boolean builds(Project there) {
    Interpreter subject = there.config().subject();
    Optional<String> failure =
        subject
            .build()
            .flatMap(
                build ->
                    Builds.run(
                        work,
                        build.words(),
                        inClone(project.config().file().folder()),
                        context.caller(),
                        context.interrupt()));
    if (failure.isEmpty()
        && subject.steps().stream()
            .map(step -> step.command().program())
            .anyMatch(
                program -> program.startsWith("/") && !Files.isExecutable(OsText.path(program)))) {
      failure = Optional.of("\n  there is no program after the build");
    }
    failure.ifPresent(why -> lastFailure = why);
    return failure.isEmpty();
  }

  private Path inClone(Path path) {
    return path.startsWith(checkout) ? clone.folder().resolve(checkout.relativize(path)) : path;
  }

  /** The project, with each of the subject's paths into the checkout leading into the clone. */
  private Project relocated() {
    SweepConfig config = project.config();
    Interpreter subject = config.subject();
    UnaryOperator<String> move =
        text ->
            text.replace(OsText.of(checkout) + "/", OsText.of(clone.folder()) + "/")
                .replace(Placeholders.CONFIG, OsText.of(inClone(config.file().folder())));
    UnaryOperator<CommandWords> moveCommand =
        command -> {
          List<String> words = new ArrayList<>(command.words().stream().map(move).toList());
          if (command.program().contains("/") && !Placeholders.variesByRun(command.program())) {
            words.set(0, OsText.of(inClone(config.file().resolve(command.program()))));
          }
          return new CommandWords(words, command.place());
        };
    SortedMap<String, String> env = new TreeMap<>(config.environment().set());
    env.putAll(subject.env());
    env.replaceAll((name, value) -> move.apply(value));
    List<Interpreter.Step> steps =
        subject.steps().stream()
            .map(step -> new Interpreter.Step(step.name(), moveCommand.apply(step.command())))
            .toList();
    if (!(steps + " " + env).contains(OsText.of(clone.folder()))) {
      throw new Fault(
          subject.last().command().place()
              + ": it names nothing in the checkout, so every revision would run the same thing; give the interpreter's path");
    }
    return project.withSubject(
        new Interpreter(
            subject.name(),
            steps,
            Optional.empty(),
            env,
            subject.version(),
            subject.inputs(),
            subject.build().map(moveCommand),
            List.of(),
            false));
  }
}
