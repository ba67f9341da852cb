package dev.specsweep.gates;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.util.Objects.requireNonNull;

import dev.specsweep.limits.ByteSize;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.text.TextFiles;
import java.nio.file.Path;

/**
 * A file for a gate to check.
 *
 * @param name what findings call it
 */
public record Input(Path path, String name) {
  /** A file beside this one. */
  public Input sibling(String fileName) {
    return new Input(
        path.resolveSibling(fileName), name.substring(0, name.lastIndexOf('/') + 1) + fileName);
  }

  public String fileName() {
    return OsText.of(requireNonNull(path.getFileName()));
  }

  /**
   * A gate also reads UTF-16 without a mark, where the zero bytes of ASCII all fall on one side.
   */
  public String read(ByteSize most) {
    byte[] bytes = TextFiles.readAtMost(path, name, most);
    String text = TextFiles.decode(bytes);
    int[] zeros = new int[2];
    int length = Math.min(bytes.length, 256);
    for (int i = 0; i < length; i++) {
      zeros[i % 2] += bytes[i] == 0 ? 1 : 0;
    }
    boolean oneSided = Math.min(zeros[0], zeros[1]) == 0 && zeros[0] + zeros[1] > length / 4;
    // A text that has a mark has lost those zeros already.
    return oneSided && bytes.length % 2 == 0 && text.lastIndexOf('\0', length) >= 0
        ? new String(bytes, zeros[1] > 0 ? UTF_16LE : UTF_16BE)
        : text;
  }
}
