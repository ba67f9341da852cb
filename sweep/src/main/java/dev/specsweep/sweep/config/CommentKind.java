package dev.specsweep.sweep.config;

import static java.util.stream.Collectors.joining;

import dev.specsweep.classifier.RequiredEnding;
import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.classifier.text.UserPattern;
import dev.specsweep.record.json.Json;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One {@code [[expect.comment]]}: what a comment looks like, and what it says the run must do. The
 * texts are templates.
 *
 * @param line the one that its {@code diagnostics} are on
 * @param scenarios the only ones that it holds in, if it names any
 * @param want how the run must end, and in which step
 */
public record CommentKind(
    UserPattern pattern,
    Optional<String> stdout,
    List<String> stderr,
    Optional<String> exit,
    boolean exact,
    boolean only,
    List<String> diagnostics,
    String line,
    Optional<String> skip,
    Optional<RequiredEnding> want,
    String scenarios) {
  public static final String LINE = "{line}";

  private static final Pattern TERM = Pattern.compile("[-+]?\\d{1,8}|\\^");

  static CommentKind read(Table table, boolean hasDiagnostics, Interpreter subject) {
    table.only(
        Stream.concat(
                OverrideTables.OF_COMMENTS.stream(),
                Stream.of(
                    "pattern",
                    "stdout",
                    "stderr",
                    "exit",
                    "exact",
                    "only",
                    "diagnostic",
                    "line",
                    "skip",
                    "want",
                    "step"))
            .toList());
    CommentKind kind =
        new CommentKind(
            table
                .parsed("pattern", UserPattern::compile)
                .orElseThrow(() -> table.missing("pattern", "'// expect: (.*)'")),
            table.string("stdout"),
            table.list("stderr", text -> text).orElse(List.of()),
            table.joined(
                "exit",
                text ->
                    text.matches("\\$[1-9]")
                        ? text
                        : ExpectSettings.statuses(text).stream()
                            .map(Object::toString)
                            .collect(joining(" "))),
            table.bool("exact").orElse(false),
            table.bool("only").orElse(false),
            table.list("diagnostic", text -> text).orElse(List.of()),
            table.parsed("line", CommentKind::lineTemplate).orElse(LINE),
            table.string("skip"),
            want(table, subject),
            table.joined(SpecOverride.SCENARIO, text -> text).orElse(""));
    if (Stream.concat(
            Directive.keys(traits -> true).stream(),
            Stream.of("stdout", "stderr", "diagnostic", "step"))
        .noneMatch(table::has)) {
      throw table.bad(
          "pattern",
          "the comment expects nothing; add stdout = \"$1\", or stderr, exit, diagnostic, want or skip");
    }
    if (kind.exact && kind.stderr.isEmpty()) {
      throw table.bad(
          "exact",
          "it is about the comment's stderr, and there is none; add one, or remove this key");
    }
    if (!kind.diagnostics.isEmpty() && !hasDiagnostics) {
      throw table.bad(
          "diagnostic",
          "nothing says how the subject reports one; add [expect.diagnostics] with a pattern");
    }
    if (table.has("line") && kind.diagnostics.isEmpty()) {
      throw table.bad(
          "line",
          "it is about the comment's diagnostic, and there is none; add diagnostic = \"\", or remove this key");
    }
    table.keeping(key -> !key.equals("pattern")).requireGroups("pattern", kind.pattern);
    return kind;
  }

  /** A step before the last is one that must end the run. */
  private static Optional<RequiredEnding> want(Table table, Interpreter subject) {
    Optional<RequiredEnding> want = table.parsed("want", text -> SweepTables.want(text, subject));
    Optional<String> step =
        table
            .parsed("step", subject::requireStep)
            .filter(name -> !name.equals(subject.last().name()));
    if (step.isPresent()
        && want.filter(
                it ->
                    it.kind() != RequiredEnding.Kind.REJECT
                        || !List.of("", step.get()).contains(it.step()))
            .isPresent()) {
      throw table.bad(
          "step",
          "it names the step that must fail, and want says otherwise; remove one of the two");
    }
    return step.map(name -> new RequiredEnding(RequiredEnding.Kind.REJECT, name)).or(() -> want);
  }

  private static String lineTemplate(String template) {
    lineNumber(template.replace(LINE, "1").replaceAll("\\$[1-9]", "1"));
    return template;
  }

  /** Whether a comment of this kind counts in a scenario. */
  public boolean holdsIn(String scenario, UserPattern.Match match) {
    return scenarios.isEmpty()
        || Stream.of(match.fill(scenarios).strip().split("[\\s,]+"))
            .anyMatch(name -> name.isEmpty() || name.equals(scenario));
  }

  /**
   * Reads a line that was filled in: a sum such as {@code 7+1}, in which each {@code ^} is one line
   * up.
   *
   * @throws IllegalArgumentException with a message for the user
   */
  public static int lineNumber(String text) {
    String sum = text.replace(" ", "");
    if (sum.isEmpty() || sum.length() > 100 || !TERM.matcher(sum).replaceAll("").isEmpty()) {
      throw new IllegalArgumentException(
          "\""
              + Escapes.clip(text, 40)
              + "\" is no line; write it like \"{line}\", \"{line}+1\" or \"$1\"");
    }
    return TERM.matcher(sum)
        .results()
        .mapToInt(term -> term.group().equals("^") ? -1 : Integer.parseInt(term.group()))
        .sum();
  }

  /**
   * For the record's header. Keys that a comment lacks add nothing, so that headers stay as they
   * are.
   */
  public String rule() {
    return "comment="
        + Json.line(
            List.of(pattern.toString(), stdout.stream().toList(), stderr, exit.stream().toList()))
        + (exact ? "exact" : "")
        + (only ? "only" : "")
        + diagnostics.stream().map(text -> Json.line(List.of(text, line))).collect(joining())
        + skip.map(text -> "skip" + Json.line(List.of(text))).orElse("")
        + want.map(it -> "want=" + it).orElse("")
        + (scenarios.isEmpty() ? "" : "in" + scenarios);
  }
}
