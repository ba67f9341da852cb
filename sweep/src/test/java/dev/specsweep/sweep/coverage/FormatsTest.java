package dev.specsweep.sweep.coverage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.specsweep.limits.Fault;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.store.SpecId;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.roaringbitmap.RoaringBitmap;

/** The map's file, LCOV, and what is read of GCC's files. */
class FormatsTest {
  private static CoverageMap mapOf(Map<Integer, Set<Integer>> reach, String text) {
    Source source = new Source("vm.c", text);
    reach.forEach(
        (line, specs) ->
            source
                .reach()
                .put(line, RoaringBitmap.bitmapOf(specs.stream().mapToInt(it -> it).toArray())));
    source.starts().put(1, "f<int, 2>\nSF:forged");
    return new CoverageMap(
        Instant.ofEpochMilli(7),
        Map.of("files", Map.of("a\tb", "1")),
        Map.of(new SpecId("é\n.sh"), new CoverageMap.Entry(3, -9)),
        new TreeMap<>(Map.of("vm.c", source)));
  }

  @Property(seed = "42", tries = 100)
  void aMapIsReadAsItWasWrittenOrNotAtAll(
      @ForAll @Size(max = 20)
          Map<
                  @IntRange(min = 1, max = 99) Integer,
                  @Size(max = 3) Set<@IntRange(max = 70_000) Integer>>
              reach,
      @ForAll byte[] text,
      @ForAll @IntRange(max = 100_000) int cut)
      throws IOException {
    Path file = Files.createTempFile("map", "");
    try {
      CoverageMap map = mapOf(reach, OsText.decode(text));
      MapFile.write(map, file);
      assertThat(MapFile.read(file)).contains(map);
      byte[] bytes = Files.readAllBytes(file);
      Files.write(file, Arrays.copyOf(bytes, cut % bytes.length));
      assertThat(MapFile.read(file)).isEmpty();
    } finally {
      Files.delete(file);
    }
  }

  @Property(seed = "43", tries = 200)
  void lcovIsReadAsItWasWritten(
      @ForAll @Size(min = 1, max = 20)
          Map<@IntRange(min = 1, max = 99) Integer, @Size(max = 2) Set<@IntRange(max = 9) Integer>>
              reach,
      @ForAll boolean windows) {
    String text = Lcov.write(mapOf(reach, "int f() {\n}\n"), Path.of("/src"));
    Counts counts = new Counts();
    Lcov.read(
        (windows ? "\ufeff" + text.replace("\n", "\r\n") : text).getBytes(UTF_8),
        Path.of("/"),
        0,
        counts);
    assertThat(counts.files()).containsOnlyKeys(List.of(Path.of("/src/vm.c")));
    Counts.InFile file = counts.files().get(Path.of("/src/vm.c"));
    assertThat(file.lines().stream().boxed()).containsExactlyInAnyOrderElementsOf(reach.keySet());
    reach.forEach(
        (line, specs) -> assertThat(file.reached().get(line)).isEqualTo(!specs.isEmpty()));
    assertThat(file.functions().get(1)).startsWith("f<int, 2>");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "hello",
        "SF:a\nDA:1,1\n",
        "DA:1,1\n",
        "SF:a\nDA:x,1\nend_of_record",
        "SF:a\nDA:1\nend_of_record",
        "SF:a\nSF:b\nend_of_record"
      })
  void damagedLcovIsRefused(String text) {
    assertThatThrownBy(() -> Lcov.read(text.getBytes(UTF_8), Path.of("/"), 0, new Counts()))
        .isInstanceOf(Fault.class);
  }

  @Property(seed = "44", tries = 2000)
  void aFileOfGccIsCutWithoutLossOrNotAtAll(
      @ForAll @Size(max = 12) List<@IntRange(min = -1, max = 4) Integer> words) {
    ByteBuffer file =
        ByteBuffer.allocate(16 + 4 * words.size())
            .order(ByteOrder.nativeOrder())
            .putInt(0x67636461)
            .putInt(0x4232322a)
            .putLong(0);
    words.forEach(word -> file.putInt(word == 3 ? 0x01000000 : 4 * word));
    GcovFile.cut(file.array())
        .ifPresent(
            cut ->
                assertThat(
                        file.capacity()
                            - cut.head().length
                            - cut.functions().values().stream().mapToInt(it -> it.length).sum())
                    .isIn(0, 4));
  }

  @Property(seed = "45", tries = 200)
  void gcovsFieldsMayComeInAnyOrder(@ForAll long count, @ForAll Random random) throws IOException {
    Function<List<String>, String> object =
        fields -> {
          List<String> shuffled = new ArrayList<>(fields);
          Collections.shuffle(shuffled, random);
          return "{" + String.join(",", shuffled).replace('\'', '"') + "}";
        };
    String line =
        object.apply(List.of("'branches':[{'count':5}]", "'count':" + count, "'line_number':7"));
    String file =
        object.apply(
            List.of(
                "'file':'a.c'", "'lines':[" + line + "]", "'functions':[]", "'new':{'file':1}"));
    String report = object.apply(List.of("'data_file':'x'", "'files':[" + file + "]"));
    assertThat(GcovReport.read((report + report).getBytes(UTF_8)))
        .hasSize(2)
        .allSatisfy(
            one -> {
              assertThat(one.dataFile + one.files.get(0).name).isEqualTo("xa.c");
              assertThat(
                      (count == 0 ? one.files.get(0).unreached : one.files.get(0).reached).build())
                  .containsExactly(7);
            });
  }
}
