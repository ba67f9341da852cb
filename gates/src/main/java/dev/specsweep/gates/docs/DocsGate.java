package dev.specsweep.gates.docs;

import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.gates.GateResult;
import dev.specsweep.gates.Input;
import dev.specsweep.gates.Violation;
import dev.specsweep.limits.ByteSize;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Refuses a document in which two sections have the same title. */
public final class DocsGate {
  public static final ByteSize LARGEST = ByteSize.mebibytes(16);

  private static final Pattern MARKDOWN = Pattern.compile("(?is).+\\.(md|markdown|mdown|mkd)");

  /** A file, and how strictly its titles are compared. */
  public record Document(Input file, Scope scope) {}

  private DocsGate() {}

  public static boolean isMarkdown(String path) {
    return MARKDOWN.matcher(path).matches();
  }

  public static GateResult check(List<Document> documents) {
    return new GateResult(
        "docs",
        documents.size(),
        documents.parallelStream().flatMap(document -> check(document).stream()).toList());
  }

  private static List<Violation> check(Document document) {
    record Place(int parentLine, String title) {}
    Input file = document.file();
    Map<Place, Section> first = new HashMap<>();
    Deque<Section> open = new ArrayDeque<>();
    List<Violation> violations = new ArrayList<>();
    for (Section section : Sections.of(file.read(LARGEST), file.name())) {
      while (!open.isEmpty() && open.element().level() >= section.level()) {
        open.pop();
      }
      int parent = document.scope() == Scope.DOCUMENT || open.isEmpty() ? 0 : open.element().line();
      open.push(section);
      Section earlier =
          section.key().isEmpty()
              ? null
              : first.putIfAbsent(new Place(parent, section.key()), section);
      if (earlier != null) {
        String title = Escapes.printable(Escapes.clip(section.title(), 100));
        String other = Escapes.printable(file.name()) + ":" + earlier.line();
        violations.add(
            new Violation(
                file,
                section.line(),
                "duplicate",
                "the section \""
                    + title
                    + "\" repeats "
                    + other
                    + "; merge the two, or rename one"));
      }
    }
    return violations;
  }
}
