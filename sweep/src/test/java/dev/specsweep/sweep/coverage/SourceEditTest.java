package dev.specsweep.sweep.coverage;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.roaringbitmap.RoaringBitmap;

class SourceEditTest {
  /**
   * Before each bar stand the specs that reach the line, or a dash if it has code and none does.
   */
  private static final String FILE =
      """
          |#define TWO 2
          |static int table[] = {1, 2};
      123 |int run(int op) {
      123 |  switch (op) {
      1   |  case 1: return one();
      2   |  case 2:
      2   |    return two();
      -   |  case 3: return three();
          |  }
      3   |  if (op > 5)
      -   |    large();
      3   |  return 0;
          |}
      4   |int other(int a) {
      4   |  static int calls = 0;
      4   |  return a &&
      -   |    second();
          |}
      5   |constexpr int square(int a) {
      5   |  return a * a;
          |}
      """;

  private static Source source() {
    Source source = new Source("vm.c", FILE.replaceAll("(?m)^.*?\\|", ""));
    List<String> lines = FILE.lines().toList();
    for (int i = 0; i < lines.size(); i++) {
      String specs = lines.get(i).substring(0, 4).strip();
      if (!specs.isEmpty()) {
        source
            .reach()
            .put(
                i + 1,
                RoaringBitmap.bitmapOf(
                    specs.replace("-", "").chars().map(digit -> digit - '0').toArray()));
      }
    }
    source.starts().putAll(Map.of(3, "run", 14, "other", 19, "square"));
    return source;
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      one()           | uno()                        | {1}
      two()           | dos()                        | {2}
      three()         | tres()                       | {}
      case 3:         | case 4:                      | {1,2,3}
      large();        | large(); more();             | {3}
      second()        | 'second() || third()'        | {4}
      return 0;       | 'more();\\n  return 0;'      | {1,2,3}
      calls = 0       | calls = 1                    | {4}
      int other       | '// Why.\\n\\n/* And\\n more. */\\nint other' | {}
      TWO 2           | TWO 3                        | all
      '{1, 2}'        | '{1, 3}'                     | all
      run(int op)     | run(char op)                 | all
      return 0;       | 'return 0;\\n  #undef TWO'   | all
      return 0;       | 'return 0;\\n}\\nint more() {' | all
      a * a           | a + a                        | all
      """)
  void aChangeSelectsAllWhomItCanMatterTo(String old, String now, String selected) {
    SourceEdit edit =
        new SourceEdit(source(), source().text().replace(old, now.replace("\\n", "\n")));
    assertThat(edit.unplaced().isPresent() ? "all" : edit.affected().toString())
        .isEqualTo(selected);
  }

  @Property(seed = "41", tries = 200)
  void linesAreFollowedPastNewComments(
      @ForAll @IntRange(max = 21) int before,
      @ForAll @IntRange(min = 1, max = 5) int count,
      @ForAll boolean crlf) {
    List<String> lines = new ArrayList<>(source().text().lines().toList());
    lines.addAll(before, Collections.nCopies(count, "// A note."));
    Source moved = new SourceEdit(source(), String.join(crlf ? "\r\n" : "\n", lines)).applied();
    assertThat(moved.reach()).hasSameSizeAs(source().reach());
    source()
        .reach()
        .forEach(
            (line, specs) ->
                assertThat(moved.reach().get(line > before ? line + count : line))
                    .isEqualTo(specs));
  }
}
