package dev.specsweep.record.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.TreeMap;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class SpecDigestsTest {
  @Provide
  Arbitrary<SpecDigests> digests() {
    Arbitrary<String> names =
        Arbitraries.of("a", "#", "\t", "\n", "::", " ", "é", "\\", "/b", "# other files: ")
            .list()
            .ofMinSize(1)
            .ofMaxSize(3)
            .map(pieces -> "x" + String.join("", pieces) + "y");
    Arbitrary<String> digest =
        Arbitraries.of("0123456789abcdef", "ffffffffffffffff", "0000000000000000");
    Arbitrary<SpecId> ids =
        Combinators.combine(names, Arbitraries.of("", "case"))
            .as((file, name) -> new SpecId(file.substring(1), name));
    return Combinators.combine(Arbitraries.maps(ids, digest).ofMaxSize(4), digest)
        .as((specs, others) -> new SpecDigests(new TreeMap<>(specs), others));
  }

  @Property(seed = "51", tries = 1000)
  void whatIsWrittenIsReadBack(@ForAll("digests") SpecDigests digests) {
    assertThat(SpecDigests.parse(digests.text(), "f")).isEqualTo(digests);
    assertThat(SpecDigests.parse(digests.text().replace("\n", " \r\n"), "f")).isEqualTo(digests);
  }

  @Property(seed = "52", tries = 500)
  void aMergeTakesTheSideThatChanged(
      @ForAll("digests") SpecDigests base, @ForAll("digests") SpecDigests changed) {
    assertThat(SpecDigests.merge(base, base, changed)).isEqualTo(changed);
    assertThat(SpecDigests.merge(base, changed, base)).isEqualTo(changed);
  }
}
