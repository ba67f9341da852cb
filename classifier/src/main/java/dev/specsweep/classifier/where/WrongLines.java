package dev.specsweep.classifier.where;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What is wrong in one stream, by position in the wanted output, as in {@code 2,5-6,6+3}: lines 2,
 * 5 and 6 are wrong or missing, and three extra lines follow line 6. A long list ends in {@code
 * 900...DIGEST}, which stands for all that is wrong from line 900 on.
 *
 * <p>The digest is a sum over the single lines, so two lists that were cut at different lines can
 * still be compared.
 *
 * @param cut the line from which on there is only the digest
 */
public record WrongLines(List<Gap> gaps, int cut, long digest) {
  public static final int UNCUT = Integer.MAX_VALUE;
  public static final WrongLines NONE = new WrongLines(List.of(), UNCUT, 0);

  private static final int LONGEST_TEXT = 400;

  /** How many places are named in words. */
  private static final int NAMED = 5;

  private static final Pattern ITEM =
      Pattern.compile("(\\d{1,9})(?:-(\\d{1,9})|\\+(\\d{1,9})|\\.\\.\\.([0-9a-f]{16}))?");

  /** After a wanted line, so many wrong ones and then so many extra ones. */
  public record Gap(int after, int wrong, int extra) {
    int end() {
      return after + wrong;
    }

    @Override
    public String toString() {
      String lines =
          wrong == 0 ? "" : wrong == 1 ? Integer.toString(end()) : (after + 1) + "-" + end();
      return extra == 0 ? lines : lines + (wrong == 0 ? "" : ",") + end() + "+" + extra;
    }

    /**
     * The digest of its part from a line on. Extra lines count as being at the line that they
     * precede.
     */
    long digestFrom(int line) {
      long sum = extra > 0 && end() + 1 >= line ? mix((long) extra << 32 | end()) : 0;
      for (int number = Math.max(after + 1, line); number <= end(); number++) {
        sum += mix(number);
      }
      return sum;
    }
  }

  /** SplitMix64's finaliser. It is part of the record's format. */
  static long mix(long value) {
    long bits = value + 0x9e3779b97f4a7c15L;
    bits = (bits ^ (bits >>> 30)) * 0xbf58476d1ce4e5b9L;
    bits = (bits ^ (bits >>> 27)) * 0x94d049bb133111ebL;
    return bits ^ (bits >>> 31);
  }

  /** Collects gaps from the top down, in bounded memory. */
  public static final class Builder {
    private final List<Gap> gaps = new ArrayList<>();
    private Gap open = new Gap(0, 0, 0);
    private int length;
    private int cut = UNCUT;
    private long digest;
    private int count;

    /** After a wanted line, so many wanted lines stand against so many others. */
    public void add(int after, int wanted, int got) {
      if (wanted + got == 0) {
        return;
      }
      if (after != open.end()) {
        flush();
        open = new Gap(after, 0, 0);
      }
      open = new Gap(open.after, open.wrong + wanted, open.extra + Math.max(0, got - wanted));
    }

    /** So many lines after a wanted one could not be aligned, and a digest stands for them. */
    void addUnaligned(int after, int lines, long hash) {
      flush();
      cut = Math.min(cut, after + 1);
      digest += hash;
      count += lines;
    }

    private void flush() {
      if (open.wrong + open.extra == 0) {
        return;
      }
      count += open.wrong + open.extra;
      if (cut == UNCUT && (length += open.toString().length() + 1) > LONGEST_TEXT) {
        cut = open.after + 1;
      }
      if (cut == UNCUT) {
        gaps.add(open);
      } else {
        digest += open.digestFrom(0);
      }
      open = new Gap(open.end(), 0, 0);
    }

    /** How many lines are wrong, missing or extra. */
    public int count() {
      flush();
      return count;
    }

    public WrongLines build() {
      flush();
      return new WrongLines(List.copyOf(gaps), cut, digest);
    }
  }

  /**
   * Reads what {@link #toString} wrote.
   *
   * @throws IllegalArgumentException if the text is anything else
   */
  static WrongLines parse(String text) {
    Builder lines = new Builder();
    int end = 0;
    for (String item : text.split(",", -1)) {
      Matcher form = ITEM.matcher(item);
      int first = form.matches() ? Integer.parseInt(form.group(1)) : -1;
      int after = first >= 0 && form.group(3) != null ? first : first - 1;
      if (after < end) {
        throw new IllegalArgumentException("its lines are not numbers in order");
      }
      int last = form.group(2) == null ? first : Integer.parseInt(form.group(2));
      if (form.group(4) != null) {
        lines.addUnaligned(after, 0, HexFormat.fromHexDigitsToLong(form.group(4)));
      } else if (form.group(3) != null) {
        lines.add(after, 0, Integer.parseInt(form.group(3)));
      } else {
        lines.add(after, Math.max(0, last - after), 0);
      }
      end = last;
    }
    return lines.build();
  }

