package dev.specsweep.sweep.config;

import static java.util.stream.Collectors.joining;

import dev.specsweep.classifier.RequiredEnding;
import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.classifier.text.UserPattern;
import dev.specsweep.record.json.Json;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One {@code [[expect.comment]]}: what a comment looks like, and what it says the run must do. The
 * texts are templates.
 *
 * @param line the one that its {@code diagnostics} are on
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
    Optional<RequiredEnding> want) {
  public static final String LINE = "{line}";

  private static final Pattern TERM = Pattern.compile("[-+]?\\d{1,8}|\\^");

  static CommentKind read(Table table, boolean hasDiagnostics, Interpreter subject) {
    table.only(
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
        "step");
    CommentKind kind =
        new CommentKind(
            table
                .parsed("pattern", UserPattern::compile)
                .orElseThrow(() -> table.missing("pattern", "'// expect: (.*)'")),
            table.string("stdout"),
            table.list("stderr", text -> text).orElse(List.of()),
            table.parsed(
                "exit",
                text ->
                    text.matches("\\$[1-9]")
                        ? text
                        : Integer.toString(ExpectSettings.status(text))),
            table.bool("exact").orElse(false),
            table.bool("only").orElse(false),
            table.list("diagnostic", text -> text).orElse(List.of()),
            table.parsed("line", CommentKind::lineTemplate).orElse(LINE),
            table.string("skip"),
            want(table, subject));
    List<String> templates =
        Stream.of(
                kind.stdout.stream(),
                kind.stderr.stream(),
                kind.exit.stream(),
                kind.diagnostics.stream(),
                kind.skip.stream())
            .flatMap(texts -> texts)
            .toList();
    if (templates.isEmpty() && kind.want.isEmpty()) {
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
    for (String template : Stream.concat(templates.stream(), Stream.of(kind.line)).toList()) {
      Matcher group = Pattern.compile("\\$[1-9]").matcher(template.replace("$$", ""));
      if (group
          .results()
          .anyMatch(used -> used.group().charAt(1) - '0' > kind.pattern.groupCount())) {
        throw table.bad(
            "pattern",
            "\""
                + template
                + "\" names a group that the pattern lacks; put that part in parentheses");
      }
    }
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
        + want.map(it -> "want=" + it).orElse("");
  }
}
