package dev.specsweep.sweep.spec;

import static org.assertj.core.api.Assertions.assertThat;

import dev.specsweep.limits.Folders;
import dev.specsweep.limits.os.FileStamp;
import dev.specsweep.limits.os.OsText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class ListingTest {
  /** A slash sorts between these names' second bytes, so a folder's entries need not follow it. */
  @Provide
  Arbitrary<List<String>> folders() {
    return Arbitraries.of("a", "a.b", "a-", "a0", "a b", "b", "é", "\udcff", "😀", "\uffee")
        .list()
        .ofMinSize(1)
        .ofMaxSize(3)
        .map(parts -> String.join("/", parts))
        .list()
        .ofMaxSize(30);
  }

  @Property(seed = "2", tries = 200)
  void itsEntriesBehaveAsASortedMap(
      @ForAll("folders") List<String> added, @ForAll("folders") List<String> toggled) {
    Map<String, FileStamp> ours = new SortedStamps(new ArrayList<>());
    Map<String, FileStamp> model = new TreeMap<>(OsText.BYTE_ORDER);
    for (int i = 0; i < added.size(); i++) {
      FileStamp stamp = new FileStamp(0, i, 0, 0, 0);
      assertThat(ours.put(added.get(i), stamp)).isEqualTo(model.put(added.get(i), stamp));
    }
    for (String path : toggled) {
      assertThat(ours.containsKey(path)).isEqualTo(model.containsKey(path));
      assertThat(ours.get(path)).isEqualTo(model.get(path));
      assertThat(ours.remove(path)).isEqualTo(model.remove(path));
    }
    assertThat(ours).containsExactlyEntriesOf(model);
  }

  @Property(seed = "1", tries = 40)
  void itHoldsEveryPathInTheOrderOfItsBytes(@ForAll("folders") List<String> folders)
      throws IOException {
    Path root = Files.createTempDirectory("listing");
    try {
      folders.forEach(
          name ->
              Folders.writeForAll(
                  Folders.create(OsText.resolve(root, name)).resolve("a.txt"), new byte[0]));
      try (Stream<Path> all = Files.walk(root)) {
        assertThat(Listing.everything(root).entries().keySet())
            .containsExactlyElementsOf(
                all.skip(1).map(root::relativize).sorted().map(OsText::of).toList());
      }
    } finally {
      Folders.delete(root);
    }
  }
}