  /** Whether it is certain that all that is wrong here is also wrong in another list. */
  boolean isWithin(WrongLines other) {
    int from = Math.min(cut, other.cut);
    if (from != UNCUT && reaches(from) && digestFrom(from) != other.digestFrom(from)) {
      return false;
    }
    // Among wrong lines, no one can tell which are the extra ones, so those may move within their
    // gap.
    int[] spare = other.gaps.stream().mapToInt(Gap::extra).toArray();
    for (Gap gap : gaps) {
      if (gap.after + 1 >= from) {
        break;
      }
      int end = Math.min(gap.end(), from - 1);
      OptionalInt around =
          IntStream.range(0, spare.length)
              .filter(i -> other.gaps.get(i).after <= gap.after && end <= other.gaps.get(i).end())
              .findFirst();
      if (around.isEmpty()
          || (gap.end() + 1 < from && (spare[around.getAsInt()] -= gap.extra) < 0)) {
        return false;
      }
    }
    return true;
  }

  private boolean reaches(int line) {
    return cut != UNCUT
        || gaps.stream().anyMatch(gap -> gap.end() + Math.min(1, gap.extra) >= line);
  }

  private long digestFrom(int line) {
    return digest + gaps.stream().mapToLong(gap -> gap.digestFrom(line)).sum();
  }

  WrongLines withoutExtras() {
    return withoutExtrasAfter(-1);
  }

  /** Keeps only the extra lines that come no later than right after a wanted one. */
  WrongLines withoutExtrasAfter(int line) {
    return new WrongLines(
        gaps.stream()
            .map(gap -> gap.end() > line ? new Gap(gap.after, gap.wrong, 0) : gap)
            .filter(gap -> gap.wrong + gap.extra > 0)
            .toList(),
        cut,
        digest);
  }

  boolean lacksTheFirst() {
    return gaps.stream().limit(1).anyMatch(gap -> gap.after == 0 && gap.wrong > 0);
  }

  /** Whether a wanted line is wrong or missing, and not only extra ones are there. */
  public boolean lacksAny() {
    return gaps.stream().anyMatch(gap -> gap.wrong > 0);
  }

  /** As in "line 3 is wrong" and "5 extra lines follow it". A stream other than stdout is named. */
  List<String> inWords(String of) {
    List<String> wrong =
        gaps.stream()
            .filter(gap -> gap.wrong > 0)
            .map(gap -> new Gap(gap.after, gap.wrong, 0).toString())
            .toList();
    List<Gap> extra = gaps.stream().filter(gap -> gap.extra > 0).toList();
    List<String> words = new ArrayList<>();
    boolean isOne = gaps.stream().mapToInt(Gap::wrong).sum() == 1;
    int more = gaps.stream().filter(gap -> gap.wrong > 0).skip(NAMED).mapToInt(Gap::wrong).sum();
    if (!wrong.isEmpty()) {
      words.add(
          (isOne ? "line " : "lines ")
              + few(wrong, more)
              + of
              + (isOne ? " is wrong" : " are wrong"));
    }
    if (!extra.isEmpty()) {
      int count = extra.stream().mapToInt(Gap::extra).sum();
      String place =
          isOne && gaps.size() == 1
              ? "it"
              : (extra.size() == 1 ? "line " : "lines ")
                  + few(
                      extra.stream().map(gap -> Integer.toString(gap.end())).toList(),
                      extra.size() - NAMED)
                  + of;
      words.add(
          count
              + (count == 1 ? " extra line " : " extra lines ")
              + (extra.size() == 1 && extra.get(0).end() == 0
                  ? (count == 1 ? "comes" : "come") + " first" + of.replace(" of ", " in ")
                  : (count == 1 ? "follows " : "follow ") + place));
    }
    if (cut != UNCUT) {
      words.add("more" + of + " is wrong from line " + cut + " on");
    }
    return words;
  }

  private static String few(List<String> places, int more) {
    return places.stream().limit(NAMED).collect(joining(", "))
        + (more > 0 ? " and " + more + " more" : "");
  }

  /** The last gap, if it is known and lacks some wanted lines. */
  Optional<Gap> lastWrong() {
    return gaps.stream()
        .reduce((first, second) -> second)
        .filter(gap -> cut == UNCUT && gap.wrong > 0);
  }

  @Override
  public String toString() {
    Stream<String> rest =
        cut == UNCUT ? Stream.empty() : Stream.of(cut + "..." + HexFormat.of().toHexDigits(digest));
    return Stream.concat(gaps.stream().map(Gap::toString), rest).collect(joining(","));
  }
}
