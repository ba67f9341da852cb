package dev.specsweep.sweep.coverage;

import com.github.difflib.DiffUtils;
import com.github.difflib.algorithm.myers.MyersDiffWithLinearSpace;
import com.github.difflib.patch.AbstractDelta;
import com.github.difflib.patch.DeltaType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.roaringbitmap.RoaringBitmap;

/**
 * How a source file has changed since the map was made, and which specs can tell. A change is
 * placed at its lines, or else at its function, or else not at all.
 */
public final class SourceEdit {
  /** With more lines added and removed than this, the file counts as rewritten. */
  private static final int MOST_CHANGED_LINES = 5000;

  /**
   * What decides who comes to a line, and is not run by all whom it sends elsewhere: braces,
   * labels, and the patterns of arms.
   */
  private static final Pattern STRUCTURE =
      Pattern.compile(
          "^.*=>|^[^(]*\\)(?=\\s|$)|^\\w+:(?!:)|\\bcase\\b.*:|\\b(?:default|else|elif|elsif|when|except|catch|rescue)\\b|[{}]|/\\*|\\*/");

  private static final Pattern AT_COMPILE_TIME =
      Pattern.compile("\\b(?:constexpr|consteval|comptime|const fn|macro_rules)\\b");
  private static final Pattern OUTLIVES_ITS_LINE =
      Pattern.compile(
          "\\bstatic\\b|^(?:pub\\S* )?(?:const [A-Z_0-9]+:|use |impl\\b|typedef |enum |struct \\w+ \\{)");
  private static final Pattern ENDS_A_STATEMENT =
      Pattern.compile("(?:.*[;{}:]|.*=>.*,)\\s*(?://.*|/\\*.*\\*/)?");
  private static final Pattern GOES_ON =
      Pattern.compile(".*(?:[-+*/%&|^<>=,(\\[\\\\]|\\b(?:and|or))");

  private final Source old;
  private final String text;
  private final Code before;
  private final Code after;

  /** Those that do not end before the change that is being placed. */
  private final Deque<Source.Function> functions;

  /** The new numbers of the lines that stay, by their old ones. */
  private final Map<Integer, Integer> moved = new HashMap<>();

  private final RoaringBitmap affected = new RoaringBitmap();
  private final List<RoaringBitmap> nearest = new ArrayList<>();
  private int unplaced;
  private int unreached;

  /** The changed lines, by how many specs each can matter to. */
  private final NavigableMap<Integer, Integer> byReach = new TreeMap<>();

  private boolean changesCode;

  public SourceEdit(Source old, String text) {
    this.old = old;
    this.text = text;
    before = new Code(old.name(), old.text());
    after = new Code(old.name(), text);
    functions = new ArrayDeque<>(old.functions());
    List<String> was = before.lines.stream().map(Code.Line::spelling).toList();
    List<String> is = after.lines.stream().map(Code.Line::spelling).toList();
    Map<String, Integer> surplus = new HashMap<>();
    is.forEach(line -> surplus.merge(line, 1, Integer::sum));
    was.forEach(line -> surplus.merge(line, -1, Integer::sum));
    if (surplus.values().stream().mapToInt(Math::abs).sum() > MOST_CHANGED_LINES) {
      unplaced = 1;
      return;
    }
    int from = 0;
    int to = 0;
    for (AbstractDelta<String> same :
        DiffUtils.diff(was, is, new MyersDiffWithLinearSpace<>(), null, true).getDeltas()) {
      if (same.getType() == DeltaType.EQUAL) {
        place(from, same.getSource().getPosition(), to, same.getTarget().getPosition());
        from = same.getSource().getPosition();
        to = same.getTarget().getPosition();
        for (int left = same.getSource().size(); left > 0; left--) {
          keep(before.lines.get(from++), after.lines.get(to++).number());
        }
      }
    }
    place(from, was.size(), to, is.size());
  }

  private void keep(Code.Line line, int number) {
    moved.put(line.number(), number);
    if (number != line.number()
        && (line.text().contains("__LINE__") || line.text().contains("line!("))) {
      affected.or(old.reaching(line.number(), line.number()));
    }
  }

  /** Places what lies between two stretches that stay. */
  private void place(int at, int end, int newAt, int newEnd) {
    List<Code.Line> gone = before.lines.subList(at, end);
    List<Code.Line> come = after.lines.subList(newAt, newEnd);
    if (gone.isEmpty() && come.isEmpty()) {
      return;
    }
    changesCode = true;
    // An insertion lies between two lines.
    int previous = at == 0 ? 0 : before.lines.get(at - 1).number();
    int first = gone.isEmpty() ? previous : gone.get(0).number();
    int last = gone.isEmpty() ? previous + 1 : gone.get(gone.size() - 1).number();
    Optional.ofNullable(old.reach().floorKey(first))
        .ifPresent(line -> nearest.add(old.reaching(line, last)));

    List<Code.Line> lines = Stream.concat(gone.stream(), come.stream()).toList();
    while (!functions.isEmpty() && functions.element().last() < first) {
      functions.remove();
    }
    Optional<Source.Function> function =
        functions.stream()
            .takeWhile(one -> one.first() <= first)
            .filter(one -> last <= one.last())
            .findFirst();
    boolean placeable =
        !isForThePreprocessor(at, lines) && function.filter(this::mayRunAtCompileTime).isEmpty();
    Optional<RoaringBitmap> specs =
        placeable
            ? byLines(at, gone, come).or(() -> function.flatMap(one -> byFunction(one, lines)))
            : Optional.empty();
    specs.ifPresent(affected::or);
    int line = come.isEmpty() ? moved.getOrDefault(previous, 0) + 1 : come.get(0).number();
    specs.ifPresent(some -> byReach.putIfAbsent(some.getCardinality(), line));
    if (specs.isEmpty() && unplaced == 0) {
      unplaced = line;
    } else if (specs.filter(RoaringBitmap::isEmpty).isPresent() && unreached == 0) {
      unreached = line;
    }
  }

