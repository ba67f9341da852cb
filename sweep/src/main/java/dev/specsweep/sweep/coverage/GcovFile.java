package dev.specsweep.sweep.coverage;

import static java.util.Objects.requireNonNull;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A notes or data file of GCC, cut at its functions. Only the lengths of its records are read; what
 * they mean is left to gcov.
 *
 * @param head what comes before the first function
 * @param functions the records of each, by its number
 */
@SuppressWarnings("ArrayRecordComponent") // They are never compared.
record GcovFile(byte[] head, Map<Integer, byte[]> functions) {
  private static final int NOTES = 0x67636e6f;
  private static final int DATA = 0x67636461;
  private static final int FUNCTION = 0x01000000;

  /** A file as one piece. */
  static GcovFile whole(byte[] bytes) {
    return new GcovFile(new byte[0], Map.of(0, bytes));
  }

  /** Empty unless its records fill it exactly, as they would not in a format that is new. */
  static Optional<GcovFile> cut(byte[] bytes) {
    ByteBuffer in = ByteBuffer.wrap(bytes).order(ByteOrder.nativeOrder());
    try {
      int magic = in.getInt();
      int version = in.getInt();
      int major = 10 * ((version >>> 24) - 'A') + ((version >> 16) & 0xff) - '0';
      if ((magic != NOTES && magic != DATA) || major < 9) {
        return Optional.empty();
      }
      // From GCC 12 on, a checksum follows the stamp, and lengths are in bytes.
      int unit = major < 12 ? Integer.BYTES : 1;
      skip(in, major < 12 ? 4 : 8);
      if (magic == NOTES) {
        skip(in, (long) unit * in.getInt() + 4); // The compiler's folder, and a flag.
      }
      List<Integer> starts = new ArrayList<>();
      while (in.remaining() > Integer.BYTES) {
        int start = in.position();
        int tag = in.getInt();
        int length = in.getInt();
        if (tag == FUNCTION && length > 0) {
          starts.add(start);
        }
        skip(
            in,
            (long) unit
                * Math.max(0, length)); // Counters that are all zero have a negative length.
      }
      starts.add(in.position());
      Map<Integer, byte[]> functions = new HashMap<>();
      for (int i = 0; i + 1 < starts.size(); i++) {
        functions.put(
            in.getInt(starts.get(i) + 8),
            Arrays.copyOfRange(bytes, starts.get(i), starts.get(i + 1)));
      }
      return functions.size() == starts.size() - 1 && (!in.hasRemaining() || in.getInt() == 0)
          ? Optional.of(new GcovFile(Arrays.copyOf(bytes, starts.get(0)), functions))
          : Optional.empty();
    } catch (BufferUnderflowException | IndexOutOfBoundsException e) {
      return Optional.empty();
    }
  }

  private static void skip(ByteBuffer in, long count) {
    if (count < 0 || count > in.remaining()) {
      throw new BufferUnderflowException();
    }
    in.position(in.position() + (int) count);
  }

  /** A file with one function alone. */
  byte[] only(int function) {
    byte[] records = requireNonNull(functions.get(function));
    return ByteBuffer.allocate(head.length + records.length).put(head).put(records).array();
  }
}
