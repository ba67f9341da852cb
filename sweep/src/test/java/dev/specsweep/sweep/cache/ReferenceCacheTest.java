package dev.specsweep.sweep.cache;

import static org.assertj.core.api.Assertions.assertThat;

import dev.specsweep.classifier.Transcript;
import dev.specsweep.limits.ByteSize;
import dev.specsweep.limits.Ending;
import dev.specsweep.limits.Folders;
import dev.specsweep.limits.Outcome;
import dev.specsweep.limits.Usage;
import dev.specsweep.limits.os.OsText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReferenceCacheTest {
  private static CachedRun answer(Ending ending, byte[] stdout, byte[] stderr) {
    return new CachedRun(
        new Outcome(ending, Usage.NONE),
        new Transcript(ending, OsText.decode(stdout), OsText.decode(stderr)));
  }

  @Property(seed = "17")
  void anAnswerReadsBackWhole(
      @ForAll @IntRange(min = -31, max = 255) int status,
      @ForAll @Size(max = 20) byte[] stdout,
      @ForAll @Size(max = 20) byte[] stderr) {
    CachedRun answer =
        answer(
            status < 0 ? new Ending.Signalled(-status) : new Ending.Exited(status), stdout, stderr);
    assertThat(CachedRun.decode(answer.encode())).isEqualTo(answer);
  }

  @Test
  void theOldestGenerationGoesWhenTheCacheIsFull(@TempDir Path folder) throws IOException {
    ByteSize room = new ByteSize(100_000);
    for (String generation : List.of("old", "new")) {
      try (ReferenceCache cache = new ReferenceCache(folder, generation, room)) {
        IntStream.range(0, 50)
            .forEach(
                key ->
                    cache.put("" + key, answer(new Ending.Exited(0), new byte[9000], new byte[0])));
      }
      Files.setLastModifiedTime(folder.resolve(generation), FileTime.fromMillis(0));
    }
    assertThat(Folders.size(folder)).isBetween(50_000L, room.bytes());
    assertThat(new ReferenceCache(folder, "new", room).get("0")).isPresent();
    assertThat(new ReferenceCache(folder, "old", room).get("0")).isEmpty();
  }
}
