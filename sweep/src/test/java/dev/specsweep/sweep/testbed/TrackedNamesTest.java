package dev.specsweep.sweep.testbed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.specsweep.record.host.Caller;
import dev.specsweep.sweep.Needs;
import dev.specsweep.sweep.Workspace;
import dev.specsweep.sweep.context.Context;
import dev.specsweep.sweep.context.Interrupt;
import dev.specsweep.sweep.report.LiveProgress;
import dev.specsweep.sweep.report.Terminal;
import dev.specsweep.sweep.spec.Listing;
import dev.specsweep.sweep.text.Glob;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Each test leaves git's index and the folder as a file system that ignores case would. */
class TrackedNamesTest {
  @RegisterExtension final Workspace ws = new Workspace();

  @BeforeEach
  void aCheckout() {
    Needs.programs("git");
    ws.shell("git init -q; mkdir -p specs/dir; cd specs; touch a.sh b.sh dir/c.sh é.sh; git add .");
  }

  private Listing suite() {
    return Listing.of(ws.path("specs"), Set.of());
  }

  private List<String> warnings(String... exclude) {
    List<String> warnings = new ArrayList<>();
    OutputStream none = OutputStream.nullOutputStream();
    TrackedNames.check(
        suite(),
        Stream.of(exclude).map(Glob::parse).toList(),
        new Context(
            new Caller(ws.root(), ws.environment),
            new Interrupt(),
            warnings::add,
            LiveProgress.beforeTheResult(new Terminal(none, false, none, false, Map.of())),
            1));
    return warnings;
  }

  @Test
  void aCheckoutThatLostOneOfTwoFilesIsRefusedUnlessBothAreExcluded() {
    ws.shell("git update-index --add --cacheinfo 100644,$(git rev-parse :specs/a.sh),specs/A.sh");
    assertThatThrownBy(this::warnings).hasMessageEndingWith("volume:\n  A.sh and a.sh");
    assertThatThrownBy(() -> warnings("A.sh")).hasMessageContaining("A.sh and a.sh");
    assertThat(warnings("[Aa].sh")).isEmpty();
  }

  @Test
  void aNewSpellingGetsAWarningAndADeletionGetsNone() {
    ws.shell("cd specs; rm b.sh é.sh; touch e\u0301.sh; mv dir other; mv other Dir");
    assertThat(warnings())
        .singleElement()
        .asString()
        .endsWith(":\n  dir/c.sh is Dir/c.sh here\n  é.sh is e\u0301.sh here");
  }

  @Test
  void aListingTellsWhetherItsFileSystemIgnoresCase() {
    assertThat(suite().ignoresCase()).isEqualTo(Files.exists(ws.path("SPECS")));
  }
}
