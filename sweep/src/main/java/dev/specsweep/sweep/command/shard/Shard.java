package dev.specsweep.sweep.command.shard;

import dev.specsweep.record.files.Digest;
import dev.specsweep.record.store.SpecId;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One of the parts into which a sweep is split, counted from 1. */
public record Shard(int index, int count) {
  public static final int MOST = 10_000;

  /** Reads {@code I/N}. Throws IllegalArgumentException. */
  public static Shard parse(String text) {
    Matcher form = Pattern.compile("(\\d{1,5})/(\\d{1,5})").matcher(text.strip());
    Shard shard =
        form.matches()
            ? new Shard(Integer.parseInt(form.group(1)), Integer.parseInt(form.group(2)))
            : new Shard(0, 0);
    if (shard.index < 1 || shard.index > shard.count || shard.count > MOST) {
      throw new IllegalArgumentException(
          "\"" + text + "\" is not a shard; write I/N, with I from 1 to N, and N at most " + MOST);
    }
    return shard;
  }

  /** The name alone decides, so adding a spec moves no other. */
  public boolean holds(SpecId spec) {
    return Long.parseLong(new Digest().add(spec.name()).hex().substring(0, 15), 16) % count
        == index - 1;
  }

  @Override
  public String toString() {
    return index + "/" + count;
  }
}
