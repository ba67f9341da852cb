package dev.specsweep.sweep.format;

import static org.assertj.core.api.Assertions.assertThat;

import dev.specsweep.sweep.Workspace;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class SuiteFilesTest {
  @RegisterExtension final Workspace ws = new Workspace();

  /** The disk has a.out and the listing A.out, as where the file system ignores case. */
  @Test
  void aFileIsFoundOnlyAsItIsListedOrThroughALink() {
    ws.shell("mkdir -p dir/deep; touch a.out dir/deep/b.out; ln -s dir link");
    SuiteFiles files =
        new SuiteFiles(
            ws.root(),
            Map.of(),
            Map.of(),
            start ->
                Stream.of("A.out", "a.out.old", "dir", "dir/deep", "dir/deep/b.out", "link")
                    .filter(name -> name.startsWith(start)));
    assertThat(files.has("a.out")).isFalse();
    assertThat(files.read("a.out")).isEmpty();
    assertThat(Stream.of("dir/deep/b.out", "link/deep/b.out", "./dir//deep/b.out"))
        .allMatch(files::has);
  }
}
