package dev.specsweep.gates;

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

  public String read(ByteSize most) {
    return TextFiles.read(path, name, most);
  }
}
