package dev.specsweep.sweep.command.ledger;

import dev.specsweep.limits.Fault;
import dev.specsweep.limits.Folders;
import dev.specsweep.record.files.FolderLock;
import dev.specsweep.record.store.RecordFolder;
import dev.specsweep.sweep.config.ConfigFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;

/** Keeps two sweeps off one record. The kernel releases it, however its holder ends. */
public final class RecordLock implements AutoCloseable {
  private final List<FolderLock> locks = new ArrayList<>();
  private final Deque<Path> madeFolders = new ArrayDeque<>();

  public RecordLock(List<ConfigFile> subjects, boolean toWrite) {
    try {
      for (ConfigFile subject : subjects) {
        RecordFolder record = subject.record();
        if (toWrite) {
          make(subject);
        }
        locks.add(
            FolderLock.tryPatiently(record.path(), toWrite)
                .orElseThrow(
                    () ->
                        new Fault(
                            "another sweep is running on "
                                + record.verdictsName()
                                + "; wait for it to end, or stop it")));
        if (toWrite) {
          record.discardDrafts();
        }
      }
    } catch (Fault e) {
      close();
      throw e;
    }
  }

  private void make(ConfigFile subject) {
    RecordFolder record = subject.record();
    record.requireOwnFiles();
    Stream.of(subject.recordRoot().path(), record.path())
        .distinct()
        .filter(folder -> !Files.isDirectory(folder))
        .forEach(madeFolders::push);
    if (!Files.isWritable(Folders.create(record.path()))) {
      throw new Fault(
          "cannot write in " + record.name() + "; check its owner and mode, or set record.dir");
    }
  }

  @Override
  public void close() {
    for (Path folder : madeFolders) {
      try {
        Files.delete(folder);
      } catch (IOException e) {
        // It is not empty: the record was written.
      }
    }
    locks.forEach(FolderLock::close);
  }
}
