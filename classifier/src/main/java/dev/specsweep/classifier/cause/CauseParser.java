package dev.specsweep.classifier.cause;

import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a cause's text. Any text gives a cause, which is written as that same text. */
public final class CauseParser {
  /** Compiled when the first row that is not a match is read. */
  private static final class Forms {
    static final String QUOTE = "(?:nothing|\"(.*)\"( \\(no newline\\))?)";
    // Before a message, a word with capitals is more likely the error's name.
    static final Pattern LEADING_SCENARIO =
        form(
            "([a-z]+|"
                + Cause.SCENARIO
                + "(?=: (?:(?:stdout|stderr|exit|"
                + Channel.FILE
                + "), |cases$))): (.*)");
    static final Pattern TRAILING_SCENARIO =
        form("([^:]*) \\((" + Cause.SCENARIO + ")\\)((?::.*)?)");
    static final Pattern LEADING_STEP = form("step (" + Cause.STEP_NAME + "): (.*)");
    static final Pattern TRAILING_STEP =
        form("([^:]*) in step (" + Cause.STEP_NAME + ")((?::.*)?)");
    static final Pattern OUTPUT =
        form(
            "(stdout|stderr|"
                + Channel.FILE
                + "), (\\d{1,9}) lines?: (?:got (.*)|differs from its sidecar only by (.*))");
    static final Pattern QUOTES = form(QUOTE + ", want " + QUOTE);
    static final Pattern STATUS = form("exit, got (\\d{1,9}), want (\\d{1,9})(?:: (.+))?");
    static final Pattern REFERENCE =
        form(
            "reference (SIG\\w+|aborted|aborted without the finished line|tested nothing|fails too|cpu|wall|memory|output|scratch|processes|killed)");
    static final Pattern LACKS = form("the host lacks (.+)");

    private static Pattern form(String pattern) {
      return Pattern.compile(pattern, Pattern.DOTALL);
    }
  }

  private CauseParser() {}

  public static Cause parse(Verdict verdict, String text) {
    if (text.isEmpty()) {
      return Cause.NONE;
    }
    Cause cause = verdict == Verdict.DIFF ? difference(text) : other(verdict, text);
    // A person may have spelt it otherwise, as in "2 line".
    return cause.text().equals(text) ? cause : Cause.of(new Reason.Stated(text));
  }

  private static Cause difference(String text) {
    Matcher step = Forms.LEADING_STEP.matcher(text);
    return step.matches() ? withinStep(step.group(2)).inStep(step.group(1)) : withinStep(text);
  }

  private static Cause withinStep(String text) {
    Matcher named = Forms.LEADING_SCENARIO.matcher(text);
    return named.matches()
        ? new Cause(named.group(1), wrong(named.group(2)))
        : Cause.of(wrong(text));
  }

  private static Reason wrong(String text) {
    Matcher output = Forms.OUTPUT.matcher(text);
    if (output.matches()) {
      Channel channel = Channel.parse(output.group(1));
      int lines = Integer.parseInt(output.group(2));
      if (output.group(4) != null) {
        return new Reason.SidecarForm(channel, lines, output.group(4));
      }
      Matcher quotes = Forms.QUOTES.matcher(output.group(3));
      return quotes.matches()
          ? new Reason.Output(channel, lines, quote(quotes, 1), quote(quotes, 3))
          : new Reason.CutOutput(channel, lines, output.group(3));
    }
    Matcher status = Forms.STATUS.matcher(text);
    return status.matches()
        ? new Reason.Status(
            Integer.parseInt(status.group(1)),
            Integer.parseInt(status.group(2)),
            Objects.requireNonNullElse(status.group(3), ""))
        : new Reason.Failed(text);
  }

  private static Reason.Quote quote(Matcher quotes, int group) {
    return quotes.group(group) == null
        ? Reason.Quote.NOTHING
        : new Reason.Quote(
            quotes.group(group),
            quotes.group(group + 1) == null
                ? Reason.Quote.Form.LINE
                : Reason.Quote.Form.NO_NEWLINE);
  }

  /** A reason that a person stated may end in brackets of its own. */
  private static Cause other(Verdict verdict, String text) {
    Matcher step = Forms.TRAILING_STEP.matcher(text);
    if (step.matches()) {
      Cause cause = inScenario(verdict, step.group(1) + step.group(3));
      if (!(cause.reason() instanceof Reason.Stated)) {
        return cause.inStep(step.group(2));
      }
    }
    return inScenario(verdict, text);
  }

  private static Cause inScenario(Verdict verdict, String text) {
    Matcher named = Forms.TRAILING_SCENARIO.matcher(text);
    if (named.matches()) {
      Reason reason = ending(verdict, named.group(1) + named.group(3));
      if (!(reason instanceof Reason.Stated)) {
        return new Cause(named.group(2), reason);
      }
    }
    return Cause.of(ending(verdict, text));
  }

  private static Reason ending(Verdict verdict, String text) {
    if (verdict == Verdict.CRASH) {
      String[] parts = text.split(": ", 2);
      return new Reason.Aborted(parts[0], parts.length == 2 ? parts[1] : "");
    }
    Matcher reference = Forms.REFERENCE.matcher(text);
    if (reference.matches()) {
      return new Reason.Reference(reference.group(1));
    }
    if (verdict != Verdict.SKIP) {
      return new Reason.Stopped(text);
    }
    Matcher lacks = Forms.LACKS.matcher(text);
    return lacks.matches() ? new Reason.Lacks(lacks.group(1)) : new Reason.Stated(text);
  }
}
