package dev.specsweep.sweep.config;

import dev.specsweep.classifier.text.UserPattern;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The {@code [expect.sections]} table: how the parts of one file or case are told apart.
 *
 * @param at a line after which a part starts
 * @param line a line that is a whole part
 * @param end a line after which the program goes on
 * @param drop lines that belong to nothing
 * @param parts the role or the directive of each name
 */
public record Sections(
    Optional<UserPattern> at,
    Optional<UserPattern> line,
    Optional<UserPattern> end,
    Optional<UserPattern> drop,
    Map<String, String> parts) {
  /** What a part can be for, besides a directive. */
  public enum Role {
    PROGRAM,
    STDIN,
    STDOUT,
    STDOUT_EXACT,
    STDOUT_PATTERN,
    STDOUT_JSON,
    STDERR,
    STDERR_JSON,
    IGNORE
  }

  /** Whether a line begins a section, or is one. */
  public boolean marks(String text) {
    return Stream.concat(at.stream(), line.stream()).anyMatch(pattern -> pattern.isFoundIn(text));
  }

  static Sections read(Table table) {
    table.only("at", "line", "end", "drop", "parts");
    Table parts = table.table("parts");
    List<String> known =
        Stream.concat(
                Stream.of(Role.values()).map(Spelling::of),
                Directive.keysOfCases().stream().filter(key -> !key.equals("exclusive")))
            .toList();
    Map<String, String> roles = new HashMap<>();
    parts
        .keys()
        .forEach(
            name ->
                roles.put(
                    name, parts.parsed(name, role -> Spelling.choose(role, known)).orElseThrow()));
    if (roles.isEmpty()) {
      throw table.missing("parts", "{ FILE = \"program\", EXPECT = \"stdout\" }");
    }
    Optional<UserPattern> line = table.parsed("line", Sections::naming);
    if (line.filter(pattern -> pattern.indexOf("text") < 0).isPresent()) {
      throw table.bad(
          "line", "it lacks the group \"text\"; write the part's text as (?P<text>...)");
    }
    if (line.isEmpty() && !table.has("at")) {
      throw table.missing("at", "'^--([A-Z_]+)--$'");
    }
    return new Sections(
        table.parsed("at", Sections::naming),
        line,
        table.parsed("end", UserPattern::compile),
        table.parsed("drop", UserPattern::compile),
        roles);
  }

  private static UserPattern naming(String source) {
    UserPattern pattern = UserPattern.compile(source);
    boolean firstIsTaken = pattern.indexOf("text") == 0 || pattern.indexOf("subjects") == 0;
    if (pattern.groupCount() == 0 || (firstIsTaken && pattern.indexOf("name") < 0)) {
      throw new IllegalArgumentException(
          "no group is the part's name; write that as (?P<name>...)");
    }
    return pattern;
  }
}
