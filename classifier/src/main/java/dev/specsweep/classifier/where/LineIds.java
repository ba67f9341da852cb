package dev.specsweep.classifier.where;

import dev.specsweep.classifier.text.Lines;

/**
 * The lines of two texts as numbers, equal where the lines are. A line that the wanted text lacks
 * is {@link #FOREIGN} whatever it says, so nothing that is worked out from these depends on
 * garbage.
 */
final class LineIds {
  static final int FOREIGN = -1;

  final int[] wanted;
  final int[] got;

  private final String text;

  /**
   * A hash set of the distinct wanted lines. A line's id is one more than the offset of its first
   * copy.
   */
  private int[] slots = new int[16];

  private int distinct;

  LineIds(String wantedText, String gotText) {
    text = wantedText;
    wanted = new int[Math.toIntExact(Lines.count(wantedText))];
    for (int i = 0, at = 0; i < wanted.length; i++, at = end(text, at)) {
      int slot = slotOf(text, at);
      wanted[i] = slots[slot] == 0 ? at + 1 : slots[slot];
      if (slots[slot] == 0) {
        slots[slot] = at + 1;
        growIfFull();
      }
    }
    got = new int[Math.toIntExact(Lines.count(gotText))];
    for (int i = 0, at = 0; i < got.length; i++, at = end(gotText, at)) {
      int id = slots[slotOf(gotText, at)];
      got[i] = id == 0 ? FOREIGN : id;
    }
  }

  private static int end(String lines, int start) {
    int end = lines.indexOf('\n', start);
    return end < 0 ? lines.length() : end + 1;
  }

  /** The slot that holds the line at an offset of a text, or the empty one where it belongs. */
  private int slotOf(String lines, int start) {
    int length = end(lines, start) - start;
    long hash = 0;
    for (int i = start; i < start + length; i++) {
      hash = hash * 0x100000001b3L + lines.charAt(i);
    }
    for (int slot = (int) WrongLines.mix(hash); ; slot++) {
      slot &= slots.length - 1;
      int at = slots[slot] - 1;
      if (at < 0
          || (text.regionMatches(at, lines, start, length) && end(text, at) == at + length)) {
        return slot;
      }
    }
  }

  private void growIfFull() {
    if (++distinct > slots.length / 2) {
      int[] old = slots;
      slots = new int[2 * old.length];
      for (int id : old) {
        if (id != 0) {
          slots[slotOf(text, id - 1)] = id;
        }
      }
    }
  }
}
