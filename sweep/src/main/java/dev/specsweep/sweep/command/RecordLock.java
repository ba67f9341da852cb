package dev.specsweep.sweep.command;

import dev.specsweep.limits.Fault;
import dev.specsweep.limits.Folders;
import dev.specsweep.limits.os.FolderLock;
import dev.specsweep.record.store.RecordFolder;
import java.io.IOException;
import java.nio.file.Files;

/** Keeps two sweeps off one record. The kernel releases it, however its holder ends. */
public final class RecordLock implements AutoCloseable {
  private final RecordFolder record;
  private final FolderLock lock;
  private final boolean madeFolder;

  private RecordLock(RecordFolder record, boolean exclusive, boolean madeFolder) {
    this.record = record;
    this.madeFolder = madeFolder;
    this.lock =
        FolderLock.tryLock(record.path(), exclusive)
            .orElseThrow(
                () ->
                    new Fault(
                        "another sweep is running on "
                            + record.verdictsName()
                            + "; wait for it to end, or stop it"));
  }

  /** The lock of a command that will replace the record. A work folder must be open. */
  public static RecordLock toWrite(RecordFolder record) {
    record.requireOwnStatus();
    boolean missing = !Files.isDirectory(record.path());
    if (!Files.isWritable(Folders.create(record.path()))) {
      throw new Fault(
          "cannot write in " + record.name() + "; check its owner and mode, or set record.dir");
    }
    RecordLock lock = new RecordLock(record, true, missing);
    record.discardDrafts();
    return lock;
  }

  /** The lock of a command that only reads it, which other such commands can share. */
  static RecordLock toRead(RecordFolder record) {
    return new RecordLock(record, false, false);
  }

  @Override
  public void close() {
    try (lock) {
      if (madeFolder) {
        Files.delete(record.path());
      }
    } catch (IOException e) {
      // It is not empty: the record was written.
    }
  }
}
