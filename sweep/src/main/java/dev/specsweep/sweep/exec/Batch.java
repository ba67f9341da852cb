package dev.specsweep.sweep.exec;

import dev.specsweep.classifier.Judgement;
import dev.specsweep.classifier.Transcript;
import dev.specsweep.classifier.cause.Verdict;
import dev.specsweep.limits.Bound;
import dev.specsweep.limits.Bounds;
import dev.specsweep.limits.ByteSize;
import dev.specsweep.limits.Ending;
import dev.specsweep.limits.Fault;
import dev.specsweep.limits.Invocation;
import dev.specsweep.limits.Outcome;
import dev.specsweep.limits.Usage;
import dev.specsweep.sweep.cache.CachedRun;
import dev.specsweep.sweep.config.CommandWords;
import dev.specsweep.sweep.config.Interpreter;
import dev.specsweep.sweep.config.Placeholders;
import dev.specsweep.sweep.config.SpecSettings;
import dev.specsweep.sweep.format.Format;
import dev.specsweep.sweep.format.Launch;
import dev.specsweep.sweep.format.Scenario;
import dev.specsweep.sweep.spec.SplitCase;
import dev.specsweep.sweep.testbed.Testbed;
import dev.specsweep.sweep.testbed.sandbox.CapturedRun;
import dev.specsweep.sweep.testbed.sandbox.Request;
import dev.specsweep.sweep.testbed.sandbox.Sandbox;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Runs several jobs of one subject with one start of each interpreter, and cuts the output at the
 * marks.
 */
public final class Batch {
  /** It is held in memory, by each worker. */
  private static final long MOST_OUTPUT = 8 << 20;

  /** One scenario of a job, as a batch and as a run alone would be asked for it. */
  private record Item(int job, String key, String word, Request alone) {}

  /**
   * What came of it.
   *
   * @param answered the first of the jobs, with their answers
   * @param unfit how many of those after them must run alone. The rest can go into another batch
   */
  public record Answers(List<Job> answered, int unfit) {}

  private final List<Job> jobs;
  private final Testbed testbed;
  private final Sandbox sandbox;
  private final List<List<Job.Part>> scenarios = new ArrayList<>();
  private final List<Map<String, CachedRun>> answers = new ArrayList<>();
  private int count;
  private int unfit;

  private Batch(List<Job> jobs, Sandbox sandbox) {
    this.jobs = jobs;
    this.testbed = jobs.get(0).testbed();
    this.sandbox = sandbox;
    this.count = jobs.size();
  }

  /** Whether a job's row and settings let it be in a batch. */
  public static boolean admits(Job job) {
    ShortCuts shortCuts = job.shortCuts();
    if (shortCuts.batches().isEmpty()) {
      return false;
    }
    Judgement row = shortCuts.recorded().get(job.id());
    SpecSettings settings = job.settings();
    return row != null
        && (row.isMatch() || row.verdict() == Verdict.DIFF || row.verdict() == Verdict.SKIP)
        && !job.id().isCase()
        && job.input().equals(SplitCase.Input.NONE)
        && settings.isPlain()
        && settings.flaky().isEmpty()
        && !settings.exclusive()
        && settings
            .bounds()
            .equals(job.testbed().project().scaled(job.testbed().config().limits()));
  }

  static String key(Interpreter by, Job.Part part) {
    return by.name() + " " + part.name();
  }

  /** The subject goes first, as it is the likelier to end its batch early. */
  public static Answers run(List<Job> jobs, Sandbox sandbox) {
    Batch batch = new Batch(jobs, sandbox);
    batch.run(batch.testbed.config().subject());
    batch.testbed.project().reference().ifPresent(batch::run);
    List<Job> answered = new ArrayList<>();
    for (int i = 0; i < batch.count; i++) {
      Job job = jobs.get(i);
      answered.add(
          i < batch.answers.size() ? job.using(job.shortCuts().with(batch.answers.get(i))) : job);
    }
    return new Answers(answered, batch.unfit);
  }

  private void run(Interpreter side) {
    Optional<CommandWords> command = testbed.project().format().batchOf(side);
    BatchHealth health = jobs.get(0).shortCuts().batches().orElseThrow();
    if (health.isGivenUp()) {
      endAt(0, jobs.size());
    }
    List<Item> items = command.isEmpty() ? List.of() : itemsFor(side);
    if (items.isEmpty()) {
      return;
    }
    String mark =
        "mark" + Long.toHexString(ThreadLocalRandom.current().nextLong() | Long.MIN_VALUE) + ":";
    try (CapturedRun made = sandbox.run(request(side, command.orElseThrow(), items, mark))) {
      Transcript all = made.read(true);
      List<Transcript> each = cut(all, mark, items.size());
      health.note(command.get().place(), all, each.size());
      // Only time is watched closely enough to tell which spec passed a bound.
      if (all.ending() instanceof Ending.Exceeded over
          && over.bound() != Bound.CPU
          && over.bound() != Bound.WALL) {
        endAt(0, count);
      } else if (each.size() < items.size()) {
        endAt(items.get(each.size()).job, 1);
      }
      Usage share = made.steps().get(0).outcome().usage().sharedBy(Math.max(1, each.size()));
      for (int i = 0; i < each.size(); i++) {
        // From 126 up, a status stands for a crash or a failed start, which only a run alone can
        // name.
        if (each.get(i).ending().status().shellCode() < 126) {
          answers
              .get(items.get(i).job)
              .put(
                  items.get(i).key,
                  new CachedRun(new Outcome(each.get(i).ending(), share), each.get(i)));
        }
      }
    }
  }

