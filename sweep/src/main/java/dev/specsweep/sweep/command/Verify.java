package dev.specsweep.sweep.command;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.specsweep.classifier.Judgement;
import dev.specsweep.classifier.cause.Channel;
import dev.specsweep.classifier.cause.Verdict;
import dev.specsweep.limits.Fault;
import dev.specsweep.record.log.KeptOutput;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.sweep.config.Flaky;
import dev.specsweep.sweep.config.Interpreter;
import dev.specsweep.sweep.config.TomlText;
import dev.specsweep.sweep.context.Context;
import dev.specsweep.sweep.exec.Result;
import dev.specsweep.sweep.exec.ShortCuts;
import dev.specsweep.sweep.project.BySubject;
import dev.specsweep.sweep.project.Project;
import dev.specsweep.sweep.results.SubjectSweep;
import dev.specsweep.sweep.results.Summary;
import dev.specsweep.sweep.results.Sweep;
import dev.specsweep.sweep.spec.Selection;
import dev.specsweep.sweep.spec.SpecFilter;
import dev.specsweep.sweep.testbed.Testbed;
import dev.specsweep.sweep.text.Glob;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** {@code verify}: sweeps several times, at different worker counts and in different orders. */
public final class Verify {
  private static final int MOST_ROUNDS = 1000;

  /**
   * One of the rows that a spec got.
   *
   * @param rounds the rounds that gave it, counted from 1
   * @param output what each interpreter, by its name, wrote in the first of them, unless the log
   *     was full
   */
  public record Variant(Judgement judgement, List<Integer> rounds, Map<String, Output> output) {}

  /** The two streams of a run. */
  public record Output(String stdout, String stderr) {
    public String text(Channel channel) {
      return channel == Channel.STDOUT ? stdout : stderr;
    }
  }

  /**
   * What came of a verification.
   *
   * @param unstable the specs that got more than one row
   */
  public record Report(
      String subject, List<Summary> rounds, SortedMap<SpecId, List<Variant>> unstable) {
    /**
     * The config's lines that set the unstable specs aside.
     *
     * @param key {@code flaky} or {@code skip}
     */
    public String overrides(String key) {
      return overrides(spec -> key + " = \"unstable\"\n");
    }

    /** The same with {@code flaky}, for the verdicts that the rounds gave and no others. */
    public String overridesWithOutcomes() {
      return overrides(
          spec ->
              "flaky = \"unstable\"\noutcomes = "
                  + TomlText.list(
                      rounds.stream()
                          .map(
                              round ->
                                  Flaky.outcomeOf(
                                      round.rows().getOrDefault(spec, Result.NOT_REPORTED)))
                          .distinct()
                          .sorted()
                          .map(Verdict::name)
                          .toList())
                  + "\n");
    }

    private String overrides(Function<SpecId, String> keys) {
      return unstable.keySet().stream()
          .map(spec -> canSettleAlone(spec) ? spec : spec.wholeFile())
          .distinct()
          .filter(
              spec ->
                  spec.isCase()
                      || spec.casesIn(unstable).keySet().stream().noneMatch(this::canSettleAlone))
          .map(
              spec ->
                  "[[override]]\nmatch = "
                      + TomlText.string(Glob.quote(spec))
                      + (subject.isEmpty() ? "" : "\nsubjects = " + TomlText.list(List.of(subject)))
                      + "\n"
                      + keys.apply(spec))
          .collect(joining("\n"));
    }

    /** Setting a case aside does not help if a run may end before it, or may not report it. */
    private boolean canSettleAlone(SpecId spec) {
      return spec.isCase()
          && unstable.getOrDefault(spec.wholeFile(), List.of()).stream()
              .allMatch(file -> file.judgement().isMatch() || file.judgement().sumsUpCases())
          && spec.casesIn(unstable).values().stream()
              .flatMap(List::stream)
              .noneMatch(variant -> variant.judgement().equals(Result.NOT_REPORTED));
    }
  }

  private final Testbed testbed;
  private final Map<SpecId, List<Variant>> seen = new HashMap<>();
  private final Selection selection;
  private final List<KeptOutput> outputs = new ArrayList<>();
  private final List<Summary> rounds = new ArrayList<>();

  private Verify(Testbed testbed) {
    this.selection = testbed.selection();
    this.testbed = testbed;
  }

