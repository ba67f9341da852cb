package dev.specsweep.limits.os;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class OsTextTest {
  @Provide
  Arbitrary<byte[]> bytes() {
    Arbitrary<byte[]> piece =
        Arbitraries.oneOf(
            Arbitraries.bytes().map(b -> new byte[] {b}),
            Arbitraries.of(
                    "é",
                    "e\u0301",
                    "日",
                    "😀",
                    "a",
                    "%",
                    " ",
                    "?",
                    "\ud7ff",
                    "\ue000",
                    "\ufffd",
                    "\udbff\udfff",
                    "\ud83d\udc80")
                .map(s -> s.getBytes(UTF_8)));
    return piece
        .list()
        .ofMaxSize(8)
        .map(
            pieces -> {
              ByteArrayOutputStream all = new ByteArrayOutputStream();
              pieces.forEach(all::writeBytes);
              return all.toByteArray();
            });
  }

  @Property(seed = "2", tries = 2000)
  void anyBytesRoundTripAndSortAsBytes(@ForAll("bytes") byte[] a, @ForAll("bytes") byte[] b) {
    assertThat(OsText.encode(OsText.decode(a))).isEqualTo(a);
    assertThat(Integer.signum(OsText.BYTE_ORDER.compare(OsText.decode(a), OsText.decode(b))))
        .isEqualTo(Integer.signum(Arrays.compareUnsigned(a, b)));
  }

  @Property(seed = "3")
  void anyNameRoundTripsThroughAPath(@ForAll("bytes") byte[] bytes) {
    String name = "n" + OsText.decode(bytes).replace('/', '_').replace('\0', '_');
    assertThat(OsText.of(OsText.path("/a/" + name + "/b"))).isEqualTo("/a/" + name + "/b");
    assertThat(OsText.of(OsText.path("../" + name))).isEqualTo("../" + name);
  }

  @Example
  void namesFoldAlikeThatDifferOnlyInCaseOrInHowAnAccentIsEncoded() {
    assertThat(OsText.folded("Dir/É.sh"))
        .isEqualTo(OsText.folded("dir/e\u0301.SH"))
        .isNotEqualTo(OsText.folded("dir/e.sh"));
  }
}
