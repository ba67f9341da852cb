package dev.specsweep.sweep.testbed.sandbox;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.specsweep.classifier.Transcript;
import dev.specsweep.classifier.cause.Channel;
import dev.specsweep.classifier.error.FatalReport;
import dev.specsweep.limits.Bound;
import dev.specsweep.limits.ByteSize;
import dev.specsweep.limits.Ending;
import dev.specsweep.limits.Fault;
import dev.specsweep.limits.Folders;
import dev.specsweep.limits.HelperLost;
import dev.specsweep.limits.Invocation;
import dev.specsweep.limits.Outcome;
import dev.specsweep.limits.Runner;
import dev.specsweep.limits.Supervisor;
import dev.specsweep.limits.Usage;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.limits.os.Signals;
import dev.specsweep.sweep.config.Interpreter;
import dev.specsweep.sweep.config.Placeholders;
import dev.specsweep.sweep.testbed.tree.SharedTree;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * One run of one interpreter, step after step. Its output stays where it was captured until it is
 * read.
 */
public final class CapturedRun implements Supervisor, AutoCloseable {
  /** What is kept of output that is never compared. */
  private static final int EXCERPT = 64 << 10;

  private static final long MOST_LEFT = 128 << 20;

  /**
   * How one step ended. An interpreter's only command has no name.
   *
   * @param warnings the start of its stderr, if another step followed
   * @param left the files in its temporary folder, if it is the last step of an instrumented build
   */
  public record Step(String name, Outcome outcome, String warnings, Map<String, byte[]> left) {
    public Step(String name, Outcome outcome, String warnings) {
      this(name, outcome, warnings, Map.of());
    }
  }

  private final Request request;
  private final Sandbox sandbox;
  private final long start;
  private final List<Step> steps = new ArrayList<>();
  private Capture stdout = new Capture();
  private Capture stderr = new Capture();
  private Optional<Transcript> kept = Optional.empty();
  private Map<String, byte[]> left = Map.of();
  private final Map<Channel, String> files = new HashMap<>();
  private boolean filesAreTooLarge;
  private boolean goesOn;
  private boolean crowding;
  private boolean wrote;
  private boolean unstarted;

  private CapturedRun(Request request, Sandbox sandbox) {
    this.request = request;
    this.sandbox = sandbox;
    this.start = sandbox.runner.nextStart();
  }

  /** Runs an interpreter's steps until one fails. */
  static CapturedRun of(Request request, Sandbox sandbox) {
    CapturedRun execution = new CapturedRun(request, sandbox);
    try {
      execution.run();
      return execution;
    } catch (RuntimeException e) {
      execution.close();
      throw e;
    }
  }

  /** One step, as a runner takes it. */
  static Runner.Command command(Request request, int step, Sandbox sandbox) {
    Map<String, byte[]> files = new HashMap<>();
    if (step == 0 && sandbox.alone.filter(tree -> tree.overwrite(request.files())).isEmpty()) {
      request
          .files()
          .forEach((name, content) -> files.put(sandbox.places().suite() + "/" + name, content));
    }
    return new Runner.Command(request.steps().get(step), request.by().isReference(), files);
  }

  private void run() {
    request.staged().forEach(sandbox.runner::stage);
    for (Interpreter.Step step : request.by().steps()) {
      close();
      stdout = new Capture(sandbox.owner.spill);
      stderr = new Capture(sandbox.owner.spill);
      goesOn = false;
      Outcome outcome = run(step, command(request, steps.size(), sandbox));
      if (filesAreTooLarge && outcome.ending() instanceof Ending.Status status) {
        outcome = new Outcome(new Ending.Exceeded(Bound.OUTPUT, status), outcome.usage());
      }
      steps.add(new Step(step.name(), outcome, goesOn ? stderr.text(EXCERPT) : "", left));
      if (!goesOn || outcome.ending() instanceof Ending.Exceeded) {
        return;
      }
      if (step.name().equals(request.keptStep())) {
        kept = Optional.of(new Transcript(outcome.ending(), stdout.text(), stderr.text()));
      }
    }
  }

