package dev.specsweep.sweep.spec;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.specsweep.classifier.match.ExpectedText;
import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.classifier.text.Lines;
import dev.specsweep.classifier.text.UserPattern;
import dev.specsweep.limits.Fault;
import dev.specsweep.record.json.JsonReader;
import dev.specsweep.sweep.config.Directive;
import dev.specsweep.sweep.config.Directives;
import dev.specsweep.sweep.config.Sections;
import dev.specsweep.sweep.config.Sections.Role;
import dev.specsweep.sweep.config.Spelling;
import dev.specsweep.sweep.config.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.ObjIntConsumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Takes the text of a file or a case apart, into its program, its input and its answers. */
public final class SectionReader {
  private static final String PROGRAM = Spelling.of(Role.PROGRAM);

  private final Sections sections;
  private final SplitCase whole;

  /** The texts of the parts for each subject, and under the empty name for all. */
  private final Map<String, Map<String, StringBuilder>> texts =
      new TreeMap<>(Map.of("", new TreeMap<>()));

  private final Program outside = new Program();
  private final Program program = new Program();

  /** Lines, each with its number in the file. */
  private final class Program implements ObjIntConsumer<String> {
    final StringBuilder text = new StringBuilder();
    final List<Integer> lines = new ArrayList<>();
    boolean hasCode;

    @Override
    public void accept(String line, int number) {
      keep(line, number);
      hasCode |= !line.isBlank();
    }

    void keep(String line, int number) {
      text.append(line);
      lines.add(whole.lineInFile(number));
    }
  }

  private SectionReader(Sections sections, SplitCase whole) {
    this.sections = sections;
    this.whole = whole;
  }

  /**
   * A case with its sections read. One that has a part which cannot be used is skipped, and says
   * why.
   */
  public static SplitCase read(Sections sections, SplitCase whole) {
    try {
      return whole
          .text()
          .map(SectionReader::withPlainLineEnds)
          .map(new SectionReader(sections, whole)::read)
          .orElse(whole);
    } catch (IllegalArgumentException | Fault e) {
      return new SplitCase(
          whole.text(),
          whole.line(),
          whole.preamble(),
          List.of(),
          whole.input(),
          whole.files(),
          CaseExpectation.skipping(String.valueOf(e.getMessage())),
          Map.of(),
          whole.tags());
    }
  }

  /** If every line ends in CRLF, that is an editor's doing. */
  private static String withPlainLineEnds(String text) {
    return text.replace("\r\n", "").contains("\n") ? text : text.replace("\r\n", "\n");
  }

  private SplitCase read(String text) {
    ObjIntConsumer<String> open = outside;
    int number = 1;
    for (int at = text.startsWith("\ufeff") ? 1 : 0, end; at < text.length(); at = end, number++) {
      end = text.indexOf('\n', at) < 0 ? text.length() : text.indexOf('\n', at) + 1;
      String line = Lines.at(text, at);
      Predicate<UserPattern> isHere = pattern -> pattern.isFoundIn(line);
      // Unseen spaces after a mark must not leave a part inside the one before.
      String mark = sections.at().filter(isHere).isPresent() ? line : line.stripTrailing();
      if (sections.end().filter(isHere.or(pattern -> pattern.isFoundIn(mark))).isPresent()) {
        open = outside;
      } else if (sections.at().filter(pattern -> pattern.isFoundIn(mark)).isPresent()) {
        open = part(sections.at().get(), mark);
      } else if (sections.line().filter(isHere).isPresent()) {
        part(sections.line().get(), line)
            .accept(group(sections.line().get(), line, "text") + "\n", number);
        Program around = open instanceof Program own ? own : outside;
        if (sections.drop().filter(isHere).isEmpty()) {
          around.keep(text.substring(at, end), number);
        }
        open = around;
      } else if (sections.drop().filter(isHere).isEmpty()) {
        open.accept(text.substring(at, end), number);
      }
    }
    Map<String, StringBuilder> common = requireNonNull(texts.remove(""));
    Map<String, CaseExpectation> subjects = new TreeMap<>();
    texts.forEach((subject, own) -> subjects.put(subject, expectation(own)));
    whole
        .subjects()
        .forEach(
            (subject, own) -> subjects.merge(subject, own, (stated, given) -> given.or(stated)));
    Directives says = directives(common);
    SplitCase.Input input = whole.input().then(text(common, Role.STDIN), says);
    Set<String> tags = new TreeSet<>(whole.tags());
    tags.addAll(says.list(Directive.TAGS));
    Program runs = common.containsKey(PROGRAM) ? program : outside;
    // Where no pattern leads back out of a section, the text before the first may be a preface.
    // Only an output that it must print can show that it is more.
    boolean isMissing =
        sections.parts().containsValue(PROGRAM)
            && !common.containsKey(PROGRAM)
            && !(common.isEmpty() && subjects.isEmpty())
            && sections.end().isEmpty()
            && sections.line().isEmpty()
            && Stream.of(expectation(common).stdout(), expectation(common).stderr())
                .flatMap(Optional::stream)
                .allMatch(it -> it.text().isBlank());
    if ((isMissing || !runs.hasCode)
        && (sections.parts().containsValue(PROGRAM) || input.equals(SplitCase.Input.NONE))) {
      throw new IllegalArgumentException("it has no program");
    }
    return new SplitCase(
        Optional.of(runs.text.toString()),
        whole.line(),
        0,
        runs.lines,
        input,
        whole.files(),
        whole.expectation().or(expectation(common)),
        subjects,
        tags);
  }

