package dev.specsweep.classifier;

import static java.util.stream.Collectors.joining;

import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.classifier.text.Lines;
import java.util.stream.Stream;

/** A few lines of a run's output, to go below a message. */
public final class Excerpt {
  private static final int LINES = 12;
  private static final int WIDTH = 400;

  private Excerpt() {}

  public static String first(Transcript run) {
    return indent(lines(run).limit(LINES));
  }

  public static String last(Transcript run) {
    return indent(lines(run).skip(Math.max(0, lines(run).count() - LINES)));
  }

  private static Stream<String> lines(Transcript run) {
    return Stream.of(run.stdout(), run.stderr()).flatMap(Lines::of).filter(line -> !line.isBlank());
  }

  private static String indent(Stream<String> lines) {
    return lines
        .map(line -> "\n  | " + Escapes.printable(Escapes.clip(line, WIDTH)))
        .collect(joining());
  }
}
