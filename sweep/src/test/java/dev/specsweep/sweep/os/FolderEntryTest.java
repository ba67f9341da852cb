package dev.specsweep.sweep.os;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.specsweep.limits.Folders;
import dev.specsweep.limits.WorkFolder;
import dev.specsweep.limits.os.FileStamp;
import dev.specsweep.limits.os.OsText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;

class FolderEntryTest {
  @Provide
  Arbitrary<Set<String>> names() {
    return Arbitraries.of("a", "?", " ", "é", "\udcff", "\n", "😀")
        .list()
        .ofMinSize(1)
        .ofMaxSize(3)
        .map(parts -> String.join("", parts))
        .set()
        .ofMaxSize(5);
  }

  @Property(seed = "1", tries = 50)
  void namesAndStampsAreTheJdks(
      @ForAll("names") Set<String> names,
      @ForAll @IntRange(max = 0777) int mode,
      @ForAll @LongRange(max = 4_000_000_000_000_000_000L) long time)
      throws IOException {
    try (WorkFolder work = WorkFolder.open()) {
      Path folder = Folders.create(work.tree());
      for (String name : names) {
        Path file = Files.write(OsText.resolve(folder, name), new byte[mode]);
        Files.setLastModifiedTime(file, FileTime.from(time, TimeUnit.NANOSECONDS));
        Files.setAttribute(file, "unix:mode", mode);
      }
      List<FolderEntry> entries = FolderEntry.in(folder, name -> true);
      assertThat(entries).map(FolderEntry::name).containsExactlyInAnyOrderElementsOf(names);
      for (FolderEntry entry : entries) {
        Map<String, Object> stat =
            Files.readAttributes(OsText.resolve(folder, entry.name()), "unix:*", NOFOLLOW_LINKS);
        assertThat(entry.stamp())
            .isEqualTo(
                new FileStamp(
                    (Integer) stat.get("mode"),
                    mode,
                    (Long) stat.get("ino"),
                    time,
                    ((FileTime) stat.get("ctime")).to(TimeUnit.NANOSECONDS)));
      }
    }
  }
}
