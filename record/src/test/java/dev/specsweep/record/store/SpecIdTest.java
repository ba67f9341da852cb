package dev.specsweep.record.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.specsweep.classifier.Judgement;
import dev.specsweep.classifier.RecordVersion;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class SpecIdTest {
  @Provide
  Arbitrary<String> names() {
    return Arbitraries.of(
            "a", ":", "::", "\t", "\n", "\\", "\\x3a", "#", "/", " ", "\udcff", "é", "\0")
        .list()
        .ofMinSize(1)
        .ofMaxSize(6)
        .map(parts -> String.join("", parts));
  }

  @Property(seed = "45", tries = 2000)
  void anyCaseOfAnyFileRoundTripsAndSortsBelowIt(
      @ForAll("names") String path, @ForAll("names") String name) {
    SpecId file = new SpecId(path.replace("\0", "0"));
    SortedMap<SpecId, Integer> rows =
        new TreeMap<>(Map.of(file, 1, file.withCase(name), 2, new SpecId(file.file() + "!"), 3));
    for (SpecId id : rows.keySet()) {
      assertThat(
              Row.parse(new Row(id, Judgement.MATCH).line(RecordVersion.V2), RecordVersion.V2)
                  .spec())
          .isEqualTo(id);
    }
    assertThat(SpecId.parse(file.field(RecordVersion.V1), RecordVersion.V1)).isEqualTo(file);
    assertThat(file.casesIn(rows).values()).containsExactly(2);
  }
}
