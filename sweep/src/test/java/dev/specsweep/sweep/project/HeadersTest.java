package dev.specsweep.sweep.project;

import static org.assertj.core.api.Assertions.assertThat;

import dev.specsweep.record.host.Caller;
import dev.specsweep.record.json.Json;
import dev.specsweep.record.store.Header;
import dev.specsweep.record.store.RecordFormat;
import dev.specsweep.record.store.SweepRecord;
import dev.specsweep.sweep.Workspace;
import dev.specsweep.sweep.config.ConfigFile;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class HeadersTest {
  private static final ConfigFile EXAMPLE =
      ConfigFile.read(
          Caller.current(), Workspace.CHECKOUT.resolve("examples/shell/specsweep.toml"));

  @Provide
  Arbitrary<String> values() {
    return Arbitraries.strings().withChars("ab1 .,:#=/\\\"'\t\n\ré").ofMinLength(1).ofMaxLength(70);
  }

  private static Header headerOf(String setting, String value) {
    String config =
        "suite = { root = '.', include = '*' }\nsubject.command = ['a']\nreference.command = ['b']\n";
    Project project =
        Project.of(
            Caller.current(), EXAMPLE.withText(config + setting.formatted(Json.line(value))));
    return Headers.of(
        project.config(), project.format(), Optional.empty(), project.redactor(Map.of(), Map.of()));
  }

  @Property(seed = "1", tries = 100)
  void eachValueHasItsOwnHeaderWhichIsReadBack(
      @ForAll("values") String one, @ForAll("values") String other) {
    for (String setting :
        new String[] {
          "env.set.A = %s",
          "compare.masks = [{ pattern = 'x', with = %s }]",
          "override = [{ match = '*', args = [%s] }]",
          "compare.aborted = %s"
        }) {
      boolean isPattern = setting.contains("aborted");
      Header header = headerOf(setting, isPattern ? Pattern.quote(one) : one);
      String text = RecordFormat.write(new SweepRecord(header, new TreeMap<>()));
      assertThat(RecordFormat.parse(text, "record").header()).isEqualTo(header);
      assertThat(
              header.isComparableWith(headerOf(setting, isPattern ? Pattern.quote(other) : other)))
          .isEqualTo(one.equals(other));
    }
  }
}
