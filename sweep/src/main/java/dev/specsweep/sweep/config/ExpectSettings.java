package dev.specsweep.sweep.config;

import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.classifier.text.UserPattern;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The {@code [expect]} table: the extensions of the three sidecars, and the kinds of comment.
 *
 * @param fallback whether a spec that states nothing is compared with the reference
 */
public record ExpectSettings(
    String stdoutFile, String stderrFile, String exitFile, List<Comment> comments, boolean fallback)
    implements FormatSettings {
  public static final String NAME = "expect";
  public static final ExpectSettings DEFAULT =
      new ExpectSettings(".out", ".err", ".exit", List.of(), false);

  /** A kind of comment, and what it says the run must do. The texts are templates. */
  public record Comment(
      UserPattern pattern,
      Optional<String> stdout,
      List<String> stderr,
      Optional<String> exit,
      boolean exact,
      boolean only) {}

  static ExpectSettings read(Table root) {
    Table table =
        root.table(NAME).only("stdout-file", "stderr-file", "exit-file", "comment", "fallback");
    String stdout =
        table.parsed("stdout-file", ExpectSettings::extension).orElse(DEFAULT.stdoutFile);
    String stderr =
        table.parsed("stderr-file", ExpectSettings::extension).orElse(DEFAULT.stderrFile);
    String exit = table.parsed("exit-file", ExpectSettings::extension).orElse(DEFAULT.exitFile);
    if (Stream.of(stdout, stderr, exit).distinct().count() < 3) {
      throw root.bad(NAME, "two sidecars have one extension; give each its own");
    }
    return new ExpectSettings(
        stdout,
        stderr,
        exit,
        table.tables("comment").stream().map(ExpectSettings::comment).toList(),
        table.parsed("fallback", name -> Spelling.choose(name, List.of("reference"))).isPresent());
  }

  private static String extension(String text) {
    if (!text.matches("\\.[^/]+")) {
      throw new IllegalArgumentException(
          "\"" + text + "\" is not an extension; write it like \".out\"");
    }
    return text;
  }

  private static Comment comment(Table table) {
    table.only("pattern", "stdout", "stderr", "exit", "exact", "only");
    Comment comment =
        new Comment(
            table
                .parsed("pattern", UserPattern::compile)
                .orElseThrow(() -> table.missing("pattern", "'// expect: (.*)'")),
            table.string("stdout"),
            table.list("stderr", text -> text).orElse(List.of()),
            table.parsed(
                "exit", text -> text.matches("\\$[1-9]") ? text : Integer.toString(status(text))),
            table.bool("exact").orElse(false),
            table.bool("only").orElse(false));
    List<String> templates =
        Stream.of(comment.stdout.stream(), comment.stderr.stream(), comment.exit.stream())
            .flatMap(texts -> texts)
            .toList();
    if (templates.isEmpty()) {
      throw table.bad(
          "pattern", "the comment expects nothing; add stdout = \"$1\", or stderr, or exit");
    }
    if (comment.exact && comment.stderr.isEmpty()) {
      throw table.bad(
          "exact",
          "it is about the comment's stderr, and there is none; add one, or remove this key");
    }
    for (String template : templates) {
      Matcher group = Pattern.compile("\\$[1-9]").matcher(template.replace("$$", ""));
      if (group
          .results()
          .anyMatch(used -> used.group().charAt(1) - '0' > comment.pattern.groupCount())) {
        throw table.bad(
            "pattern",
            "\""
                + template
                + "\" names a group that the pattern lacks; put that part in parentheses");
      }
    }
    return comment;
  }

  /**
   * Reads an exit status.
   *
   * @throws IllegalArgumentException with a message for the user
   */
  public static int status(String text) {
    if (!text.strip().matches("\\d{1,3}") || Integer.parseInt(text.strip()) > 255) {
      throw new IllegalArgumentException(
          "\""
              + Escapes.clip(text.strip(), 20)
              + "\" is not an exit status; give a number from 0 to 255");
    }
    return Integer.parseInt(text.strip());
  }
}