  /** Sweeps so many times at each of the worker counts. */
  public static Map<String, Report> run(
      List<Project> projects,
      SpecFilter filter,
      List<Integer> counts,
      int repeat,
      Context context) {
    long total = (long) counts.size() * repeat;
    if (total < 2 || total > MOST_ROUNDS) {
      throw new Fault(
          "verify compares from 2 to "
              + MOST_ROUNDS
              + " sweeps, not "
              + total
              + "; give --jobs 1,4 or --repeat 2");
    }
    try (Workspace workspace = new Workspace(context)) {
      List<Verify> subjects =
          workspace.prepare(projects, filter).stream().map(Verify::new).toList();
      for (int round = 1; round <= total; round++) {
        int workers = counts.get((round - 1) % counts.size());
        workspace.lap();
        try (Sweep sweep = workspace.sweep("verify", workspace.engine().withWorkers(workers))) {
          round(sweep, subjects, round, "round " + round + " of " + total + ", -j " + workers);
        }
      }
      return BySubject.index(
          subjects.stream()
              .map(one -> new Report(one.testbed.name(), one.rounds, one.unstable()))
              .toList(),
          Report::subject);
    }
  }

  private static void round(Sweep sweep, List<Verify> subjects, int round, String title) {
    for (Verify one : subjects) {
      SubjectSweep share = sweep.add(one.testbed, ShortCuts.NONE, UnaryOperator.identity());
      share.telling(result -> one.note(result, round, share));
      one.outputs.add(share.log().output());
    }
    if (round > 1) {
      sweep.keepOlderLogs();
    }
    sweep.run(
        title,
        List.of(),
        specs -> {
          List<SpecId> order = new ArrayList<>(specs);
          if (round == 2) {
            Collections.reverse(order);
          } else if (round > 2) {
            Collections.shuffle(order, new Random(round));
          }
          return order;
        });
    for (Verify one : subjects) {
      SubjectSweep share = requireNonNull(sweep.all().get(one.testbed.name()));
      Summary summary = share.summary();
      share.log().end(summary.figures());
      one.rounds.add(summary);
    }
  }

  private void note(Result result, int round, SubjectSweep share) {
    AtomicBoolean unseen = new AtomicBoolean();
    result.forEachRow(
        (spec, row) -> {
          List<Variant> variants = seen.computeIfAbsent(spec, absent -> new ArrayList<>(1));
          Optional<Variant> same =
              variants.stream().filter(variant -> variant.judgement().equals(row)).findFirst();
          same.ifPresentOrElse(
              variant -> variant.rounds().add(round),
              () -> variants.add(new Variant(row, new ArrayList<>(List.of(round)), Map.of())));
          unseen.compareAndSet(false, same.isEmpty());
        });
    if (unseen.get() && result.judgement().isMatch()) {
      share.keepOutput(result); // The sweep keeps the others' itself.
    }
  }

  private SortedMap<SpecId, List<Variant>> unstable() {
    selection.requireNamed(seen.keySet(), Set.of());
    SortedMap<SpecId, List<Variant>> unstable = new TreeMap<>();
    seen.forEach(
        (spec, variants) -> {
          List<Integer> without =
              IntStream.rangeClosed(1, outputs.size())
                  .boxed()
                  .filter(
                      round ->
                          variants.stream().noneMatch(variant -> variant.rounds().contains(round)))
                  .toList();
          if (!without.isEmpty()) {
            variants.add(new Variant(Result.NOT_REPORTED, without, Map.of()));
          }

          if (variants.size() > 1 && selection.named().rows().test(spec)) {
            unstable.put(spec, variants);
          }
        });
    // The output is the whole run's, so it stands with the first of that run's rows alone.
    Set<SpecId> shown = new HashSet<>();
    unstable.replaceAll(
        (spec, variants) ->
            shown.add(selection.jobOf(spec))
                ? variants.stream()
                    .map(variant -> withOutput(selection.jobOf(spec), variant))
                    .toList()
                : variants);
    return unstable;
  }

  private Variant withOutput(SpecId spec, Variant variant) {
    KeptOutput kept = outputs.get(variant.rounds().get(0) - 1);
    Map<String, Output> output = new LinkedHashMap<>();
    for (String name :
        kept.has(spec)
            ? List.of(Interpreter.REFERENCE, testbed.config().subject().name())
            : List.<String>of()) {
      output.put(
          name,
          new Output(kept.read(spec, name, Channel.STDOUT), kept.read(spec, name, Channel.STDERR)));
    }
    return new Variant(variant.judgement(), variant.rounds(), output);
  }
}