  private void endAt(int job, int alone) {
    count = job;
    unfit = alone;
  }

  /** The batch ends before a job that would start in another folder, or with other variables. */
  private List<Item> itemsFor(Interpreter side) {
    List<Item> items = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      Job job = jobs.get(i);
      for (Job.Part part : scenariosOf(i)) {
        Scenario scenario = part.scenario();
        if (!isAskedOf(side, scenario, job)) {
          continue;
        }
        Launch launch = scenario.launch(side);
        Request alone = part.job().request(side, launch, sandbox.places());
        Invocation start = alone.steps().get(0);
        if (launch.inBatch().isEmpty() || !start.input().equals(Invocation.NO_INPUT)) {
          continue;
        }
        if (!items.isEmpty() && !startAlike(start, items.get(0).alone.steps().get(0))) {
          endAt(i, 0);
          return items;
        }
        if (!side.isReference()
            || job.shortCuts()
                .cached(job.id(), ReferenceAnswers.key(job, alone, sandbox.places()))
                .isEmpty()) {
          String suite = sandbox.places().suite();
          String word =
              Placeholders.expand(
                  launch.inBatch().get(),
                  Map.of(
                      Placeholders.SUITE, suite, Placeholders.SPEC, suite + "/" + job.id().file()));
          items.add(new Item(i, key(side, part), word, alone));
        }
      }
    }
    return items;
  }

  private List<Job.Part> scenariosOf(int index) {
    if (index == scenarios.size()) {
      answers.add(new HashMap<>());
      try {
        scenarios.add(jobs.get(index).parts());
      } catch (Fault e) {
        scenarios.add(List.of()); // Its attempt meets that again, and reports it.
      }
    }
    return scenarios.get(index);
  }

  /** Where specs judge themselves, the reference runs for those that fail. */
  private boolean isAskedOf(Interpreter side, Scenario scenario, Job job) {
    return switch (scenario.asks()) {
      case UNKNOWN -> false;
      case REFERENCE_THEN_SUBJECT -> true;
      case SUBJECT ->
          !side.isReference()
              || (testbed.project().format().oracle() == Format.Oracle.ASSERTIONS
                  && !Judgement.MATCH.equals(job.shortCuts().recorded().get(job.id())));
    };
  }

  private static boolean startAlike(Invocation one, Invocation other) {
    return one.folder().equals(other.folder()) && one.environment().equals(other.environment());
  }

  private Request request(Interpreter side, CommandWords command, List<Item> items, String mark) {
    Request first = items.get(0).alone;
    Map<String, byte[]> files = new HashMap<>();
    items.forEach(item -> files.putAll(item.alone.files()));
    Bounds bounds = first.bounds();
    return new Request(
        side,
        List.of(
            testbed
                .commands()
                .forBatch(
                    side,
                    command,
                    items.stream().map(Item::word).toList(),
                    mark,
                    first.steps().get(0),
                    sandbox.places())),
        new Bounds(
            bounds.cpu(),
            bounds.wallRatio(),
            bounds.memory(),
            new ByteSize(Math.min(MOST_OUTPUT, bounds.output().bytes())),
            bounds.scratch(),
            bounds.processes()),
        first.staged(),
        files,
        false,
        "",
        List.of());
  }

  /** The runs that both streams show to have ended, and with the same status. */
  static List<Transcript> cut(Transcript batch, String mark, int most) {
    Pattern end = Pattern.compile(Pattern.quote(mark) + " ?(\\d{1,3})\\r?\\n");
    List<MatchResult> outs = end.matcher(batch.stdout()).results().toList();
    List<MatchResult> errs = end.matcher(batch.stderr()).results().toList();
    List<Transcript> each = new ArrayList<>();
    for (int i = 0;
        i < Math.min(outs.size(), errs.size()) && outs.get(i).group(1).equals(errs.get(i).group(1));
        i++) {
      each.add(
          new Transcript(
              new Ending.Exited(Integer.parseInt(outs.get(i).group(1))),
              part(batch.stdout(), outs, i),
              part(batch.stderr(), errs, i)));
    }
    // With a mark too many, no answer can be told to be whose.
    return each.size() > most ? List.of() : each;
  }

  private static String part(String stream, List<MatchResult> marks, int index) {
    return stream.substring(index == 0 ? 0 : marks.get(index - 1).end(), marks.get(index).start());
  }
}
