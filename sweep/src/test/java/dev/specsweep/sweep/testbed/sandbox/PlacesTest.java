package dev.specsweep.sweep.testbed.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import dev.specsweep.classifier.text.Traces;
import dev.specsweep.limits.PrivateView;
import dev.specsweep.limits.RunFolders;
import java.nio.file.Path;
import java.util.function.Function;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.CharRange;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;

class PlacesTest {
  private static final Places VIEW =
      new Places(PrivateView.TREE, Path.of("/nowhere"), PrivateView.FOLDERS);

  private static Places onHost(String root) {
    return new Places(root + "/suite", Path.of(root, "suite"), new RunFolders(root + "/0k7"));
  }

  private static String cut(String path, int head, int tail, String mark) {
    int end = Math.min(head, path.length());
    return "at "
        + path.substring(0, end)
        + mark
        + path.substring(Math.max(end, Math.min(tail, path.length())))
        + ":1: boom";
  }

  @Property(seed = "31", tries = 3000)
  void aShortenedPathIsTheSameInBothModes(
      @ForAll @CharRange(from = 'a', to = 'z') @StringLength(7) String name,
      @ForAll @IntRange(max = 40) int head,
      @ForAll @IntRange(min = 1, max = 45) int tail,
      @ForAll boolean inTmp,
      @ForAll boolean keepsHead,
      @ForAll boolean onMac) {
    // A head that ends within /private/tmp/ is not known for a run's path.
    Assume.that(!onMac || !keepsHead || head > "/private/tmp/".length());
    Places host =
        onHost(
            (onMac ? "/private/tmp/specsw" + name.substring(4) : "/tmp/specsweep-" + name)
                + "-views");
    Function<Places, String> shown =
        places ->
            places.hide(
                cut(
                    (inTmp ? places.folders().tmp() : places.suite()) + "/a/b.lua",
                    keepsHead ? head : 0,
                    keepsHead ? 99 : tail,
                    "..."));
    assertThat(shown.apply(host)).isEqualTo(shown.apply(VIEW));
    assertThat(Traces.mask(shown.apply(host))).doesNotContain("specsw", "views", "suite/", "000");
  }

  @Property(seed = "32", tries = 500)
  void aWrappedPathIsTheSameInBothModes(
      @ForAll @CharRange(from = 'a', to = 'z') @StringLength(3) String name,
      @ForAll @IntRange(min = 10, max = 40) int column) {
    Places host = onHost("/var/tmp/specsweep-" + name + "-views");
    assertThat(host.hide(cut(host.suite() + "/a.lua", column, column, "\n")))
        .isEqualTo(VIEW.hide(cut(VIEW.suite() + "/a.lua", column, column, "\n")));
  }

  @Test
  void textThatIsOnlyLikeAPathStays() {
    String text =
        "page-views /tmp/specsweep-demo /src/specsweep-d/x data/suite/ ==1== pid 7 {tmp}/output_one";
    assertThat(Traces.mask(onHost("/tmp/specsweep-dxxxxxe-views").hide(text))).isEqualTo(text);
  }

  @Provide
  Arbitrary<String> wordsLikeAPath() {
    return Arbitraries.of(
            "act", "ivate", "private", "ate", "-", "-views", "views", "...", "e", "me", "p", "/",
            "/tmp/", "specs", "spec", "suite", " ")
        .list()
        .ofMaxSize(6)
        .map(pieces -> String.join("", pieces))
        .filter(text -> !text.contains("views/suite"));
  }

  @Property(seed = "33", tries = 3000)
  void wordsThatHoldNoPathOfARunAreNotMasked(@ForAll("wordsLikeAPath") String text) {
    assertThat(Traces.mask(text)).isEqualTo(text);
  }

  @Test
  void anEncodedOrRelativePathIsTheSameInBothModes() {
    Function<Places, String> shown =
        places ->
            places.hide(
                places.suite().replace("/", "%2F")
                    + " ../"
                    + Path.of(places.folders().base()).getFileName()
                    + "/home");
    assertThat(shown.apply(onHost("/tmp/specsweep-abcdefg-views"))).isEqualTo(shown.apply(VIEW));
  }
}
