package dev.specsweep.sweep.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.specsweep.classifier.RecordVersion;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.sweep.config.SpecPattern;
import dev.specsweep.sweep.config.TomlText;
import java.nio.file.Path;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tomlj.Toml;

class GlobTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "**/*.sh|a.sh|true",
        "**/*.sh|a/b/.c.sh|true",
        "*.sh|a/b.sh|false",
        "io/*|io/a/b|false",
        "io|io/a/b|true",
        "io/|io/a|true",
        "io|iota/a|false",
        "**/fixtures/**|a/fixtures/b/c|true",
        "a/**/b?|a/bé|true",
        "{a,b{c,d}}.sh|bd.sh|true",
        "[a-c]x|bx|true",
        "[!a-c]x|bx|false",
        "\\*|a|false",
        "./a/*|a/b|true",
        "[{]*.sh|{a.sh|true",
        "[{]*[}]|{a}|true",
        "[!{}]|a|true",
        "[{,}]|,|true",
        "{a[,}],b}|a}|true",
        "{[{]a,b}|{a|true",
        "[{a,b}]|b|true",
        "[{a,b}]|,|false",
        "\\[{a,b}]|[a]|true",
        "a,b}|a,b}|true"
      })
  void aGlobMatchesAsDocumented(String glob, String path, boolean matches) {
    assertThat(Glob.parse(glob).matches(path)).isEqualTo(matches);
  }

  @Test
  void tooManyAlternativesAreRefused() {
    assertThatThrownBy(() -> Glob.parse("{a,b}".repeat(40)))
        .hasMessageContaining("more than 256 alternatives");
  }

  @Provide
  Arbitrary<String> names() {
    return Arbitraries.strings()
        .withChars("*?[]{},\\!-\"'\n\t\033axf\udcffé")
        .ofMinLength(1)
        .ofMaxLength(8);
  }

  @Property(seed = "9")
  void aQuotedNameMatchesItselfAloneAlsoThroughToml(
      @ForAll("names") String name, @ForAll("names") String other) {
    Glob glob =
        Glob.parse(Toml.parse("match = " + TomlText.string(Glob.quote(name))).getString("match"));
    assertThat(glob.matches(name)).isTrue();
    assertThat(glob.matches(other)).isEqualTo(other.equals(name));
  }

  @Property(seed = "12")
  void anIdFromTheRecordNamesItsSpecAlone(
      @ForAll("names") String file, @ForAll("names") String name, @ForAll("names") String other) {
    for (SpecId id : List.of(new SpecId(file), new SpecId(file, name))) {
      SpecPattern pattern = SpecPattern.parse(id.field(RecordVersion.NEWEST));
      assertThat(pattern.matches(id, id::equals)).isTrue();
      assertThat(pattern.matches(new SpecId(other, name), id::equals))
          .isEqualTo(other.equals(file));
      assertThat(pattern.matches(id.withCase(other), id::equals))
          .isEqualTo(!id.isCase() || other.equals(name));
    }
  }

  @Provide
  Arbitrary<String> paths() {
    return Arbitraries.strings()
        .withChars("ab")
        .ofMinLength(1)
        .ofMaxLength(3)
        .list()
        .ofMinSize(1)
        .ofMaxSize(3)
        .map(names -> String.join("/", names));
  }

  @Provide
  Arbitrary<String> globs() {
    return Arbitraries.of("a*", "*b", "?", "*", "*a*b", "[ab]?", "{a,bb}*")
        .list()
        .ofMinSize(1)
        .ofMaxSize(3)
        .map(names -> String.join("/", names));
  }

  @Provide
  Arbitrary<List<String>> namePatterns() {
    return Arbitraries.of("**", "a", "ab", "*b", "a*", "?", "*").list().ofMinSize(1).ofMaxSize(4);
  }

  @Property(seed = "11", tries = 2000)
  void acrossFoldersItAgreesWithARegex(
      @ForAll("namePatterns") List<String> names, @ForAll("paths") String path) {
    StringBuilder regex = new StringBuilder();
    for (String name : names) {
      regex.append(
          name.equals("**") ? "([^/]+/)*" : name.replace("*", "[^/]*").replace("?", "[^/]") + "/");
    }
    boolean coversFolder = names.get(names.size() - 1).matches("[ab]+");
    assertThat(Glob.parse(String.join("/", names)).matches(path))
        .isEqualTo((path + "/").matches(regex + (coversFolder ? ".*" : "")));
  }

  @Property(seed = "10", tries = 1000)
  void withinNamesItAgreesWithTheJdk(@ForAll("globs") String glob, @ForAll("paths") String path) {
    assertThat(Glob.parse(glob).matches(path))
        .isEqualTo(
            Path.of("").getFileSystem().getPathMatcher("glob:" + glob).matches(Path.of(path)));
  }
}
