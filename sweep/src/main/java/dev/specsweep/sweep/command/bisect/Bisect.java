package dev.specsweep.sweep.command.bisect;

import static java.util.Objects.requireNonNull;

import dev.specsweep.classifier.Judgement;
import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.gates.git.Builds;
import dev.specsweep.gates.git.Git;
import dev.specsweep.gates.git.ScratchClone;
import dev.specsweep.limits.Fault;
import dev.specsweep.limits.WorkFolder;
import dev.specsweep.limits.os.OsText;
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
import java.util.function.UnaryOperator;

/**
 * {@code bisect}: finds the commit at which a spec's row moved. It works in a clone that borrows
 * the repository's objects, so not even git's own files in the user's checkout change. Only the
 * subject comes from each revision; the config and the suite are today's.
 */
public final class Bisect {
  /**
   * What to bisect.
   *
   * @param incremental whether to keep build products from one revision to the next
   */
  public record Request(String spec, String good, String bad, boolean incremental) {}

  /** A commit, and the first line of its message. */
  public record Commit(String id, String subject) {
    @Override
    public String toString() {
      return id.substring(0, 12) + " " + Escapes.printable(subject);
    }
  }

  /**
   * What came of it.
   *
   * @param suspects the guilty commit; or several, if those before it do not build
   */
  public record Report(Move move, List<Commit> suspects, List<Commit> skipped) {
    public boolean found() {
      return suspects.size() == 1;
    }
  }

  private final Project project;
  private final Request request;
  private final Context context;
  private final Consumer<String> say;
  private final Selection selection;
  private final WorkFolder work;
  private final Path checkout;
  private final Git clone;
  private final Map<String, Judgement> rows = new HashMap<>();
  private final Set<String> skipped = new LinkedHashSet<>();
  private String lastFailure = "";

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

    Judgement before = end("--good", good, there);
    Judgement after = end("--bad", bad, there);
    SpecId spec = followed.orElseGet(() -> selection.asked(request.spec(), List.of()));
    if (before.equals(after)) {
      throw new Fault(
          "the row is " + before + " at both ends; choose revisions between which it moved");
    }
    clone.output("bisect", "start", "--no-checkout", bad, good);
    List<String> suspects = suspects();
    while (!skipped.containsAll(suspects.subList(1, suspects.size()))) {
      String next = clone.commit("BISECT_HEAD");
      String mark =
          rowAt(next, there).map(row -> row.equals(before) ? "good" : "bad").orElse("skip");
      clone.attempt("bisect", mark, next); // It fails when only skipped commits are left.
      suspects = suspects();
    }
    return new Report(
        new Move(spec, Optional.of(before), Optional.of(requireNonNull(rows.get(suspects.get(0))))),
        commits(suspects),
        commits(skipped));
  }

  /**
   * The earliest commit that is known to be bad, and those before it that are not known to be good.
   */
  private List<String> suspects() {
    return clone
        .output("rev-list", "--topo-order", "refs/bisect/bad", "--not", "--glob=refs/bisect/good-*")
        .lines()
        .toList();
  }

  private List<Commit> commits(Collection<String> ids) {
    return ids.stream()
        .map(id -> new Commit(id, clone.output("log", "-1", "--format=%s", id).strip()))
        .toList();
  }

  private Judgement end(String flag, String commit, Project there) {
    return rowAt(commit, there)
        .orElseThrow(
            () ->
                new Fault(
                    flag
                        + " does not build; choose a revision that does, or check subject.build"
                        + lastFailure));
  }

  /** Empty if the revision does not build. */
  private Optional<Judgement> rowAt(String commit, Project there) {
    ScratchClone.of(new Git(context.caller(), checkout), clone.folder())
        .checkOut(commit, !request.incremental());
    Optional<Judgement> row = Optional.empty();
    if (builds(there)) {
      Context quiet =
          new Context(
              context.caller(),
              context.interrupt(),
              rows.isEmpty() ? context.warn() : warning -> {},
              context.progress());
      try (Workspace workspace = new Workspace(quiet)) {
        List<Testbed> testbeds = workspace.prepareOne(List.of(there), request.spec());
        row = Optional.of(rowOf(workspace.engine(1).runOne(testbeds).get(0)));
      }
    }
    row.ifPresentOrElse(it -> rows.put(commit, it), () -> skipped.add(commit));
    say.accept(
        commits(List.of(commit)).get(0)
            + ": "
            + row.map(Judgement::inFull).orElse("does not build"));
    return row;
  }

  private Judgement rowOf(Result result) {
    if (followed.isEmpty()
        && (selection.named().reported().isEmpty()
            || result.cases().keySet().stream()
                .map(result.spec()::withCase)
                .anyMatch(selection.named().rows()))) {
      followed = Optional.of(selection.asked(request.spec(), result.cases().keySet()));
    }
    return result.rowOf(followed.orElse(result.spec().withCase("\0")));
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
            env,
            subject.version(),
            subject.inputs(),
            subject.build().map(moveCommand),
            List.of()));
  }
}
