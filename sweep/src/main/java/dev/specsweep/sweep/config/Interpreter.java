package dev.specsweep.sweep.config;

import dev.specsweep.classifier.cause.Cause;
import dev.specsweep.record.log.Measurement;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A program that runs specs: the {@code [subject]} or {@code [reference]} table.
 *
 * @param name what logs, summaries and messages call it
 * @param batch a command that runs several specs
 * @param sources what {@code build} makes it from. With any, it is built before it runs
 * @param instrumented whether its runs leave counters of coverage in their temporary folders
 */
public record Interpreter(
    String name,
    List<Step> steps,
    Optional<CommandWords> batch,
    SortedMap<String, String> env,
    Optional<CommandWords> version,
    List<Path> inputs,
    Optional<CommandWords> build,
    List<SourceGlob> sources,
    boolean instrumented) {
  public static final String SUBJECT = Measurement.SUBJECT;
  public static final String REFERENCE = Measurement.REFERENCE;

  /**
   * One of the commands that run a spec, one after the other. An interpreter's only command has no
   * name.
   */
  public record Step(String name, CommandWords command) {}

  /** A command that is no interpreter, such as the setup, in the form of one. */
  public static Interpreter of(String name, CommandWords command, List<Path> inputs) {
    return new Interpreter(
        name,
        List.of(new Step("", command)),
        Optional.empty(),
        new TreeMap<>(),
        Optional.empty(),
        inputs,
        Optional.empty(),
        List.of(),
        false);
  }

  /**
   * This interpreter as an instrumented build, with the variables that say where its counters go.
   */
  public Interpreter countingBy(Map<String, String> variables) {
    SortedMap<String, String> all = new TreeMap<>(env);
    all.putAll(variables);
    return new Interpreter(name, steps, batch, all, version, inputs, build, sources, true);
  }

  /** This interpreter, with a spec's own commands as its steps. */
  public Interpreter running(List<String> lines, CommandWords shell) {
    List<Step> own =
        IntStream.range(0, lines.size())
            .mapToObj(i -> new Step(Cause.RUN_LINE + (i + 1), shell))
            .toList();
    return lines.isEmpty()
        ? this
        : new Interpreter(name, own, batch, env, version, inputs, build, sources, instrumented);
  }

  /** The step whose output and status are the answer. */
  public Step last() {
    return steps.get(steps.size() - 1);
  }

  /**
   * Gives back the name of one of its steps.
   *
   * @throws IllegalArgumentException with a message for the user, if it has none of that name
   */
  String requireStep(String step) {
    List<String> names = steps.stream().map(Step::name).filter(it -> !it.isEmpty()).toList();
    if (!names.contains(step)) {
      throw new IllegalArgumentException(
          "the subject has no step \""
              + step
              + "\"; "
              + (names.isEmpty()
                  ? "give it steps, or name none"
                  : "name one of " + String.join(", ", names)));
    }
    return step;
  }

  /** Those of its steps, and then that of its batches. */
  public List<CommandWords> commands() {
    return Stream.concat(steps.stream().map(Step::command), batch.stream()).toList();
  }

  public List<String> words() {
    return steps.stream().flatMap(step -> step.command().words().stream()).toList();
  }

  public boolean isReference() {
    return name.equals(REFERENCE);
  }
}
