package dev.specsweep.limits;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WorkFolderTest {
  /** As on macOS, where /tmp is a link to /private/tmp. */
  @Test
  void aLinkedTempFolderGivesARealPathOfTheUsualLength(@TempDir Path temp) throws Exception {
    assumeFalse(Files.isSymbolicLink(Path.of("/tmp")), "needs a /tmp that is no link itself");
    Path real =
        Files.createDirectory(
            Path.of("/tmp/t%06d".formatted(ProcessHandle.current().pid() % 1_000_000)));
    Path link = Files.createSymbolicLink(temp.resolve("tmp"), real);
    try (WorkFolder work = WorkFolder.open(Map.of("TMPDIR", link.toString()))) {
      assertThat(real.toString()).hasSameSizeAs("/private/tmp");
      assertThat(work.path().getParent()).isEqualTo(real);
      assertThat(work.path().toString()).hasSameSizeAs(PrivateView.ROOT).endsWith("-views");
    } finally {
      Files.delete(real);
    }
  }

  @Test
  void workersThatOpenFoldersAtOnceClearTheAbandonedOnes() throws Exception {
    ExecutorService workers = Executors.newFixedThreadPool(8);
    try (WorkFolder work = WorkFolder.open()) {
      String name = work.path().getFileName().toString();
      List<Path> abandoned = new ArrayList<>();
      for (int i = 100; i < 300; i++) {
        // Each is complete before it has a work folder's name.
        Path draft = Files.createDirectory(work.path().resolve("draft"));
        Files.createFile(draft.resolve("specsweep.lock"));
        abandoned.add(
            Files.move(
                draft, work.path().resolveSibling(name.substring(0, name.length() - 3) + i)));
      }
      Callable<WorkFolder> open = work::another;
      for (Future<WorkFolder> opened : workers.invokeAll(Collections.nCopies(8, open))) {
        assertThat(opened.get().path()).isDirectory();
      }
      assertThat(abandoned).filteredOn(Files::exists).isEmpty();
    } finally {
      workers.shutdown();
    }
  }
}
