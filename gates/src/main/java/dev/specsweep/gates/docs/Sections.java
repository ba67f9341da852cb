package dev.specsweep.gates.docs;

import static java.util.stream.Collectors.joining;

import dev.specsweep.limits.Fault;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.commonmark.internal.InlineParserImpl;
import org.commonmark.node.Block;
import org.commonmark.node.Code;
import org.commonmark.node.HardLineBreak;
import org.commonmark.node.Heading;
import org.commonmark.node.Node;
import org.commonmark.node.SoftLineBreak;
import org.commonmark.node.Text;
import org.commonmark.parser.IncludeSourceSpans;
import org.commonmark.parser.InlineParser;
import org.commonmark.parser.InlineParserContext;
import org.commonmark.parser.Parser;

/** Finds a Markdown document's headings, as CommonMark defines them. */
final class Sections {
  private static final int MOST_NESTING = 100;
  private static final Pattern YAML_KEY = Pattern.compile("[\\w\"'][^:]{0,200}:(\\s.*)?");
  private static final Parser PARSER =
      Parser.builder()
          .includeSourceSpans(IncludeSourceSpans.BLOCKS)
          .maxOpenBlockParsers(MOST_NESTING + 10)
          .maxInlineNesting(MOST_NESTING)
          .inlineParserFactory(Sections::headingsOnly)
          .build();

  private Sections() {}

  /** The text of paragraphs is most of the work of parsing, and cannot hold a heading. */
  private static InlineParser headingsOnly(InlineParserContext context) {
    InlineParser parser = new InlineParserImpl(context);
    return (lines, block) -> {
      if (block instanceof Heading) {
        parser.parse(lines, block);
      }
    };
  }

  static List<Section> of(String text, String name) {
    List<Section> sections = new ArrayList<>();
    collect(PARSER.parse(withoutFrontMatter(text)), 0, name, sections);
    return sections;
  }

  private static void collect(Node parent, int depth, String name, List<Section> sections) {
    for (Node node = parent.getFirstChild(); node instanceof Block; node = node.getNext()) {
      int line =
          node.getSourceSpans().isEmpty() ? 0 : node.getSourceSpans().get(0).getLineIndex() + 1;
      if (depth >= MOST_NESTING) {
        throw new Fault(
            name
                + ":"
                + line
                + ": blocks nest over "
                + MOST_NESTING
                + " deep; flatten them, or exclude the file");
      }
      if (node instanceof Heading heading) {
        sections.add(
            new Section(
                line,
                heading.getLevel(),
                plainText(heading, new StringBuilder()).toString().strip()));
      } else {
        collect(node, depth + 1, name, sections);
      }
    }
  }

  private static StringBuilder plainText(Node parent, StringBuilder out) {
    for (Node node = parent.getFirstChild(); node != null; node = node.getNext()) {
      if (node instanceof Text text) {
        out.append(text.getLiteral());
      } else if (node instanceof Code code) {
        out.append(code.getLiteral());
      } else if (node instanceof SoftLineBreak || node instanceof HardLineBreak) {
        out.append(' ');
      } else {
        plainText(node, out);
      }
    }
    return out;
  }

  /**
   * Blanks YAML or TOML front matter, and keeps the line numbers. A rule at the top of a document
   * is not front matter: that must close, and in YAML begin with a key.
   */
  private static String withoutFrontMatter(String text) {
    if (!text.startsWith("---") && !text.startsWith("+++")) {
      return text;
    }
    List<String> lines = text.lines().map(String::stripTrailing).toList();
    String fence = lines.get(0);
    boolean keyed = fence.equals("+++");
    for (int i = 1; fence.length() == 3 && i < lines.size(); i++) {
      String line = lines.get(i);
      if (keyed && (line.equals(fence) || (fence.equals("---") && line.equals("...")))) {
        return "\n".repeat(i + 1) + text.lines().skip(i + 1L).collect(joining("\n"));
      }
      if (!keyed && !line.isEmpty() && !line.startsWith("#")) {
        if (!YAML_KEY.matcher(line).matches()) {
          break;
        }
        keyed = true;
      }
    }
    return text;
  }
}
