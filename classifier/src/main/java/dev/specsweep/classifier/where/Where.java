package dev.specsweep.classifier.where;

import static java.util.stream.Collectors.joining;

import dev.specsweep.classifier.cause.Cause;
import dev.specsweep.classifier.cause.Channel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * All that is wrong with a spec, over its scenarios and streams, as in {@code stdout 2,5-6; exit}.
 */
public record Where(List<Part> parts) {
  public static final Where NONE = new Where(List.of());

  private static final int LONGEST_TEXT = 1 << 20;

  /** What is wrong. Those before EXIT have lines. */
  public enum Aspect {
    STDOUT,
    STDOUT_BY_POSITION,
    STDERR,
    STDERR_BY_POSITION,
    FILE,
    FILE_BY_POSITION,
    /** Its lines are the spec's, at which a diagnostic is missing or unexpected. */
    DIAGNOSTICS,
    EXIT,
    /** The rows of its cases say what is wrong. */
    CASES,
    /** A spec that checks itself failed. */
    FAILS,
    /** A step before the last one failed. */
    STEP,
    /** The subject never reported the case. */
    NOT_RUN,
    /** The scenario's verdict is not DIFF, but this. */
    CRASH,
    SLOW,
    STOPPED,
    SKIP;

    public static Aspect of(Channel channel) {
      return channel.isFile() ? FILE : channel == Channel.STDOUT ? STDOUT : STDERR;
    }

    boolean hasLines() {
      return compareTo(EXIT) < 0;
    }

    boolean isBelowDiff() {
      return isNoAnswer() || this == STEP || this == NOT_RUN;
    }

    boolean isNoAnswer() {
      return this == CRASH || this == SLOW || this == STOPPED;
    }

    Aspect byPosition() {
      return this == FILE
          ? FILE_BY_POSITION
          : this == STDOUT ? STDOUT_BY_POSITION : STDERR_BY_POSITION;
    }

    String label() {
      return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
  }

  /**
   * One thing that is wrong, in a scenario whose name may be empty. Only the aspects of a file have
   * its name.
   */
  public record Part(String scenario, Aspect aspect, String file, WrongLines lines) {
    Part(Channel channel, Aspect aspect, WrongLines lines) {
      this("", aspect, channel.isFile() ? channel.label() : "", lines);
    }

    private Stream<String> inWords() {
      List<String> words =
          switch (aspect) {
            case STDOUT -> lines.inWords("");
            case STDERR -> lines.inWords(" of stderr");
            case FILE -> lines.inWords(" of " + file);
            case STDOUT_BY_POSITION, STDERR_BY_POSITION, FILE_BY_POSITION ->
                List.of("some lines have changed places");
            case DIAGNOSTICS -> List.of("an error is missing or unexpected at line " + lines);
            case EXIT -> List.of("the exit status differs");
            case CASES -> List.of("some cases fail");
            case FAILS -> List.of("it fails");
            case STEP -> List.of("an earlier step fails");
            case NOT_RUN -> List.of("it was not run");
            case CRASH -> List.of("it crashes");
            case SLOW -> List.of("it is too slow");
            case STOPPED -> List.of("it is stopped");
            case SKIP -> List.of("it is skipped");
          };
      return words.stream().map(text -> scenario.isEmpty() ? text : text + " in " + scenario);
    }

    @Override
    public String toString() {
      return (scenario + " " + aspect.label().replace("file", file) + " " + lines).strip();
    }
  }

  /** Compiled when the first WHERE is read. */
  private static final class Form {
    static final Pattern PART =
        Pattern.compile(
            "(?:("
                + Cause.SCENARIO
                + ") )??("
                + Arrays.stream(Aspect.values())
                    .map(aspect -> aspect.label().replace("file", Channel.FILE))
                    .collect(joining("|"))
                + ")(?: (\\d\\S*))?");
  }

  public static Where of(Aspect aspect) {
    return of(aspect, WrongLines.NONE);
  }

  public static Where of(Channel channel, WrongLines lines) {
    return new Where(List.of(new Part(channel, Aspect.of(channel), lines)));
  }

  public static Where of(Aspect aspect, WrongLines lines) {
    return new Where(List.of(new Part("", aspect, "", lines)));
  }

  public static Where of(Channel channel, Alignment alignment) {
    Where aligned = of(channel, alignment.wrong());
    return alignment
        .byPosition()
        .map(
            lines ->
                aligned.plus(
                    new Where(List.of(new Part(channel, Aspect.of(channel).byPosition(), lines)))))
        .orElse(aligned);
  }

  public boolean isEmpty() {
    return parts.isEmpty();
  }

  public boolean has(Aspect aspect) {
    return parts.stream().anyMatch(part -> part.aspect == aspect);
  }

  /** Whether a run failed without getting its first line right, as after a compile error. */
  public boolean failsFromTheStart() {
    return parts.stream()
        .anyMatch(
            part ->
                part.aspect == Aspect.STDOUT
                    && part.lines.lacksTheFirst()
                    && find(part.scenario, Aspect.EXIT).isPresent());
  }

  public Where plus(Where other) {
    return new Where(Stream.concat(parts.stream(), other.parts.stream()).toList());
  }

  public Where in(String scenario) {
    return new Where(
        parts.stream()
            .map(part -> new Part(scenario, part.aspect, part.file, part.lines))
            .toList());
  }

  /** The wrong lines of a stream, in a spec that has one scenario. */
  public WrongLines lines(Channel channel) {
    return find("", Aspect.of(channel)).orElse(WrongLines.NONE);
  }