  private boolean isForThePreprocessor(int at, List<Code.Line> lines) {
    return before.likeC
        && ((at > 0 && before.lines.get(at - 1).text().endsWith("\\"))
            || lines.stream()
                .anyMatch(line -> line.text().startsWith("#") || line.text().endsWith("\\")));
  }

  private boolean mayRunAtCompileTime(Source.Function function) {
    int start = before.indexOf(function.first());
    return before
        .lines
        .subList(Math.max(0, start - 1), Math.min(before.lines.size(), start + 1))
        .stream()
        .anyMatch(line -> AT_COMPILE_TIME.matcher(line.text()).find());
  }

  /** Statements that were replaced in place matter only to the specs that begin them. */
  private Optional<RoaringBitmap> byLines(int at, List<Code.Line> gone, List<Code.Line> come) {
    if (gone.isEmpty()
        || come.isEmpty()
        || gone.stream().anyMatch(line -> !old.reach().containsKey(line.number()))
        || gone.stream()
            .anyMatch(
                line ->
                    old.starts().containsKey(line.number())
                        && functions.stream()
                            .takeWhile(one -> one.first() <= line.number())
                            .noneMatch(
                                one -> one.first() == line.number() && one.last() == one.first()))
        || Stream.concat(gone.stream(), come.stream())
            .anyMatch(
                line ->
                    line.indent() != gone.get(0).indent()
                        || OUTLIVES_ITS_LINE.matcher(line.text()).find())
        || !structureOf(gone).equals(structureOf(come))) {
      return Optional.empty();
    }
    int start = at;
    while (start > 0 && goesOn(before.lines.get(start - 1).text())) {
      start--;
    }
    int first = before.lines.get(start).number();
    return old.reach().containsKey(first)
        ? Optional.of(old.reaching(first, gone.get(gone.size() - 1).number()))
        : Optional.empty();
  }

  private static List<String> structureOf(List<Code.Line> lines) {
    return lines.stream()
        .flatMap(line -> STRUCTURE.matcher(line.text()).results())
        .map(MatchResult::group)
        .toList();
  }

  /**
   * Whether the next line belongs to this one's statement, as the body of an {@code if} without
   * braces does.
   */
  private boolean goesOn(String line) {
    return before.likeC
        ? !ENDS_A_STATEMENT.matcher(line).matches()
        : GOES_ON.matcher(line).matches();
  }

  /**
   * A line that is indented no more than the function's first may be its signature, or lie outside
   * it.
   */
  private Optional<RoaringBitmap> byFunction(Source.Function function, List<Code.Line> lines) {
    int indent =
        before
            .lines
            .get(Math.min(before.indexOf(function.first()), before.lines.size() - 1))
            .indent();
    return lines.stream().allMatch(line -> line.indent() > indent) && !old.body(function).isEmpty()
        ? Optional.of(old.reaching(function.first(), function.last()))
        : Optional.empty();
  }

  /** The first line of the new text whose change could not be placed, if there is one. */
  public OptionalInt unplaced() {
    return unplaced == 0 ? OptionalInt.empty() : OptionalInt.of(unplaced);
  }

  /**
   * The first changed line that no spec is known to reach. A run that ends by _exit leaves no
   * counters.
   */
  public OptionalInt unreached() {
    return unreached == 0 ? OptionalInt.empty() : OptionalInt.of(unreached);
  }

  /** The most specs that one change can matter to, and its line. */
  public Optional<Map.Entry<Integer, Integer>> widest() {
    return Optional.ofNullable(byReach.lastEntry());
  }

  /** Whether it is of more than comments and blank lines. */
  public boolean changesCode() {
    return changesCode;
  }

  /** The specs that the changes which were placed can matter to. */
  public RoaringBitmap affected() {
    return affected;
  }

  /**
   * For each change, the specs that come closest to it. It is a guess, and only fit for an order.
   */
  public List<RoaringBitmap> nearest() {
    return nearest;
  }

  /** The file with its new text. What was known of the changed lines is lost. */
  public Source applied() {
    Source now = new Source(old.name(), text);
    moved.forEach(
        (was, is) -> {
          Optional.ofNullable(old.starts().get(was)).ifPresent(name -> now.starts().put(is, name));
          Optional.ofNullable(old.reach().get(was)).ifPresent(specs -> now.reach().put(is, specs));
        });
    return now;
  }
}
