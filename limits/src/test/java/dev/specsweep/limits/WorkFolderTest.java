package dev.specsweep.limits;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;

class WorkFolderTest {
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
