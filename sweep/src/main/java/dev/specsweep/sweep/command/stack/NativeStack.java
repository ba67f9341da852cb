package dev.specsweep.sweep.command.stack;

import static java.util.stream.Collectors.joining;

import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.classifier.text.Lines;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Where an interpreter was when it crashed or hung.
 *
 * @param frames its own, the innermost first
 * @param place what tells this bug from others, as in "in push, called by call"
 */
public record NativeStack(List<Frame> frames, String place) {
  /** A function that stands so often in one stack has run away. */
  private static final int RECURSION = 10;

  private static final Pattern START = Pattern.compile("\\((?:gdb|lldb)\\) bt.*");
  private static final Pattern FRAME =
      Pattern.compile(
          "[ *]*+#\\d++ ++(?:0x\\p{XDigit}++ in )?(.*?) ?\\([^()]*+\\)(?: at (\\S++))?(?: from (.*+))?");
  private static final Pattern SYSTEM_LIBRARY =
      Pattern.compile(
          "/usr/lib/system/.*|(?:.*/)?(?:lib(?:c|m|pthread|stdc\\+\\+|c\\+\\+\\w*|gcc_s|\\w+san|clang_rt)|ld)[.-][^/]*");
  private static final Pattern RUNTIME =
      Pattern.compile(
          "|\\?\\?|_start|_{1,3}(?:lldb|[a-z]{1,2}san|sanitizer|interceptor|libc|GI|pthread|assert|rust).*|abort|raise|rust_\\w*(?:panic|unwind)|(?:std|core)::(?:panic|sys|process::abort).*");

  /** A function, and its file and line if the program has debug information. */
  public record Frame(String function, String at) {}

  /**
   * Reads a debugger's output. It is empty if no frame is the program's own and has a name.
   *
   * @param hung whether the stacks are looks at a running program. Otherwise the last is its end
   */
  static Optional<NativeStack> in(String output, boolean hung) {
    List<List<Frame>> stacks = new ArrayList<>();
    boolean within = false;
    for (String line : Lines.of(output).toList()) {
      Matcher frame = FRAME.matcher(Escapes.clip(line, 2000));
      if (START.matcher(line).matches()) {
        stacks.add(new ArrayList<>());
        within = true;
      } else if (within && line.endsWith("<signal handler called>")) {
        stacks.get(stacks.size() - 1).clear(); // A handler that aborts is not where the bug is.
      } else if (within && frame.matches()) {
        if (!RUNTIME.matcher(frame.group(1)).matches()
            && !SYSTEM_LIBRARY.matcher(String.valueOf(frame.group(3))).matches()) {
          stacks
              .get(stacks.size() - 1)
              .add(new Frame(frame.group(1), Objects.requireNonNullElse(frame.group(2), "")));
        }
      } else {
        within &= line.startsWith("* thread");
      }
    }
    stacks.removeIf(List::isEmpty);
    return stacks.stream()
        .reduce((first, second) -> second)
        .map(last -> new NativeStack(last, placeOf(last, hung ? stacks : List.of())));
  }

  private static String placeOf(List<Frame> last, List<List<Frame>> looks) {
    List<String> names = functionsOf(last);
    // The stack can run out in any function of the cycle, so the first by name stands for it.
    Optional<String> recursing =
        names.stream()
            .filter(name -> Collections.frequency(names, name) >= RECURSION)
            .min(Comparator.naturalOrder());
    if (recursing.isPresent()
        && names.subList(0, RECURSION).stream()
            .anyMatch(name -> Collections.frequency(names, name) >= RECURSION)) {
      return "in a recursion of " + recursing.get();
    }
    if (looks.isEmpty()) {
      return "in " + names.stream().limit(2).collect(joining(", called by "));
    }
    return "in "
        + names.stream()
            .filter(name -> looks.stream().allMatch(look -> functionsOf(look).contains(name)))
            .findFirst()
            .orElse(names.get(0));
  }

  private static List<String> functionsOf(List<Frame> frames) {
    return frames.stream().map(Frame::function).toList();
  }
}