  /**
   * Begins the part that a line names, and gives what takes its lines. Parts of one role add up.
   */
  private ObjIntConsumer<String> part(UserPattern pattern, String line) {
    String name =
        pattern.first(line).orElseThrow().groups().get(Math.max(0, pattern.indexOf("name")));
    String role = sections.parts().get(name);
    if (role == null) {
      throw new IllegalArgumentException(
          "its part \"" + name + "\" is not in expect.sections.parts");
    }
    String subjects = group(pattern, line, "subjects").strip();
    if (!subjects.isEmpty() && !role.matches("std(out|err).*|exit|want|skip|known|ignore")) {
      throw new IllegalArgumentException(
          "its part \"" + name + "\" is for some subjects only, as only an answer can be");
    }
    List<StringBuilder> targets =
        Stream.of(subjects.split("[/,\\s]+", -1))
            .distinct()
            .map(
                subject ->
                    texts
                        .computeIfAbsent(subject, absent -> new TreeMap<>())
                        .computeIfAbsent(role, absent -> new StringBuilder()))
            .toList();
    return role.equals(PROGRAM)
        ? program
        : (text, number) -> targets.forEach(target -> target.append(text));
  }

  private static String group(UserPattern pattern, String line, String name) {
    return pattern.indexOf(name) < 0
        ? ""
        : pattern.first(line).orElseThrow().groups().get(pattern.indexOf(name));
  }

  private static Optional<String> text(Map<String, StringBuilder> parts, Role role) {
    return Optional.ofNullable(parts.get(Spelling.of(role))).map(StringBuilder::toString);
  }

  /** A value's last line feed is the section's, and no part of it. */
  private static Directives directives(Map<String, StringBuilder> parts) {
    Map<String, String> values = new HashMap<>();
    parts.forEach((role, text) -> values.put(role, text.toString().replaceFirst("\n\\z", "")));
    values.computeIfPresent("skip", (role, why) -> why.isBlank() ? "a section skips it" : why);
    return Directives.read(Table.of(values));
  }

  private static CaseExpectation expectation(Map<String, StringBuilder> parts) {
    Optional<CaseExpectation.Output> stdout =
        only(
            "stdout",
            Stream.of(
                text(parts, Role.STDOUT).map(CaseExpectation.Output::loose),
                text(parts, Role.STDOUT_EXACT)
                    .map(it -> new CaseExpectation.Output(CaseExpectation.Kind.EXACT, it)),
                text(parts, Role.STDOUT_JSON)
                    .map(
                        it -> new CaseExpectation.Output(CaseExpectation.Kind.EXACT, unquoted(it))),
                text(parts, Role.STDOUT_PATTERN)
                    .map(
                        it ->
                            new CaseExpectation.Output(
                                CaseExpectation.Kind.PATTERN, ExpectedText.pattern(it).text()))));
    return new CaseExpectation(
            stdout,
            only(
                    "stderr",
                    Stream.of(
                        text(parts, Role.STDERR),
                        text(parts, Role.STDERR_JSON).map(SectionReader::unquoted)))
                .map(CaseExpectation.Output::loose),
            directives(parts))
        .checked();
  }

  private static <T> Optional<T> only(String stream, Stream<Optional<T>> stated) {
    return stated
        .flatMap(Optional::stream)
        .reduce(
            (first, second) -> {
              throw new IllegalArgumentException(
                  "parts of two kinds say what its " + stream + " must be");
            });
  }

  private static String unquoted(String json) {
    return JsonReader.tree(json)
        .filter(JsonNode::isTextual)
        .map(JsonNode::asText)
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "its answer " + Escapes.clip(json.strip(), 60) + " is not one JSON string"));
  }
}
