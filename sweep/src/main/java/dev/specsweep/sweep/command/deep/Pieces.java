package dev.specsweep.sweep.command.deep;

import static java.util.stream.Collectors.joining;

import dev.specsweep.classifier.text.Lines;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * A program, cut before each line that may begin a statement at its top level. It knows no
 * language: only the reference can say whether some pieces make a program.
 *
 * @param header the comments before the first piece, which may say how the program is run
 */
record Pieces(String header, List<Piece> all) {
  private static final Pattern NO_CODE = Pattern.compile("(?s)\\s*|(?:#|//|--|;|%|/\\*).*");
  private static final Pattern GOES_ON = Pattern.compile("(?s)[\\s{})\\]].*");

  /** Some lines, and the number of the first. */
  record Piece(int line, String text) {}

  static Pieces of(String program) {
    List<Piece> all = new ArrayList<>();
    StringBuilder open = new StringBuilder();
    boolean inComment = false;
    int start = 0;
    int number = 0;
    for (String line : program.split("(?<=\n)", 0)) {
      number++;
      if (!inComment && !NO_CODE.matcher(line).matches() && !GOES_ON.matcher(line).matches()) {
        all.add(new Piece(start, open.toString()));
        open.setLength(0);
        start = number;
      }
      open.append(line);
      inComment = (inComment || line.startsWith("/*")) && !line.contains("*/");
    }
    all.add(new Piece(start, open.toString()));
    return new Pieces(all.get(0).text, all.subList(1, all.size()));
  }

  String text(int from, int to) {
    return all.subList(from, to).stream().map(Piece::text).collect(joining());
  }

  /** A text less the comments at its end, which are about what follows it. */
  static String trimmed(String text) {
    List<String> lines = new ArrayList<>(Lines.of(text).toList());
    while (!lines.isEmpty() && NO_CODE.matcher(lines.get(lines.size() - 1)).matches()) {
      lines.remove(lines.size() - 1);
    }
    return String.join("\n", lines);
  }
}
