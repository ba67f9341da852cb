package dev.specsweep.classifier.cases;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads TAP 14, and the older versions that it covers. A subtest's points are cases too, named
 * "parent > child".
 */
final class TapReader {
  private static final int INDENT = 4;
  private static final int DEEPEST = 100;
  private static final int MOST_DIAGNOSTICS = 200;
  private static final Pattern PLAN =
      Pattern.compile(
          "1\\.\\.(\\d++)\\s*+(?:#\\s*+(?i:skip\\S*+)?(.*+)|todo ([\\d ]++);?)?", Pattern.DOTALL);
  private static final Pattern SUBTEST = Pattern.compile("# Subtest(?:: (.*+))?", Pattern.DOTALL);
  private static final Pattern NUMBER = Pattern.compile("\\d++");
  private static final String BAIL_OUT = "Bail out!";

  /** A stream at one depth. */
  private static final class Document {
    final List<CaseReport.Case> cases = new ArrayList<>();
    final Set<Integer> ids = new HashSet<>();
    final Set<Integer> todos = new HashSet<>();
    int count;
    int last;
    int planned = -1;
    boolean planCameLast;
    boolean badPlan;
    String reason = "";

    /** What a comment said that the next point will be called. */
    String announced = "";

    /** The last point, if it ends in a brace. */
    @Nullable TapPoint opener;

    /** How it failed to finish, if it did. */
    Optional<String> problem() {
      if (planned < 0) {
        return Optional.of("aborted without a plan");
      }
      if (badPlan || count > planned || ids.stream().anyMatch(id -> id < 1 || id > planned)) {
        return Optional.of("aborted, with cases outside its plan");
      }
      return ids.size() < planned
          ? Optional.of("aborted after " + ids.size() + " of " + planned + " cases")
          : Optional.empty();
    }
  }

  private final TapMessages messages;
  private final List<Document> open = new ArrayList<>(List.of(new Document()));
  private int total;

  /** The last point, which waits for the lines that explain it, and its depth. */
  private @Nullable TapPoint point;

  private int depth;
  private final List<String> comments = new ArrayList<>();
  private final List<String> yaml = new ArrayList<>();
  private boolean inYaml;

  TapReader(String stderr) {
    this.messages = new TapMessages(stderr);
  }

  CaseReport read(String text) {
    Iterator<String> lines = text.lines().iterator();
    Optional<String> bailed = Optional.empty();
    while (lines.hasNext() && bailed.isEmpty()) {
      bailed = take(lines.next());
    }
    settle();
    closeBelow(0);
    Document top = open.get(0);
    return new CaseReport(
        top.cases,
        bailed.isPresent()
            ? new CaseReport.Unfinished("bailed out", bailed.get())
            : top.problem()
                .<CaseReport.End>map(how -> new CaseReport.Unfinished(how, ""))
                .orElse(new CaseReport.Finished(top.reason)));
  }

  /** Takes a line, and gives the reason if it bails out. */
  private Optional<String> take(String whole) {
    int indent = 0;
    while (indent < whole.length() && whole.charAt(indent) == ' ') {
      indent++;
    }
    String line = whole.substring(indent).stripTrailing();
    if (isYaml(whole, indent, line) || indent % INDENT != 0 || indent > INDENT * DEEPEST) {
      return Optional.empty();
    }
    int level = indent / INDENT;
    if (line.regionMatches(true, 0, BAIL_OUT, 0, BAIL_OUT.length())) {
      return Optional.of(TapPoint.unescape(line.substring(BAIL_OUT.length())));
    }
    if (line.startsWith("#")) {
      comment(level, line);
    } else if (line.startsWith("1..")) {
      plan(level, line);
    } else if (line.equals("}")) {
      closeBrace(level);
    } else {
      TapPoint.parse(line).ifPresent(next -> begin(level, next));
    }
    return Optional.empty();
  }

  private boolean isYaml(String whole, int indent, String line) {
    int margin = INDENT * depth + 2;
    if (!inYaml) {
      inYaml = point != null && indent == margin && line.equals("---");
      return inYaml;
    }
    boolean inside = line.isEmpty() || indent >= margin;
    inYaml = inside && !(indent == margin && line.equals("..."));
    if (inYaml && yaml.size() < MOST_DIAGNOSTICS) {
      yaml.add(whole.substring(Math.min(indent, margin)));
    }
    return inside;
  }

  private void comment(int level, String line) {
    Matcher subtest = SUBTEST.matcher(line);
    if (subtest.matches()) {
      settle();
      // Older producers indent this comment with the subtest that it opens.
      int owner = level >= open.size() && at(level - 1).announced.isEmpty() ? level - 1 : level;
      at(owner).announced = TapPoint.unescape(Objects.requireNonNullElse(subtest.group(1), ""));
    } else if (point != null && level == depth && comments.size() < MOST_DIAGNOSTICS) {
      comments.add(line);
    }
  }