  private Outcome run(Interpreter.Step step, Runner.Command command) {
    try {
      return sandbox.runner.run(command, request.bounds(), stdout, stderr, this);
    } catch (HelperLost e) {
      // A killed run is repeated alone. If the helper dies again, the spec is killing it.
      return new Outcome(new Ending.Signalled(Signals.KILL), Usage.NONE);
    } catch (Runner.CannotStart e) {
      if (steps.isEmpty()
          || !e.isTheProgramsFault
          || !Placeholders.variesByRun(step.command().program())) {
        throw e;
      }
      return notMade(command.invocation());
    } finally {
      if (crowding) {
        crowding = false;
        sandbox.owner.shortage().end();
      }
    }
  }

  /**
   * A step that succeeds and leaves no program for the next is the interpreter's failure. A shell
   * would say 127.
   */
  private Outcome notMade(Invocation invocation) {
    unstarted = true;
    try {
      stderr.write(
          OsText.encode(
              "error: the steps before left no program that starts at "
                  + invocation.program()
                  + "\n"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return new Outcome(new Ending.Exited(127), Usage.NONE);
  }

  @Override
  public boolean hasNextStep(Ending.Status status) {
    goesOn =
        steps.size() + 1 < request.steps().size()
            && status.equals(new Ending.Exited(0))
            && !(request.stopsAtReport() && FatalReport.in(stderr.text(1 << 20)).isPresent());
    return goesOn;
  }

  @Override
  public void beforeClearing(Supplier<Path> tmp) {
    if (request.by().instrumented()) {
      left = Folders.contents(tmp.get(), MOST_LEFT);
    }
    long room = request.bounds().output().bytes() - size();
    for (Channel channel : request.written()) {
      Path file = tmp.get().resolve(channel.fileName());
      try {
        if (Files.isRegularFile(file, NOFOLLOW_LINKS) && Files.isReadable(file)) {
          room -= Files.size(file);
          filesAreTooLarge = room < 0;

          files.put(channel, filesAreTooLarge ? "" : OsText.decode(Files.readAllBytes(file)));
        }
      } catch (IOException e) {
        throw Fault.io("read", file, e);
      }
    }
  }

  /** Each step that ran. */
  public List<Step> steps() {
    return steps;
  }

  /** When it began, by {@code System.nanoTime}. */
  public long startNanos() {
    return start;
  }

  public Ending ending() {
    return steps.get(steps.size() - 1).outcome().ending();
  }

  /** The bytes of its output. */
  public long size() {
    return stdout.size() + stderr.size();
  }

  /** Whether it is known to have written to a tree that is no private view. */
  public boolean wroteToTree() {
    return wrote;
  }

  /** Reads the output, or only its start, with the run's own paths replaced by their names. */
  public Transcript read(boolean whole) {
    int most = whole ? Integer.MAX_VALUE : EXCERPT;
    boolean isShellsDeath =
        ending() instanceof Ending.Signalled && request.staged().containsKey(RunLines.PRELUDE);
    String failed =
        unstarted || steps.size() < request.steps().size()
            ? steps.get(steps.size() - 1).name()
            : "";
    return new Transcript(ending(), stdout.text(most), stderr.text(most), failed, kept, files)
        .map(
            text ->
                sandbox.places().hide(isShellsDeath ? RunLines.withoutDeathNotice(text) : text));
  }

  @Override
  public void crowding() {
    crowding = true;
    sandbox.owner.shortage().begin();
  }

  @Override
  public void takesAPort() {
    sandbox.takesAPort();
  }

  @Override
  public boolean cancelled() {
    return sandbox.stopping.getAsBoolean()
        || sandbox.withOthers.filter(SharedTree::isKnownWritten).isPresent();
  }

  @Override
  public long writtenElsewhere() {
    return sandbox.alone.map(SharedTree::writtenSoFar).orElse(ByteSize.ZERO).bytes();
  }

  @Override
  public long clearElsewhere() {
    Optional<SharedTree> written = sandbox.alone.filter(SharedTree::isWritten);
    wrote |= written.isPresent();
    return written.map(SharedTree::restore).orElse(ByteSize.ZERO).bytes();
  }

  @Override
  public void close() {
    stdout.close();
    stderr.close();
  }
}
