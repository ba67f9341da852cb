package dev.specsweep.record.log;

import dev.specsweep.classifier.Transcript;
import dev.specsweep.classifier.cause.Channel;
import dev.specsweep.limits.Fault;
import dev.specsweep.limits.Folders;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.record.text.TextFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * The output that a log keeps, in a folder for each spec and a file for each stream that is not
 * empty.
 */
public record KeptOutput(Path log) {
  static final String FOLDER = "output";

  private Path folder(SpecId spec) {
    return OsText.resolve(log.resolve(FOLDER), spec.file());
  }

  private Path file(SpecId spec, String side, Channel channel) {
    return folder(spec).resolve(side + "." + channel.label());
  }

  /** What the interpreter of a name wrote. */
  public String read(SpecId spec, String side, Channel channel) {
    Path file = file(spec, side, channel);
    try {
      return Files.exists(file) ? OsText.decode(Files.readAllBytes(file)) : "";
    } catch (IOException e) {
      throw Fault.io("read", file, e);
    }
  }

  public void keep(SpecId spec, String side, Transcript transcript) {
    for (Channel channel : Channel.values()) {
      if (!transcript.text(channel).isEmpty()) {
        Folders.create(folder(spec));
        TextFiles.write(file(spec, side, channel), transcript.text(channel));
      }
    }
  }

  void copyFrom(KeptOutput other, SpecId spec) {
    Path theirs = other.folder(spec);
    try {
      for (Path file : Files.isDirectory(theirs) ? Folders.list(theirs) : List.<Path>of()) {
        Files.copy(file, Folders.create(folder(spec)).resolve(theirs.relativize(file)));
      }
    } catch (IOException e) {
      throw Fault.io("copy", theirs, e);
    }
  }
}