  private void plan(int level, String line) {
    Matcher plan = PLAN.matcher(line);
    if (plan.matches()) {
      settle();
      Document document = at(level);
      document.badPlan |= document.planned >= 0;
      document.planned = TapPoint.number(plan.group(1));
      document.planCameLast = document.count > 0;
      document.reason = TapPoint.unescape(Objects.requireNonNullElse(plan.group(2), ""));
      if (plan.group(3) != null) {
        NUMBER
            .matcher(plan.group(3))
            .results()
            .forEach(id -> document.todos.add(TapPoint.number(id.group())));
      }
    }
  }

  /** Perl's Test2 puts a subtest after its point, in braces, so that point is added anew. */
  private void closeBrace(int level) {
    if (open.size() <= level + 1) {
      return;
    }
    Document document = open.get(level);
    TapPoint opener = document.opener;
    if (opener != null && (point == null || depth > level)) {
      settle();
      document.cases.remove(document.cases.size() - 1);
      document.last--;
      document.count--;
      total--;
      begin(level, opener.withoutBrace());
    }
  }

  private Document at(int level) {
    while (open.size() <= level) {
      open.add(new Document());
    }
    return open.get(level);
  }

  private void begin(int level, TapPoint next) {
    settle();
    point = next;
    depth = level;
  }

  /** Adds the waiting point to its document, with the subtest that it ends. */
  private void settle() {
    if (point != null) {
      TapPoint done = point;
      point = null;
      add(done);
      comments.clear();
      yaml.clear();
    }
  }

  private void add(TapPoint done) {
    Document document = at(depth);
    int number = done.id().orElse(document.last + 1);
    Optional<Document> subtest = close(depth + 1);
    CaseReport.Case one =
        judge(document.todos.contains(number) ? done.plannedAsTodo() : done, number, subtest);
    subtest.ifPresent(
        below ->
            adopt(
                document,
                one.name().isEmpty() ? Integer.toString(number) : one.name(),
                below,
                done.excuse()));
    document.cases.add(one);
    document.ids.add(number);
    document.last = number;
    document.count++;
    document.badPlan |= document.planCameLast;
    document.announced = "";
    document.opener = done.description().endsWith("{") ? done : null;
    CaseNames.requireFew(++total);
  }

  private CaseReport.Case judge(TapPoint done, int number, Optional<Document> subtest) {
    String name = done.description();
    boolean failsBelow =
        subtest.filter(below -> below.cases.stream().anyMatch(CaseReport.Case::failed)).isPresent();
    if (done.excuse().isPresent()) {
      boolean passes = done.todo() && done.ok() && !failsBelow;
      return new CaseReport.Case(
          name,
          number,
          passes ? CaseReport.State.PASSED_TODO : CaseReport.State.SKIPPED,
          done.excuse().get());
    }
    if (failsBelow) {
      return new CaseReport.Case(name, number, CaseReport.State.FAILED_BELOW, "");
    }
    if (done.ok()) {
      // Indented lines without a plan may be any output.
      Optional<String> problem =
          subtest.filter(below -> below.planned >= 0).flatMap(Document::problem);
      return new CaseReport.Case(
          name,
          number,
          problem.isPresent() ? CaseReport.State.FAILED : CaseReport.State.PASSED,
          problem.map(how -> "its subtest " + how).orElse(""));
    }
    String message = yaml.isEmpty() ? TapMessages.ofComments(comments) : TapMessages.ofYaml(yaml);
    message = message.isEmpty() ? messages.onStderr(name) : message;
    return new CaseReport.Case(
        name, number, CaseReport.State.FAILED, message.isEmpty() ? "not ok" : message);
  }

  /** Ends the document at a depth, if one is open. */
  private Optional<Document> close(int level) {
    if (open.size() <= level) {
      return Optional.empty();
    }
    closeBelow(level);
    return Optional.of(open.remove(level));
  }

  /** A subtest that no point ended keeps its cases, under the name that was announced. */
  private void closeBelow(int level) {
    Document document = open.get(level);
    close(level + 1)
        .ifPresent(
            below ->
                adopt(
                    document,
                    document.announced.isEmpty()
                        ? Integer.toString(document.last + 1)
                        : document.announced,
                    below,
                    Optional.empty()));
  }

  /** A parent's SKIP or TODO excuses the failures below it. */
  private static void adopt(
      Document document, String parent, Document below, Optional<String> excuse) {
    for (CaseReport.Case child : below.cases) {
      boolean excused = excuse.isPresent() && child.failed();
      document.cases.add(
          new CaseReport.Case(
              parent + " > " + (child.name().isEmpty() ? child.number() : child.name()),
              child.number(),
              excused ? CaseReport.State.SKIPPED : child.state(),
              excused ? excuse.orElseThrow() : child.message()));
    }
  }
}