  /** The written files that are wrong. */
  public List<Channel> files() {
    return parts.stream()
        .filter(part -> part.aspect == Aspect.FILE)
        .map(part -> Channel.parse(part.file))
        .distinct()
        .toList();
  }

  private Optional<WrongLines> find(String scenario, Aspect aspect) {
    return find(scenario, aspect, "");
  }

  private Optional<WrongLines> find(String scenario, Aspect aspect, String file) {
    return parts.stream()
        .filter(
            part ->
                part.scenario.equals(scenario) && part.aspect == aspect && part.file.equals(file))
        .map(Part::lines)
        .findFirst();
  }

  /** Whether it is certain that nothing is worse here than in another. */
  public boolean isWithin(Where other) {
    return parts.stream().allMatch(part -> isWithin(part, other));
  }

  private boolean isWithin(Part part, Where other) {
    if (part.aspect.compareTo(Aspect.FAILS) <= 0
        && other.parts.stream()
            .anyMatch(it -> it.scenario.equals(part.scenario) && it.aspect.isBelowDiff())) {
      return true;
    }
    if (part.aspect.isNoAnswer()) {
      return other.parts.stream()
          .anyMatch(it -> it.scenario.equals(part.scenario) && it.aspect.isNoAnswer());
    }
    Optional<WrongLines> theirs = other.find(part.scenario, part.aspect, part.file);
    if (part.aspect == Aspect.DIAGNOSTICS) {
      return theirs.filter(part.lines::isWithin).isPresent();
    }
    if (part.aspect != Aspect.STDOUT
        && part.aspect != Aspect.STDERR
        && part.aspect != Aspect.FILE) {
      return theirs.isPresent()
          || part.aspect.hasLines(); // Lines by position go with their stream.
    }
    WrongLines ours = withoutUnreached(part, other);
    if (!ours.isWithin(theirs.orElse(WrongLines.NONE))) {
      return false;
    }
    Optional<WrongLines> ourPositions = find(part.scenario, part.aspect.byPosition(), part.file);
    Optional<WrongLines> theirPositions =
        other.find(part.scenario, part.aspect.byPosition(), part.file);
    return (ourPositions.isEmpty() && theirPositions.isEmpty())
        || ourPositions
            .orElseGet(part.lines::withoutExtras)
            .isWithin(theirPositions.orElseGet(theirs.orElse(WrongLines.NONE)::withoutExtras));
  }

  /**
   * A stream's wrong lines, less the extra ones that another run never got to. One that failed with
   * wrong lines at the end of stdout is taken to have died there, and so to have printed an error.
   */
  private WrongLines withoutUnreached(Part part, Where other) {
    Optional<WrongLines.Gap> death =
        other
            .find(part.scenario, Aspect.EXIT)
            .flatMap(exit -> other.find(part.scenario, Aspect.STDOUT))
            .flatMap(WrongLines::lastWrong);
    if (death.isEmpty()) {
      return part.lines;
    }
    return part.aspect == Aspect.STDOUT
        ? part.lines.withoutExtrasAfter(death.get().after())
        : find(part.scenario, Aspect.EXIT).isPresent() ? part.lines.withoutExtras() : part.lines;
  }

  /**
   * Reads what {@link #toString} wrote.
   *
   * @throws IllegalArgumentException saying what is wrong, without quoting the text
   */
  public static Where parse(String text) {
    if (text.isEmpty()) {
      return NONE;
    }
    List<Part> parts = new ArrayList<>();
    for (String piece : text.length() > LONGEST_TEXT ? new String[0] : text.split("; ", -1)) {
      Matcher form = Form.PART.matcher(piece);
      if (form.matches()) {
        String file = form.group(2).startsWith("{") ? form.group(2).split(" ", 2)[0] : "";
        Aspect aspect =
            Aspect.valueOf(
                ((file.isEmpty() ? "" : "file") + form.group(2).substring(file.length()))
                    .toUpperCase(Locale.ROOT)
                    .replace(' ', '_'));
        if (aspect.hasLines() == (form.group(3) != null)) {
          parts.add(
              new Part(
                  Objects.requireNonNullElse(form.group(1), ""),
                  aspect,
                  file,
                  aspect.hasLines() ? linesOf(form.group(3)) : WrongLines.NONE));
        }
      }
    }
    Where where = new Where(parts);
    if (!where.toString().equals(text)) {
      throw unreadable();
    }
    return where;
  }

  private static WrongLines linesOf(String text) {
    try {
      return WrongLines.parse(text);
    } catch (IllegalArgumentException e) {
      throw unreadable();
    }
  }

  private static IllegalArgumentException unreadable() {
    return new IllegalArgumentException(
        "the last field is not a list of places, such as \"stdout 2,5-6; exit\"");
  }

  @Override
  public String toString() {
    return parts.stream().map(Part::toString).collect(joining("; "));
  }

  /** The places for people to read. It is empty where the cause has said it all. */
  public String inWords() {
    if (parts.isEmpty()
        || (parts.size() == 1
            && !parts.get(0).aspect.hasLines()
            && parts.get(0).scenario.isEmpty())) {
      return "";
    }
    List<String> words = parts.stream().flatMap(Part::inWords).toList();
    int last = words.size() - 1;
    return (last == 0 ? "" : String.join(", ", words.subList(0, last)) + ", and ")
        + words.get(last);
  }
}
